package views

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// FileQuery says which files to show. Conversation is empty for the lasting store.
type FileQuery struct{ Conversation, Prefix, Search string }

// Address is a page for the same store and prefix.
func (q FileQuery) Address(page string) string {
	return withQuery(page, "conversation", q.Conversation, "prefix", q.Prefix)
}

// withQuery adds the names and values, but for those that are empty.
func withQuery(page string, pairs ...string) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			values.Set(pairs[i], pairs[i+1])
		}
	}
	return joinNonEmpty("?", page, values.Encode())
}

// FileAddress is where a file is read and edited.
func FileAddress(conversationID, path string) string {
	return withQuery("/files/edit", "conversation", conversationID, "path", path)
}

// Files is a page of a store's files.
type Files struct {
	FileQuery
	Rows []FileRow
	// Folders narrow the list, and Next is its next page.
	Folders []Link
	Next    string
}

// FileRow is one file in a list.
type FileRow struct{ Address, Path, About, Match string }

// NewFiles lists files, with the line that matched if they were searched for.
func NewFiles(q FileQuery, files []casefile.File, more bool, p record.Person) Files {
	page := Files{FileQuery: q}
	for _, file := range files {
		page.Rows = append(page.Rows, FileRow{FileAddress(q.Conversation, file.Path), file.Path, AboutFile(file, p), casefile.Excerpt(file.Content, q.Search)})
		folder, _, nested := strings.Cut(strings.TrimPrefix(file.Path, q.Prefix), "/")
		link := Link{Label: q.Prefix + folder + "/", To: FileQuery{Conversation: q.Conversation, Prefix: q.Prefix + folder + "/"}.Address("/files")}
		if nested && q.Search == "" && (len(page.Folders) == 0 || page.Folders[len(page.Folders)-1] != link) {
			page.Folders = append(page.Folders, link)
		}
	}
	if more {
		page.Next = withQuery("/files", "conversation", q.Conversation, "prefix", q.Prefix, "after", files[len(files)-1].Path)
	}
	return page
}

// AboutFile gives a file's size and age, and says if a model wrote it.
func AboutFile(file casefile.File, p record.Person) string {
	about := fmt.Sprintf("%d kB · Saved %s", (file.Bytes+999)/1000, moment(file.SavedAt, p))
	if file.ByModel {
		about += " · Written by a model"
	}
	return about
}

// FileForm is a file being written. Was is its stored path, and empty for a new one.
type FileForm struct {
	Conversation, Path, Was, Content string
	About, Problem                   string
}
