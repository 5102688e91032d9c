-- +goose Up
-- Dates here are the person's local ones, counted from 1970-01-01.
CREATE TABLE goals (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    aim        jsonb NOT NULL,
    status     text NOT NULL DEFAULT 'active',
    start_day  integer NOT NULL,
    -- Weeks count from here, which a pause moves on.
    resume_day integer NOT NULL,
    checked_at timestamptz NOT NULL,
    latest     jsonb NOT NULL DEFAULT '{}'
);
CREATE INDEX goals_by_person ON goals (person_id);

CREATE TABLE checkpoints (
    goal_id   bigint NOT NULL REFERENCES goals ON DELETE CASCADE,
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    first_day integer NOT NULL,
    value     double precision NOT NULL,
    coverage  double precision NOT NULL,
    time_low  double precision NOT NULL,
    run_id    uuid REFERENCES runs ON DELETE SET NULL,
    PRIMARY KEY (goal_id, first_day)
);
CREATE INDEX checkpoints_by_person ON checkpoints (person_id);
CREATE INDEX checkpoints_by_run ON checkpoints (run_id) WHERE run_id IS NOT NULL;

CREATE TABLE experiments (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id     bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    design        jsonb NOT NULL,
    registered_at timestamptz NOT NULL,
    first_day     integer NOT NULL,
    last_day      integer NOT NULL,
    -- Whether each day that the person marked had the condition, by its date.
    ticks         jsonb NOT NULL DEFAULT '{}',
    days_with     integer NOT NULL DEFAULT 0,
    days_without  integer NOT NULL DEFAULT 0,
    result        jsonb
);
CREATE INDEX experiments_by_person ON experiments (person_id);
