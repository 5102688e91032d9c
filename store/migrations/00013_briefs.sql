-- +goose Up
CREATE TABLE briefs (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id      bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    -- Null for choices that were made with no visit booked.
    appointment_id bigint UNIQUE REFERENCES appointments ON DELETE CASCADE,
    choices        jsonb NOT NULL DEFAULT '{}',
    -- The brief as it was last prepared for the visit.
    prepared       jsonb
);
CREATE INDEX briefs_by_person ON briefs (person_id);
