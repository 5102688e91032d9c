-- +goose Up
-- On a closed loop, what the person did is one entry in twenty.
CREATE INDEX events_by_hand ON events (person_id, at) WHERE NOT automatic;

CREATE INDEX memories_by_person ON memories (person_id, id);
