-- +goose Up
CREATE TABLE accounts (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    username      text NOT NULL UNIQUE,
    password_hash text NOT NULL,
    -- Raised with each new password, which ends the logins made before it.
    generation    integer NOT NULL DEFAULT 1,
    is_admin      boolean NOT NULL DEFAULT false,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX one_administrator ON accounts (is_admin) WHERE is_admin;

CREATE TABLE setup_links (
    token_hash bytea PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- The layout that scs expects.
CREATE TABLE sessions (
    token  text PRIMARY KEY,
    data   bytea NOT NULL,
    expiry timestamptz NOT NULL
);
CREATE INDEX sessions_by_expiry ON sessions (expiry);

CREATE TABLE login_attempts (
    subject_hash bytea PRIMARY KEY,
    attempts     integer NOT NULL,
    first_at     timestamptz NOT NULL
);

-- Settings of the whole installation.
CREATE TABLE settings (
    name  text PRIMARY KEY,
    value jsonb NOT NULL
);

CREATE TABLE people (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Null until the first account adopts the person, and in the demo.
    owner_id   bigint REFERENCES accounts,
    name       text NOT NULL,
    -- The name in lower case, folded by Islet whatever the database's locale.
    name_key   text NOT NULL,
    unit       text NOT NULL,
    target     text NOT NULL,
    home_zone  text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE NULLS NOT DISTINCT (owner_id, name_key)
);

CREATE TABLE zone_changes (
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    at        timestamptz NOT NULL,
    zone      text NOT NULL,
    PRIMARY KEY (person_id, at)
);
