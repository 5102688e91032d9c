-- +goose Up
-- Why a memory was retired, in one sentence.
ALTER TABLE memories ADD COLUMN reason text NOT NULL DEFAULT '';

-- The evidence behind each memory that the whole-record analysis wrote.
CREATE TABLE findings (
    memory_id bigint PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    pattern   jsonb NOT NULL,
    -- Set from a correction of the record until the next analysis has looked again.
    reopened  boolean NOT NULL DEFAULT false
);
CREATE INDEX findings_by_person ON findings (person_id);

-- What the latest analysis tried, and what it lacked the data to try.
CREATE TABLE surveys (
    person_id bigint PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    survey    jsonb NOT NULL
);
