package formats

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const maxTextRunes = 4000

// cleanText copies a text, less what a database or a terminal would choke on.
func cleanText(text string) string {
	runes := slices.DeleteFunc([]rune(text), func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
	return strings.TrimSpace(string(runes[:min(len(runes), maxTextRunes)]))
}

// quote shows the start of a cell in a message.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }

// mentions reports whether a text holds any of the lower-case parts, in any case.
func mentions(text string, parts ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// joinFilled joins the parts that are not empty.
func joinFilled(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
