-- +goose Up
-- The catalogue of foods is worked out from the log. Only what the person adds to it is stored, by each name's key.
CREATE TABLE food_tags (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    food      text NOT NULL,
    tag       text NOT NULL,
    PRIMARY KEY (person_id, food, tag)
);

CREATE TABLE food_merges (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    spelling  text NOT NULL,
    food      text NOT NULL CHECK (food <> spelling),
    PRIMARY KEY (person_id, spelling)
);
