-- +goose Up
ALTER TABLE conversations
    -- Who opened it, numbered as in runs.
    ADD COLUMN opener   bigint NOT NULL DEFAULT 0,
    ADD COLUMN ended_at timestamptz;
UPDATE conversations c SET opener = coalesce((SELECT asker FROM runs WHERE conversation_id = c.id ORDER BY position LIMIT 1), 0);
CREATE INDEX conversations_open ON conversations (person_id, opener, active_at) WHERE ended_at IS NULL;

-- Zero is no limit. A person with no row has the defaults.
CREATE TABLE conversation_limits (
    person_id  bigint PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    idle_hours integer NOT NULL,
    most_open  integer NOT NULL
);

CREATE TABLE files (
    person_id       bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    -- Null in the lasting store.
    conversation_id uuid REFERENCES conversations ON DELETE CASCADE,
    -- Several accounts can ask in a conversation that Islet opened. Zero in the lasting store.
    asker           bigint NOT NULL,
    path            text COLLATE "C" NOT NULL,
    content         text NOT NULL,
    saved_at        timestamptz NOT NULL,
    -- The run in which a model wrote it, which may since have been deleted.
    written_in      uuid,
    words           tsvector GENERATED ALWAYS AS (to_tsvector('english', translate(path, '/._-', '    ') || ' ' || content)) STORED,
    UNIQUE NULLS NOT DISTINCT (person_id, conversation_id, asker, path)
);
CREATE INDEX files_by_conversation ON files (conversation_id) WHERE conversation_id IS NOT NULL;
