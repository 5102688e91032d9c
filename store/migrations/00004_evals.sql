-- +goose Up
-- The latest result of each suite with each driver. It is about Islet, not about any person.
CREATE TABLE evals (
    suite  text NOT NULL,
    driver text NOT NULL,
    result jsonb NOT NULL,
    PRIMARY KEY (suite, driver)
);
