-- +goose Up
CREATE EXTENSION IF NOT EXISTS pg_trgm;

ALTER TABLE memories
    ADD COLUMN pinned          boolean NOT NULL DEFAULT false,
    ADD COLUMN confirmed       boolean NOT NULL DEFAULT false,
    -- Vectors of different models cannot be compared.
    ADD COLUMN embedding_model text NOT NULL DEFAULT '',
    ADD COLUMN embedding       real[];
CREATE INDEX memories_by_kind ON memories (person_id, kind, id);
CREATE INDEX memories_by_word ON memories USING gin (words) WITH (fastupdate = off);
CREATE INDEX memories_by_trigram ON memories USING gin (text gin_trgm_ops) WITH (fastupdate = off);
CREATE INDEX memories_pinned ON memories (person_id) WHERE pinned;
CREATE INDEX memories_by_run ON memories (run_id);
CREATE INDEX memories_by_successor ON memories (replaced_by) WHERE replaced_by IS NOT NULL;

-- Which runs a memory was recalled for, and so where its copies are.
CREATE TABLE memory_uses (
    memory_id bigint NOT NULL REFERENCES memories ON DELETE CASCADE,
    run_id    uuid NOT NULL REFERENCES runs ON DELETE CASCADE,
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    withheld  boolean NOT NULL,
    PRIMARY KEY (memory_id, run_id)
);
CREATE INDEX memory_uses_by_run ON memory_uses (run_id);

-- The people, organisations, places, foods and devices that a message names.
CREATE TABLE mentions (
    run_id    uuid NOT NULL REFERENCES runs ON DELETE CASCADE,
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    kind      text NOT NULL,
    name      text NOT NULL,
    PRIMARY KEY (run_id, kind, name)
);
CREATE INDEX mentions_by_person ON mentions (person_id);

ALTER TABLE runs
    ADD COLUMN rating   smallint NOT NULL DEFAULT 0,
    -- What the answer was about, for finding it by topic.
    ADD COLUMN topic    text NOT NULL DEFAULT '',
    -- Set where the answer may echo something since forgotten. No model is sent it again.
    ADD COLUMN withdrawn boolean NOT NULL DEFAULT false,
    ADD COLUMN words    tsvector GENERATED ALWAYS AS (to_tsvector('english', question || ' ' || topic)) STORED;
CREATE INDEX runs_by_person ON runs (person_id, position);

-- The proposed log entries that the person committed, each once.
CREATE TABLE accepted_proposals (
    run_id    uuid NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq       integer NOT NULL,
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (run_id, seq)
);
