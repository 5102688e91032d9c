package store

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"
)

// forgotten stands where forgotten words stood.
const forgotten = "(forgotten)"

// Forget deletes a memory with its embedding, and its copies in the logs of runs.
//
// If it is something the person said, every memory of the same words goes too,
// and the words are struck from each message, title, answer and name. A model
// may have put them its own way, which cannot be found: so answers that a model
// wrote with them in view are never sent to one again.
func (s *Scope) Forget(ctx context.Context, id int64) error {
	return s.Atomically(ctx, func(tx *Scope) error {
		memory, err := tx.Memory(ctx, id)
		if err != nil {
			return err
		}
		ids := []int64{id}
		var batch pgx.Batch
		if memory.Kind.Said() {
			ids, err = queryAll(ctx, tx.db, pgx.RowTo[int64], `
				SELECT id FROM memories WHERE person_id = $1 AND kind IN ('fact', 'preference') AND (id = $2 OR text ~* $3)`,
				s.person.ID, id, wordsPattern(memory.Text))
			if err != nil {
				return err
			}
		}
		tx.queueWithdrawal(&batch, ids, memory.Kind.Said(), wordsPattern(memory.Text))
		for _, list := range []string{"used", "withheld"} {
			batch.Queue(`
				UPDATE run_events SET event = jsonb_set(event, '{recall,`+list+`}', coalesce((
					SELECT jsonb_agg(m) FROM jsonb_array_elements(event #> '{recall,`+list+`}') m WHERE (m ->> 'id')::bigint <> ALL ($2)), '[]'))
				WHERE person_id = $1 AND event ? 'recall' AND run_id IN (SELECT run_id FROM memory_uses WHERE memory_id = ANY ($2))`, s.person.ID, ids)
		}
		batch.Queue(`DELETE FROM memories WHERE person_id = $1 AND id = ANY ($2)`, s.person.ID, ids)
		if memory.Kind.Said() {
			tx.queueStriking(&batch, wordsPattern(memory.Text))
		}
		return tx.db.SendBatch(ctx, &batch).Close()
	})
}

// queueWithdrawal marks the runs that saw the memory, and those that followed
// them in a conversation and so saw their answers.
func (s *Scope) queueWithdrawal(batch *pgx.Batch, ids []int64, said bool, words string) {
	batch.Queue(`
		WITH saw AS (
			SELECT conversation_id, position FROM runs WHERE person_id = $1 AND (
				id IN (SELECT run_id FROM memory_uses WHERE memory_id = ANY ($2) AND NOT withheld) OR ($3 AND question ~* $4))
		)
		UPDATE runs r SET withdrawn = true
		WHERE person_id = $1 AND EXISTS (SELECT FROM saw WHERE conversation_id = r.conversation_id AND position <= r.position)
		  AND EXISTS (SELECT FROM run_events WHERE run_id = r.id AND event #> '{driver,model}' IS NOT NULL)`, s.person.ID, ids, said, words)
}

func (s *Scope) queueStriking(batch *pgx.Batch, words string) {
	batch.Queue(`UPDATE run_events SET event = regexp_replace(event::text, $2, $3, 'gi')::jsonb WHERE person_id = $1 AND event::text ~* $2`,
		s.person.ID, withinJSON(words), forgotten)
	for _, sql := range []string{
		`UPDATE conversations SET title = regexp_replace(title, $2, $3, 'gi') WHERE person_id = $1 AND title ~* $2`,
		`UPDATE context_requests SET question = regexp_replace(question, $2, $3, 'gi') WHERE person_id = $1 AND question ~* $2`,
		`UPDATE memories SET text = regexp_replace(text, $2, $3, 'gi'), subject = id::text, embedding = NULL, embedding_model = ''
		 WHERE person_id = $1 AND kind = 'hypothesis' AND run_id IS NOT NULL AND text ~* $2`,
		`WITH struck AS (
			UPDATE runs SET question = regexp_replace(question, $2, $3, 'gi') WHERE person_id = $1 AND question ~* $2 RETURNING id, question)
		 DELETE FROM mentions USING struck WHERE run_id = id AND strpos(lower(question), lower(name)) = 0`,
	} {
		batch.Queue(sql, s.person.ID, words, forgotten)
	}
}

// wordsPattern matches words as plain text or as Markdown, which may put a
// backslash before punctuation.
func wordsPattern(text string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		var pattern strings.Builder
		for _, r := range word {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				// PostgreSQL may not know the case of letters beyond ASCII.
				fmt.Fprintf(&pattern, "[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
			} else {
				fmt.Fprintf(&pattern, `\\*\U%08x`, r)
			}
		}
		words = append(words, pattern.String())
	}
	return `(?:(?<![[:alnum:]])|(?<=\\n))` + strings.Join(words, `(?:\s|\\[nrt])+`) + `(?![[:alnum:]])`
}

// withinJSON holds a wordsPattern to the inside of one JSON string, where a
// quotation mark is always escaped. The words hold a space, so no key matches.
func withinJSON(pattern string) string {
	return strings.ReplaceAll(pattern, `\\*\U00000022`, `\\+\U00000022`)
}
