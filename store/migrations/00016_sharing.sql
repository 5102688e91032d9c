-- +goose Up
CREATE TABLE shares (
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    role       smallint NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (person_id, account_id)
);
CREATE INDEX shares_by_account ON shares (account_id);

CREATE TABLE invitations (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    token_hash bytea NOT NULL UNIQUE,
    label      text NOT NULL,
    role       smallint NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX invitations_by_person ON invitations (person_id);

-- A report that opens with no login.
CREATE TABLE report_links (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    token_hash bytea NOT NULL UNIQUE,
    label      text NOT NULL,
    options    jsonb NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX report_links_by_person ON report_links (person_id);

-- What anyone but the owner opened, a row for each hour. It names them as they
-- were called then, so that it outlasts their access.
CREATE TABLE accesses (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    hour      timestamptz NOT NULL,
    who       text NOT NULL,
    by_link   boolean NOT NULL,
    route     text NOT NULL,
    changed   boolean NOT NULL,
    last_at   timestamptz NOT NULL,
    PRIMARY KEY (person_id, hour, who, by_link, route, changed)
);

-- Whose question it was: a caregiver's account, 0 for the owner's, or -1 for Islet's own.
ALTER TABLE runs ADD COLUMN asker bigint NOT NULL DEFAULT 0;
