-- +goose Up
-- The people who have turned literature on.
CREATE TABLE literature_readers (
    person_id bigint PRIMARY KEY REFERENCES people ON DELETE CASCADE
);

-- What PubMed gave for each of Islet's fixed topics. It is the same for everyone, and says nothing of anyone.
CREATE TABLE literature (
    topic      text PRIMARY KEY,
    papers     jsonb NOT NULL,
    fetched_at timestamptz NOT NULL
);

-- One row, by which processes take turns at PubMed.
CREATE TABLE literature_turn (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    not_before timestamptz NOT NULL,
    problem    text NOT NULL
);
