package spec

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func (c *Catalogue) prompt(inherited []Piece, d Definition, r role, at place) []Piece {
	pieces := append(slices.Clone(inherited), Piece{})[:max(len(inherited), 1)]
	switch {
	case r.SystemPrompt != "":
		pieces[0].Text = strings.TrimSpace(r.SystemPrompt)
	case r.SystemPromptFile != "":
		pieces[0].Text = c.read(d, r.SystemPromptFile, at.key("system_prompt_file"))
	case inherited == nil:
		pieces[0].Text = c.read(Definition{Origin: Shipped, Trusted: true}, Default+".md", at)
	}
	if r.Contributors == nil {
		return pieces
	}
	order := make([]int, len(r.Contributors))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.Contributors[a].Priority, r.Contributors[b].Priority) })
	pieces = pieces[:1]
	for _, i := range order {
		piece := Piece{strings.TrimSpace(r.Contributors[i].Static), r.Contributors[i].Dynamic}
		if file := r.Contributors[i].File; file != "" {
			piece.Text = c.read(d, file, at.key("prompt_contributors").item(i).key("file"))
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// read gives a shipped agent its prompt from the registry, where it can be overridden.
func (c *Catalogue) read(d Definition, file string, at place) (text string) {
	var err error
	switch {
	case !d.Trusted:
		err = errors.New("only the administrator can refer to the host's files")
	case d.Origin == Shipped:
		text, err = c.host.Prompts.Load(strings.TrimSuffix(file, ".md"))
	case filepath.IsAbs(file):
		text, err = readBounded(file, longestFile)
	case d.Origin == Folder:
		text, err = readBounded(filepath.Join(filepath.Dir(d.File), file), longestFile)
	case c.host.Dir == "":
		err = errors.New("give the file's full path, or name a folder in ISLET_AGENTS")
	default:
		text, err = readBounded(filepath.Join(c.host.Dir, file), longestFile)
	}
	if err != nil {
		at.report("%v", err)
	}
	return strings.TrimSpace(text)
}

func readBounded(path string, most int64) (string, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("there is no file %s", path)
	case err != nil:
		return "", err
	case !info.Mode().IsRegular() || info.Size() > most:
		return "", fmt.Errorf("%s is not a file of at most %d KB", path, most>>10)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	return string(text), err
}
