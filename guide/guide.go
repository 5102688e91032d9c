// Package guide embeds the manual, so that the app can serve it.
package guide

import (
	"bytes"
	"embed"
	"slices"
	"strings"
)

//go:embed *.md
var files embed.FS

// Page is one topic.
type Page struct {
	Name, Title string
	Markdown    []byte
}

// Front is the name of the page to start with.
const Front = "getting-started"

// Pages lists the front page, and then the rest by title.
func Pages() (pages []Page) {
	entries, _ := files.ReadDir(".") // Embedded files are always there to read.
	for _, entry := range entries {
		markdown, _ := files.ReadFile(entry.Name())
		heading, _, _ := bytes.Cut(markdown, []byte("\n"))
		pages = append(pages, Page{strings.TrimSuffix(entry.Name(), ".md"), strings.TrimPrefix(string(heading), "# "), markdown})
	}
	order := func(p Page) string {
		if p.Name == Front {
			return ""
		}
		return p.Title
	}
	slices.SortFunc(pages, func(a, b Page) int { return strings.Compare(order(a), order(b)) })
	return pages
}

// Find looks a page up by name.
func Find(name string) (Page, bool) {
	pages := Pages()
	if i := slices.IndexFunc(pages, func(p Page) bool { return p.Name == name }); i >= 0 {
		return pages[i], true
	}
	return Page{}, false
}
