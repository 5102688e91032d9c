package web

import (
	"net/http"
	"strings"

	"github.com/islet/islet/store"
	"github.com/islet/islet/views"
)

func (s *Server) tokenRoutes(t site) {
	if !s.config.Demo {
		t.post("/settings/tokens", owner, s.addToken)
		t.post("/settings/tokens/{id:[0-9]+}/revoke", owner, s.revokeToken)
	}
}

// tokenRows is empty for anyone but the owner.
func (r *request) tokenRows() (rows []views.TokenRow, err error) {
	if r.role < owner {
		return nil, nil
	}
	tokens, err := r.data.Tokens(r.Context(), store.ReadToken, store.WriteToken)
	for _, token := range tokens {
		row := views.NewTokenRow(token.ID, token.Name, token.CreatedAt, token.UsedAt, r.person(), r.now)
		row.Detail = map[store.TokenScope]string{store.ReadToken: "Reads. ", store.WriteToken: "Reads and writes. "}[token.Scope] + row.Detail
		rows = append(rows, row)
	}
	return rows, err
}

// addToken shows the token in its own reply, so that no session stores it.
func (s *Server) addToken(w http.ResponseWriter, r *request) error {
	name, scope := strings.TrimSpace(r.PostFormValue("name")), store.TokenScope(r.PostFormValue("scope"))
	secret, refusal := "", error(store.Invalid("Choose what the token can do."))
	if scope == store.ReadToken || scope == store.WriteToken {
		secret, refusal = r.data.NewToken(r.Context(), name, scope, r.now)
	}
	if refusal != nil {
		return s.refuseSettings(w, r, refusal, "tokens", func(page *views.Settings) { page.Tokens.Name, page.Tokens.Scope = name, string(scope) })
	}
	settings, err := s.loadSettings(r)
	if err != nil {
		return err
	}
	settings.Tokens.Secret = secret
	return s.render(w, r, "Settings", views.SettingsPage(settings))
}

func (s *Server) revokeToken(w http.ResponseWriter, r *request) error {
	if err := r.data.RevokeToken(r.Context(), r.id()); err != nil {
		return err
	}
	return s.done(w, r, "That token no longer works.", "/settings#tokens")
}
