package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Sentence is one sentence, list item, heading or table cell.
type Sentence struct {
	Words
	// Lead is the heading, or the line ending in a colon, that it stands under.
	Lead Words
	// End is ".", "!" or "?", or empty for a heading, a cell or a bare line.
	End string
}

// IsQuestion reports whether the sentence ends in a question mark.
func (s Sentence) IsQuestion() bool { return s.End == "?" }

var (
	linkTarget = regexp.MustCompile(`\]\((?:https?://|/|#)[^\s)]*\)`)
	htmlTag    = regexp.MustCompile(`</?[a-zA-Z][a-zA-Z0-9]*\s*/?>|<!--|-->`)
	lineBreak  = regexp.MustCompile(`(?i)<(?:br|/p|/li|/tr|/div)\s*/?>`)
	brackets   = regexp.MustCompile(`\[f\d+\]|[\[\]]`)
	marker     = regexp.MustCompile(`^(?:(?:[-+*•]|\d{1,2}[.)]|#+)\s+|>\s*|\[[ xX]\]\s*)+`)
	tableRule  = regexp.MustCompile(`^[\s|:-]*-[\s|:-]*$`)
	emphasis   = strings.NewReplacer("*", "", "_", "", "`", "", "~~", "", `\`, "")
	shortForms = NewSet("vs dr approx e g i etc incl avg no jan feb mar apr jun jul aug sep sept oct nov dec")
)

// Read splits Markdown into sentences. A table cell reads as "row , column : cell".
func Read(markdown string) []Sentence {
	var r reader
	for _, line := range unwrap(lineBreak.ReplaceAllString(fold(markdown), " ; ")) {
		switch {
		case tableRule.MatchString(line):
		case strings.Contains(line, "|"):
			r.row(line)
		default:
			r.line(line)
		}
	}
	return r.sentences
}

// unwrap joins the lines of a sentence that was wrapped.
func unwrap(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		last := len(lines) - 1
		continues := line != "" && unicode.IsLower(rune(line[0])) && !strings.Contains(line, "|")
		if continues && last >= 0 && lines[last] != "" && lines[last][0] != '#' {
			lines[last] += " " + line
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func inline(text string) Words {
	text = htmlTag.ReplaceAllString(linkTarget.ReplaceAllString(text, ""), "")
	text = brackets.ReplaceAllStringFunc(text, func(found string) string {
		if len(found) == 1 {
			return ""
		}
		return found
	})
	return split(emphasis.Replace(text))
}

type reader struct {
	sentences []Sentence
	heading   Words
	intro     Words
	columns   []Words
}

func (r *reader) add(words Words, end string) {
	if len(words) > 0 {
		r.sentences = append(r.sentences, Sentence{words, slices.Concat(r.heading, r.intro), end})
	}
}

func (r *reader) line(line string) {
	r.columns = nil
	body := marker.ReplaceAllString(line, "")
	words := inline(body)
	isItem := body != line
	isHeading := strings.HasPrefix(line, "#") || !isItem && strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**")
	if isHeading {
		r.heading, r.intro = nil, nil
	}
	start := 0
	for i, word := range words {
		if word == "?" || word == "!" || word == "." && !isShortForm(words, i) {
			r.add(words[start:i], word)
			start = i + 1
		}
	}
	r.add(words[start:], "")
	switch {
	case isHeading:
		r.heading = words
	case words.At(len(words)-1) == ":":
		r.intro = words[start:]
	case !isItem && len(words) > 0:
		r.intro = nil
	}
}

func isShortForm(words Words, stop int) bool {
	switch before := words.At(stop - 1); before {
	case "g", "e":
		return words.At(stop-2) == "." || words.At(stop+1) == "g"
	case "vs", "dr", "approx", "incl", "avg":
		return true
	case "i":
		return words.At(stop+1) == "e"
	default:
		return shortForms[before] && IsNumeral(words.At(stop+1))
	}
}

func (r *reader) row(line string) {
	var cells []Words
	for cell := range strings.SplitSeq(strings.Trim(line, "|"), "|") {
		cells = append(cells, inline(cell))
	}
	if r.columns == nil {
		r.columns = cells
		for _, cell := range cells {
			r.add(cell, "")
		}
		return
	}
	r.add(cells[0], "")
	for i := 1; i < len(cells); i++ {
		var column Words
		if i < len(r.columns) {
			column = r.columns[i]
		}
		r.add(slices.Concat(cells[0], Words{","}, column, Words{":"}, cells[i]), "")
	}
}
