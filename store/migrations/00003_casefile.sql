-- +goose Up
CREATE TABLE conversations (
    id        uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    title     text NOT NULL,
    active_at timestamptz NOT NULL
);
CREATE INDEX conversations_by_activity ON conversations (person_id, active_at);

CREATE TABLE runs (
    id              uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    person_id       bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
    position        bigint GENERATED ALWAYS AS IDENTITY,
    question        text NOT NULL,
    asked_at        timestamptz NOT NULL,
    status          text NOT NULL,
    -- The running process renews this. A run that it stops renewing was interrupted.
    alive_at        timestamptz NOT NULL DEFAULT now(),
    answer_seq      integer
);
CREATE INDEX runs_by_conversation ON runs (conversation_id, position);
CREATE INDEX runs_under_way ON runs (person_id) WHERE status = 'running';

CREATE TABLE run_events (
    run_id    uuid NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq       integer NOT NULL,
    person_id bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    event     jsonb NOT NULL,
    PRIMARY KEY (run_id, seq)
);

CREATE TABLE memories (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id   bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    kind        text NOT NULL,
    text        text NOT NULL,
    facts       jsonb NOT NULL,
    subject     text NOT NULL,
    claim       text NOT NULL,
    confidence  double precision NOT NULL,
    -- What the evidence made of it, and what the person did. The person's word
    -- wins while it stands, and taking it back uncovers the other.
    status      text NOT NULL,
    set_aside   text,
    held_from   timestamptz NOT NULL,
    held_to     timestamptz NOT NULL,
    learned_at  timestamptz NOT NULL,
    run_id      uuid REFERENCES runs ON DELETE SET NULL,
    replaced_by bigint REFERENCES memories ON DELETE SET NULL,
    words       tsvector GENERATED ALWAYS AS (to_tsvector('english', text)) STORED
);
CREATE INDEX memories_by_time ON memories (person_id, held_from);

CREATE TABLE context_requests (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    person_id  bigint NOT NULL REFERENCES people ON DELETE CASCADE,
    low        boolean NOT NULL,
    onset      timestamptz NOT NULL,
    started_at timestamptz NOT NULL,
    ended_at   timestamptz NOT NULL,
    extreme_at timestamptz NOT NULL,
    extreme    double precision NOT NULL,
    question   text NOT NULL,
    status     text NOT NULL,
    -- The entry that answered it. Deleting the entry lets Islet ask again.
    event_id   bigint REFERENCES events ON DELETE CASCADE,
    run_id     uuid REFERENCES runs ON DELETE SET NULL
);
CREATE INDEX context_requests_by_time ON context_requests (person_id, extreme_at);
CREATE INDEX context_requests_by_event ON context_requests (event_id) WHERE event_id IS NOT NULL;
