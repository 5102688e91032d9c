-- +goose Up
CREATE TABLE agents (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    -- The name in lower case, folded by Islet whatever the database's locale.
    name_key  text NOT NULL,
    source    text NOT NULL,
    -- Whether the administrator saved it, so that it may reach the host.
    trusted   boolean NOT NULL,
    PRIMARY KEY (person_id, name_key)
);

-- Empty for the default agent.
ALTER TABLE conversations ADD COLUMN agent text NOT NULL DEFAULT '';

-- A run that waits for an approval. Deleting its row is what makes a decision count once.
CREATE TABLE pauses (
    run_id     uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    step       integer NOT NULL,
    expires_at timestamptz NOT NULL,
    -- Encrypted, since it holds a model's words that have not passed the rails.
    checkpoint bytea NOT NULL
);
CREATE INDEX pauses_by_person ON pauses (person_id);
