-- +goose Up
-- What the monitor has noted.
CREATE TABLE incidents (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    started_at timestamptz NOT NULL,
    ended_at   timestamptz NOT NULL,
    sighting   jsonb NOT NULL,
    -- Set while the record, as since filled in or corrected, does not bear it out.
    withdrawn  boolean NOT NULL DEFAULT false,
    run_id     uuid REFERENCES runs ON DELETE SET NULL,
    -- Whether that run saw how it ended.
    settled    boolean NOT NULL DEFAULT false
);
CREATE INDEX incidents_by_time ON incidents (person_id, started_at);
CREATE INDEX incidents_by_end ON incidents (person_id, ended_at);
CREATE INDEX incidents_by_run ON incidents (run_id);

CREATE TABLE notice_settings (
    person_id bigint PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    settings  jsonb NOT NULL,
    -- The address and its token, encrypted: knowing an ntfy topic is enough to read it.
    sealed    bytea NOT NULL
);

-- Messages that have been sent out, or wait to be.
CREATE TABLE notices (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    -- What it is about, so that nothing is sent twice.
    subject   text NOT NULL,
    kind      text NOT NULL,
    title     text NOT NULL,
    text      text NOT NULL,
    path      text NOT NULL,
    made_at   timestamptz NOT NULL,
    sent_at   timestamptz,
    problem   text NOT NULL DEFAULT '',
    UNIQUE (person_id, subject)
);

ALTER TABLE context_requests ADD COLUMN asked_at timestamptz NOT NULL DEFAULT now();
