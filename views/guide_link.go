package views

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/islet/islet/guide"
)

var guideLinkSyntax = regexp.MustCompile(`^\[([^\[\]]+)\]\((/guide/([a-z-]+)(?:#[a-z0-9-]+)?)\)`)

// guideLinkParser reads a link in an answer, if it leads to a page that the guide has.
type guideLinkParser struct{}

func (guideLinkParser) Trigger() []byte { return []byte{'['} }

func (guideLinkParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, at := block.PeekLine()
	match := guideLinkSyntax.FindSubmatch(line)
	if match == nil {
		return nil
	}
	if _, exists := guide.Find(string(match[3])); !exists {
		return nil
	}
	block.Advance(len(match[0]))
	link := ast.NewLink()
	link.Destination = match[2]
	link.AppendChild(link, ast.NewTextSegment(text.NewSegment(at.Start+1, at.Start+1+len(match[1]))))
	return link
}
