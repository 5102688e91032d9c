-- +goose Up
CREATE TABLE imports (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    created_at timestamptz NOT NULL,
    report     jsonb NOT NULL
);
CREATE INDEX imports_by_person ON imports (person_id, id);

-- In the tables below, import_ids lists every import that gave the row. Undoing
-- an import takes it off the list, and a row goes when its list is empty.

CREATE TABLE glucose_days (
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    day        date NOT NULL,       -- in UTC, so that travel moves nothing
    source     text NOT NULL,
    seconds    integer[] NOT NULL,  -- since the day began, ascending
    tenths     smallint[] NOT NULL, -- of a mg/dL
    limits     smallint[],          -- -1 "Low", 1 "High"; null if all are 0
    import_ids bigint[] NOT NULL,
    PRIMARY KEY (person_id, day, source)
);

-- Each import's own share of a day that several gave, kept so that one of them
-- can be undone exactly.
CREATE TABLE glucose_shares (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    day       date NOT NULL,
    source    text NOT NULL,
    import_id bigint NOT NULL,
    seconds   integer[] NOT NULL,
    tenths    smallint[] NOT NULL,
    limits    smallint[],
    PRIMARY KEY (person_id, day, source, import_id)
);

-- Readings that the person corrected or, with no value, removed.
CREATE TABLE reading_edits (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    at        timestamptz NOT NULL,
    mgdl      double precision,
    PRIMARY KEY (person_id, at)
);

CREATE VIEW glucose_readings AS
SELECT d.person_id, d.source,
       (d.day + make_interval(secs => r.second)) AT TIME ZONE 'UTC' AS at,
       round(r.tenth / 10.0, 1) AS mgdl,
       CASE r.beyond WHEN -1 THEN 'low' WHEN 1 THEN 'high' END AS beyond_range
FROM glucose_days d, unnest(d.seconds, d.tenths, d.limits) AS r (second, tenth, beyond);
COMMENT ON VIEW glucose_readings IS 'Every reading as imported: before edits, and with overlapping sources.';

CREATE TABLE events (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    at         timestamptz NOT NULL,
    kind       text NOT NULL,
    source     text NOT NULL, -- 'user' for what the person reported
    seconds    integer NOT NULL,
    amount     double precision,
    automatic  boolean NOT NULL,
    text       text NOT NULL,
    -- A hash of the columns above for imported rows, which makes a repeat add nothing.
    identity   bytea,
    -- A removed row stays, so that importing it again does not bring it back.
    removed    boolean NOT NULL DEFAULT false,
    -- The removed row that this one, of the person's own, stands in for.
    corrects   bigint,
    import_ids bigint[] NOT NULL DEFAULT '{}',
    UNIQUE (person_id, at, identity)
);
CREATE INDEX events_by_kind ON events (person_id, kind, at);
CREATE INDEX events_longer_than_a_day ON events (person_id, at) WHERE seconds > 86400;
CREATE INDEX events_by_the_person ON events (person_id, at) WHERE source = 'user' OR removed;

CREATE TABLE profiles (
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    at         timestamptz NOT NULL,
    identity   bytea NOT NULL,
    settings   jsonb NOT NULL,
    import_ids bigint[] NOT NULL,
    PRIMARY KEY (person_id, at, identity)
);

CREATE TABLE forecasts (
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    at         timestamptz NOT NULL,
    identity   bytea NOT NULL,
    source     text NOT NULL,
    curve      text NOT NULL,
    mgdl       real[] NOT NULL, -- in five-minute steps
    import_ids bigint[] NOT NULL,
    PRIMARY KEY (person_id, at, identity)
);
