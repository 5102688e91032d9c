package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

const mostAgents = 50

// SavedAgent is an agent's YAML, as a person's owner saved it.
type SavedAgent struct {
	Name, Source string
	// Trusted says that the administrator saved it.
	Trusted bool
}

// SavedAgents lists them with their names in lower case.
func (s *Scope) SavedAgents(ctx context.Context) ([]SavedAgent, error) {
	return queryAll(ctx, s.db, pgx.RowToStructByPos[SavedAgent], `SELECT name_key, source, trusted FROM agents WHERE person_id = $1 ORDER BY name_key`, s.person.ID)
}

// SaveAgent stores an agent in place of the one called old, if any. Conversations follow a change of name.
func (s *Scope) SaveAgent(ctx context.Context, old string, agent SavedAgent) error {
	return s.Atomically(ctx, func(tx *Scope) error {
		saved, err := tx.SavedAgents(ctx)
		if err != nil {
			return err
		}
		if old == "" && len(saved) >= mostAgents {
			return Invalid(fmt.Sprintf("A person can have %d agents of their own at most.", mostAgents))
		}
		var batch pgx.Batch
		batch.Queue(`DELETE FROM agents WHERE person_id = $1 AND name_key = $2`, s.person.ID, agentKey(old))
		batch.Queue(`UPDATE conversations SET agent = $3 WHERE person_id = $1 AND agent = $2 AND agent <> ''`, s.person.ID, agentKey(old), agentKey(agent.Name))
		batch.Queue(`INSERT INTO agents VALUES ($1, $2, $3, $4)`, s.person.ID, agentKey(agent.Name), plainText(agent.Source), agent.Trusted)
		if err = tx.db.SendBatch(ctx, &batch).Close(); isUniqueViolation(err) {
			err = Invalid("There is an agent by that name already.")
		}
		return err
	})
}

// DeleteAgent leaves its conversations, which the built-in investigator then answers.
func (s *Scope) DeleteAgent(ctx context.Context, name string) error {
	return execOne(ctx, s.db, `DELETE FROM agents WHERE person_id = $1 AND name_key = $2`, s.person.ID, agentKey(name))
}

func agentKey(name string) string { return strings.ToLower(strings.TrimSpace(plainText(name))) }

// BindConversation gives a conversation its agent.
func (s *Scope) BindConversation(ctx context.Context, id, agent string) error {
	return execOne(ctx, s.db, `UPDATE conversations SET agent = $3 WHERE person_id = $1 AND id = $2`, s.person.ID, asUUID(id), agentKey(agent))
}

// ConversationAgent is its name in lower case, and empty for the default.
func (s *Scope) ConversationAgent(ctx context.Context, id string) (string, error) {
	return queryOne(ctx, s.db, pgx.RowTo[string], `SELECT agent FROM conversations WHERE person_id = $1 AND id = $2`, s.person.ID, asUUID(id))
}

// Servers is the administrator's choice of MCP servers.
type Servers struct {
	// Source is their YAML.
	Source string
	// Off names those that are disconnected, wherever they are defined.
	Off []string
}

type sealedServers struct {
	Sealed []byte `json:"sealed"`
}

// Servers returns an Invalid, with the rest, if the YAML cannot be unsealed.
func (s *Store) Servers(ctx context.Context) (servers Servers, err error) {
	if servers.Off, err = setting[[]string](ctx, s, "mcp_off"); err != nil {
		return servers, err
	}
	stored, err := setting[sealedServers](ctx, s, "mcp_servers")
	if err != nil || stored.Sealed == nil {
		return servers, err
	}
	if servers.Source, err = s.unseal(stored.Sealed); err != nil {
		err = Invalid("The saved list of servers cannot be read with this server's secret key. Enter it again.")
	}
	return servers, err
}

// SetServers encrypts the YAML, in case a secret was typed into it.
func (s *Store) SetServers(ctx context.Context, source string) error {
	sealed, err := s.seal(source)
	if err != nil {
		return err
	}
	return s.setSetting(ctx, "mcp_servers", sealedServers{sealed})
}

// SwitchServer has every process connect to a server as needed, or leave it alone.
func (s *Store) SwitchServer(ctx context.Context, name string, on bool) error {
	_, err := s.pool.Exec(ctx, `
		INSERT INTO settings VALUES ('mcp_off', CASE WHEN $2 THEN '[]' ELSE jsonb_build_array($1::text) END)
		ON CONFLICT (name) DO UPDATE SET value = (settings.value - $1::text) || excluded.value`, plainText(name), on)
	return err
}
