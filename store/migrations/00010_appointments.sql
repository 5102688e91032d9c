-- +goose Up
CREATE TABLE appointments (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    -- What a calendar knows it by, and how often it has changed since.
    uid        uuid NOT NULL DEFAULT gen_random_uuid(),
    revision   integer NOT NULL DEFAULT 0,
    changed_at timestamptz NOT NULL,
    at         timestamptz NOT NULL,
    duration   interval NOT NULL,
    title      text NOT NULL,
    with_whom  text NOT NULL,
    place      text NOT NULL,
    cancelled  boolean NOT NULL DEFAULT false
);
CREATE INDEX appointments_by_time ON appointments (person_id, at);
