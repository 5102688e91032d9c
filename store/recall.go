package store

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// MemorySearch says which memories to find.
type MemorySearch struct {
	// Words may each match, exactly or with a typo. Related ones count for less.
	// With no Words, every memory matches.
	Words, Related string
	// Kinds and Held narrow the search if set.
	Kinds []casefile.MemoryKind
	Held  record.Window
	// Limit applies to the active memories, and again to the others.
	Limit, Offset int
}

// anyWord is a text search that any word of a parameter satisfies.
func anyWord(parameter string) string {
	return `replace(plainto_tsquery('english', ` + parameter + `)::text, ' & ', ' | ')::tsquery`
}

// SearchMemories gives the best matches first and, among equals, the newest.
func (s *Scope) SearchMemories(ctx context.Context, q MemorySearch) ([]casefile.Memory, error) {
	const wanted = `person_id = $1 AND ($2::text[] IS NULL OR kind = ANY ($2)) AND ($3 = $4::timestamptz OR (held_from < $4 AND held_to >= $3))`
	args := []any{s.person.ID, q.Kinds, q.Held.From, q.Held.To, q.Offset, q.Offset + q.Limit}
	// With no words, only the pinned and the newest can be among the best.
	listed := `SELECT id, ` + isActive + ` AS active, pinned::integer AS score FROM memories WHERE ` + wanted
	scored := listed + ` AND pinned
		UNION ALL (` + listed + ` AND NOT pinned AND ` + isActive + ` ORDER BY id DESC LIMIT $6::integer)
		UNION ALL (` + listed + ` AND NOT pinned AND NOT (` + isActive + `) ORDER BY id DESC LIMIT $6::integer)`
	if words := plainText(strings.TrimSpace(q.Words)); words != "" {
		args = append(args, words, words+" "+q.Related)
		// Each investigation leaves a conclusion, so those must not crowd out the rest.
		scored = `
			SELECT id, ` + isActive + ` AS active,
			       (ts_rank(words, (SELECT ` + anyWord("$7") + `)) + 0.01) * CASE kind WHEN 'conclusion' THEN 1 ELSE 2 END AS score
			FROM memories WHERE ` + wanted + ` AND words @@ (SELECT ` + anyWord("$8") + `)
			UNION ALL
			SELECT near.* FROM regexp_split_to_table($7, '[^[:alpha:]]+') AS typed, LATERAL (
				SELECT id, ` + isActive + `, 0.02 * word_similarity(typed, text) FROM memories
				WHERE length(typed) > 4 AND numnode(plainto_tsquery('english', typed)) > 0
				  AND NOT EXISTS (SELECT FROM memories WHERE person_id = $1 AND words @@ plainto_tsquery('english', typed))
				  AND ` + wanted + ` AND typed <% text LIMIT 20
			) AS near`
	}
	// Planned each time, since how many rows a word matches varies so widely.
	return queryAll(ctx, s.db, scanMemory, `
		WITH scored AS MATERIALIZED (`+scored+`), best AS (
			(SELECT id, score FROM scored WHERE active ORDER BY score DESC, id DESC LIMIT $6::integer - $5 OFFSET $5)
			UNION ALL
			(SELECT id, score FROM scored WHERE NOT active ORDER BY score DESC, id DESC LIMIT $6::integer - $5 OFFSET $5)
		)
		SELECT `+memoryColumns+` FROM (SELECT id, sum(score) AS score FROM best GROUP BY id) AS found JOIN memories USING (id)
		ORDER BY score DESC, id DESC`, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}

// PinnedMemories lists the newest of those that the person pinned, in any status.
func (s *Scope) PinnedMemories(ctx context.Context, limit int) ([]casefile.Memory, error) {
	return queryAll(ctx, s.db, scanMemory, `SELECT `+memoryColumns+` FROM memories WHERE person_id = $1 AND pinned ORDER BY id DESC LIMIT $2`, s.person.ID, limit)
}

// Embedded is an active memory with its vector, which is nil if it has none by that model.
type Embedded struct {
	casefile.Memory
	Vector []float32
}

// EmbeddedMemories lists the newest active memories, conclusions last.
func (s *Scope) EmbeddedMemories(ctx context.Context, model string, limit int) ([]Embedded, error) {
	return queryAll(ctx, s.db, func(row pgx.CollectableRow) (e Embedded, err error) {
		err = row.Scan(append(memoryFields(&e.Memory), &e.Vector)...)
		return e, err
	}, `SELECT `+memoryColumns+`, CASE WHEN embedding_model = $2 THEN embedding END FROM memories
		WHERE person_id = $1 AND `+isActive+` ORDER BY kind = 'conclusion', id DESC LIMIT $3`, s.person.ID, model, limit)
}

// SaveEmbeddings keeps the memories' vectors.
func (s *Scope) SaveEmbeddings(ctx context.Context, model string, memories []Embedded) error {
	var batch pgx.Batch
	for _, m := range memories {
		batch.Queue(`UPDATE memories SET embedding_model = $3, embedding = $4 WHERE person_id = $1 AND id = $2`, s.person.ID, m.ID, model, m.Vector)
	}
	return s.db.SendBatch(ctx, &batch).Close()
}

// NoteRecall records which memories a run was given, and which were kept from it.
func (s *Scope) NoteRecall(ctx context.Context, runID string, recall casefile.Recall) error {
	ids := func(memories []casefile.Memory) []int64 {
		all := []int64{}
		for _, m := range memories {
			all = append(all, m.ID)
		}
		return all
	}
	if len(recall.Used)+len(recall.Withheld) == 0 {
		return nil
	}
	_, err := s.db.Exec(ctx, `
		INSERT INTO memory_uses SELECT id, $2, $1, id = ANY ($4) FROM memories WHERE person_id = $1 AND id = ANY ($3::bigint[] || $4::bigint[])
		ON CONFLICT DO NOTHING`, s.person.ID, runID, ids(recall.Used), ids(recall.Withheld))
	return err
}

// RunsThatUsed lists the latest runs that were given a memory.
func (s *Scope) RunsThatUsed(ctx context.Context, memoryID int64, limit int) ([]casefile.Run, error) {
	return queryAll(ctx, s.db, pgx.RowToStructByPos[casefile.Run], s.selectRuns()+`
		AND r.id IN (SELECT run_id FROM memory_uses WHERE memory_id = $2 AND NOT withheld) ORDER BY position DESC LIMIT $3`,
		s.person.ID, memoryID, limit)
}

// PastRuns finds the account's own finished runs by topic and by when they were asked, the best
// match first. Either may be left empty. It looks through the latest thousand.
func (s *Scope) PastRuns(ctx context.Context, words string, asked record.Window, limit int) ([]casefile.Run, error) {
	return queryAll(ctx, s.db, pgx.RowToStructByPos[casefile.Run], `
		WITH latest AS (
			SELECT id, position, words FROM runs
			WHERE person_id = $1 AND status = 'finished' AND NOT withdrawn AND ($3 = $4::timestamptz OR (asked_at >= $3 AND asked_at < $4))
			  AND asker = $6
			ORDER BY position DESC LIMIT 1000
		), best AS (
			SELECT id, row_number() OVER (ORDER BY ts_rank(words, (SELECT `+anyWord("$2")+`)) DESC, position DESC) AS place
			FROM latest WHERE $2 = '' OR words @@ (SELECT `+anyWord("$2")+`) ORDER BY place LIMIT $5
		)`+s.selectRuns()+` AND r.id = ANY (ARRAY(SELECT id FROM best)) ORDER BY (SELECT place FROM best WHERE id = r.id)`,
		s.person.ID, plainText(strings.TrimSpace(words)), asked.From, asked.To, limit, s.asker)
}

// RateRun records the person's word on an answer. Thumbs down also rejects what
// was concluded in it, and taking that back restores it.
func (s *Scope) RateRun(ctx context.Context, runID string, rating casefile.Rating) error {
	return execOne(ctx, s.db, `
		WITH judged AS (
			UPDATE memories SET set_aside = CASE WHEN $3 < 0 THEN 'rejected' END
			WHERE person_id = $1 AND run_id = $2 AND kind IN ('conclusion', 'hypothesis')
			  AND ($3 < 0 OR (SELECT rating FROM runs WHERE id = $2) < 0)
		)
		UPDATE runs SET rating = $3 WHERE person_id = $1 AND id = $2 AND status = 'finished'`, s.person.ID, asUUID(runID), int16(rating))
}
