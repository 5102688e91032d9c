package api

import (
	"time"

	"github.com/islet/islet/store/casefile"
)

type file struct {
	Path    string    `json:"path"`
	Content string    `json:"content"`
	SavedAt time.Time `json:"saved_at"`
	ByModel bool      `json:"by_model" jsonschema:"a model wrote it as it now stands"`
}

func (c *call) file(f casefile.File) file {
	return file{f.Path, f.Content, c.local(f.SavedAt), f.ByModel}
}

type fileQuery struct {
	Prefix string `json:"prefix,omitempty"`
	paging
}

func listFiles(c *call, in fileQuery) ([]string, error) {
	files, _, err := c.data.Files("").List(c.Context(), in.Prefix, "", largestPage) // A store holds fewer.
	if err != nil {
		return nil, err
	}
	return page(c, in.paging, files, func(f casefile.File) string { return f.Path })
}

func getFile(c *call, _ none) (file, error) {
	found, err := c.data.Files("").Get(c.Context(), c.param("path"))
	return c.file(found), err
}

type fileContent struct {
	Content *string `json:"content" jsonschema:"text, of at most 100 kB"`
}

func putFile(c *call, in fileContent) (file, error) {
	if in.Content == nil {
		return file{}, invalid(`Send the file's text as {"content": "…"}.`)
	}
	stored, err := c.data.Files("").Put(c.Context(), c.param("path"), *in.Content, c.now)
	return c.file(stored), err
}

func deleteFile(c *call, _ none) (none, error) {
	return none{}, c.data.Files("").Delete(c.Context(), c.param("path"))
}
