package store

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"

	"github.com/islet/islet/store/casefile"
)

// LargestFile is the limit on a file's content, in bytes.
const LargestFile = 100_000

const (
	longestPath = 200
	mostFiles   = 500
)

// Files is one store of texts. Paths are only names in the database, and never reach a disk.
type Files struct {
	scope          *Scope
	conversationID string
	runID          string
}

// Files gives the person's lasting store or, given an ID, the files that last for that conversation.
func (s *Scope) Files(conversationID string) Files {
	return Files{scope: s, conversationID: conversationID}
}

// WrittenIn marks what is put as a model's work in a run, so that forgetting can reach it.
func (f Files) WrittenIn(runID string) Files {
	f.runID = runID
	return f
}

const inStore = `person_id = $1 AND conversation_id IS NOT DISTINCT FROM $2 AND asker = $3`

// args fill inStore, and then the rest.
func (f Files) args(rest ...any) []any {
	if f.conversationID == "" {
		return append([]any{f.scope.person.ID, nil, 0}, rest...)
	}
	id := "00000000-0000-0000-0000-000000000000" // NULL would be the lasting store.
	if asUUID(f.conversationID) != nil {
		id = f.conversationID
	}
	return append([]any{f.scope.person.ID, id, f.scope.asker}, rest...)
}

func selectFiles(content string) string {
	return `SELECT path, ` + content + `, octet_length(content), saved_at, written_in IS NOT NULL FROM files WHERE ` + inStore
}

func tidyPath(path string) string {
	return strings.TrimLeft(strings.TrimSpace(norm.NFC.String(path)), "/")
}

// FilePath gives a path as it is stored, or an Invalid.
func FilePath(typed string) (string, error) {
	path := tidyPath(typed)
	switch {
	case path == "":
		return "", Invalid("Give the file a path, such as notes/school.md.")
	case utf8.RuneCountInString(path) > longestPath:
		return "", Invalid(fmt.Sprintf("A path can be at most %d characters long.", longestPath))
	case !utf8.ValidString(path) || strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || !unicode.IsGraphic(r) }):
		return "", Invalid("A path cannot hold a backslash or an invisible character. Separate its parts with /.")
	}
	for part := range strings.SplitSeq(path, "/") {
		if part = strings.TrimSpace(part); part == "" || part == "." || part == ".." {
			return "", Invalid("No part of a path can be empty, or just one or two dots.")
		}
	}
	return path, nil
}

// List gives the files under a prefix in order of path, without their content. For
// the next page, if there is more, pass the last path as after.
func (f Files) List(ctx context.Context, prefix, after string, limit int) (files []casefile.File, more bool, err error) {
	limit = min(max(limit, 1), mostFiles)
	files, err = queryAll(ctx, f.scope.db, pgx.RowToStructByPos[casefile.File],
		selectFiles(`''`)+` AND starts_with(path, $4) AND path > $5 ORDER BY path LIMIT $6`, f.args(tidyPath(plainText(prefix)), plainText(after), limit+1)...)
	return files[:min(len(files), limit)], len(files) > limit, err
}

// Search gives the files that have all the words in their path or content, the best match first.
func (f Files) Search(ctx context.Context, words string, limit int) ([]casefile.File, error) {
	words, patterns := searchPatterns(words)
	return queryAll(ctx, f.scope.db, pgx.RowToStructByPos[casefile.File], selectFiles(`content`)+`
		AND $4 <> '' AND (words @@ plainto_tsquery('english', $4) OR path || ' ' || content ~ ALL ($5))
		ORDER BY ts_rank(words, plainto_tsquery('english', $4)) DESC, path LIMIT $6`, f.args(words, patterns, limit)...)
}

// Get finds one file.
func (f Files) Get(ctx context.Context, path string) (casefile.File, error) {
	path, err := FilePath(path)
	if err != nil {
		return casefile.File{}, err
	}
	return queryOne(ctx, f.scope.db, pgx.RowToStructByPos[casefile.File], selectFiles(`content`)+` AND path = $4`, f.args(path)...)
}

// Put stores a text in place of any at that path. A conversation must be open to take one.
func (f Files) Put(ctx context.Context, path, content string, now time.Time) (casefile.File, error) {
	path, err := FilePath(path)
	switch {
	case err != nil:
		return casefile.File{}, err
	case len(content) > LargestFile:
		return casefile.File{}, Invalid(fmt.Sprintf("A file can be at most %d kB.", LargestFile/1000))
	case plainText(content) != content:
		return casefile.File{}, Invalid("A file must be plain text, in UTF-8.")
	}
	file := casefile.File{Path: path, Content: content, Bytes: len(content), SavedAt: now, ByModel: f.runID != ""}
	return file, f.scope.Atomically(ctx, func(tx *Scope) error {
		if f.conversationID != "" {
			if err := tx.CheckOpen(ctx, f.conversationID); err != nil {
				return err
			}
		}
		others, err := queryOne(ctx, tx.db, pgx.RowTo[int], `SELECT count(*) FROM files WHERE `+inStore+` AND path <> $4`, f.args(path)...)
		if err != nil {
			return err
		}
		if others >= mostFiles {
			return Invalid(fmt.Sprintf("A store holds at most %d files. Delete one first.", mostFiles))
		}
		return execOne(ctx, tx.db, `
			INSERT INTO files VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (person_id, conversation_id, asker, path) DO UPDATE SET content = $5, saved_at = $6, written_in = $7`,
			f.args(path, content, now, asUUID(f.runID))...)
	})
}

// Delete removes a file, if there is one.
func (f Files) Delete(ctx context.Context, path string) error {
	path, err := FilePath(path)
	if err == nil {
		_, err = f.scope.db.Exec(ctx, `DELETE FROM files WHERE `+inStore+` AND path = $4`, f.args(path)...)
	}
	return err
}

// searchPatterns bounds a search, and gives for each word a pattern that finds it in any case and as part of another.
func searchPatterns(typed string) (words string, patterns []string) {
	const longest, most = 200, 12
	runes := []rune(plainText(typed))
	fields := strings.Fields(string(runes[:min(len(runes), longest)]))
	fields = fields[:min(len(fields), most)]
	patterns = []string{}
	for _, word := range fields {
		patterns = append(patterns, wordPattern(word))
	}
	return strings.Join(fields, " "), patterns
}
