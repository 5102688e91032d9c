-- +goose Up
CREATE TABLE connections (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id    bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    -- Undoing the import ends the connection, which would only bring its data back.
    import_id    bigint NOT NULL REFERENCES imports ON DELETE CASCADE,
    service      text NOT NULL,
    label        text NOT NULL,
    account      bytea NOT NULL, -- a hash of what names the account at the service
    sealed_login bytea NOT NULL, -- encrypted with the key in the data directory
    paused       boolean NOT NULL DEFAULT false,
    cursor       jsonb NOT NULL DEFAULT '{}',
    health       jsonb NOT NULL,
    due_at       timestamptz NOT NULL,
    -- Whoever holds the lease is alone in talking to the service and in writing here.
    lease        text,
    leased_until timestamptz NOT NULL DEFAULT '-infinity',
    UNIQUE (person_id, service)
);
CREATE INDEX connections_by_import ON connections (import_id);

-- These stand apart from connections, since a first attempt to connect can meet
-- one, and since two people may be followed through one account.
CREATE TABLE lock_outs (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    account   bytea NOT NULL,
    until     timestamptz NOT NULL,
    PRIMARY KEY (account, person_id)
);
