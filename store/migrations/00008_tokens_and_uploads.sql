-- +goose Up
CREATE TABLE tokens (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    name       text NOT NULL,
    scope      text NOT NULL,
    -- SHA-256 of what a caller presents, which for an upload token is its SHA-1.
    hash       bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL,
    used_at    timestamptz
);
CREATE INDEX tokens_by_person ON tokens (person_id);

-- The one import that holds all that a person's phones upload.
CREATE TABLE phone_feeds (
    person_id   bigint PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    import_id   bigint NOT NULL UNIQUE REFERENCES imports ON DELETE CASCADE,
    uploaded_at timestamptz NOT NULL
);

-- Treatments as they were uploaded, since a phone may replace or delete one, and
-- what each means can depend on its neighbours.
CREATE TABLE phone_documents (
    person_id bigint NOT NULL REFERENCES phone_feeds ON DELETE CASCADE,
    id        text NOT NULL,
    at        timestamptz NOT NULL,
    kind      text NOT NULL,
    -- The uploader's own name for it, which several may share.
    alias     text NOT NULL,
    body      bytea NOT NULL,
    PRIMARY KEY (person_id, id)
);
CREATE INDEX phone_documents_by_time ON phone_documents (person_id, at);
CREATE INDEX phone_documents_by_alias ON phone_documents (person_id, alias) WHERE alias <> '';
