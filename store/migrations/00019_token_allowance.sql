-- +goose Up
-- What a token has spent of its allowance, and in which minute.
ALTER TABLE tokens
    ADD COLUMN spent    integer NOT NULL DEFAULT 0,
    ADD COLUMN spent_in timestamptz;
