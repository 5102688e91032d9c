package views

import (
	"context"
	"io"
	"regexp"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"github.com/islet/islet/guide"
)

var (
	guideMarkdown = goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
	)
	// Pages link to each other as files, which is how they are read outside the app.
	pageLink = regexp.MustCompile(`\]\(([\w-]+)\.md`)
)

// Guide is one page of the manual, beside the list of all.
type Guide struct {
	Body  templ.Component
	Pages []Link
}

// NewGuide renders a page.
func NewGuide(page guide.Page) Guide {
	source := pageLink.ReplaceAll(page.Markdown, []byte("](/guide/$1"))
	g := Guide{Body: templ.ComponentFunc(func(_ context.Context, w io.Writer) error { return guideMarkdown.Convert(source, w) })}
	for _, other := range guide.Pages() {
		g.Pages = append(g.Pages, Link{other.Title, "/guide/" + other.Name, other.Name == page.Name})
	}
	return g
}
