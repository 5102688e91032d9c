-- +goose Up
-- A retracted row is a source's word that it deleted an entry. It hides that
-- entry, whichever import gave it, for as long as the row's own import stands.
ALTER TABLE events ADD COLUMN retracted boolean NOT NULL DEFAULT false;
