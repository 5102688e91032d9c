package web

import (
	"net/http"

	"github.com/islet/islet/store"
	"github.com/islet/islet/views"
)

func (s *Server) showSystem(w http.ResponseWriter, r *request) error {
	database, err := s.store.Describe(r.Context())
	if err != nil {
		return err
	}
	model, _, err := s.agents.Model(r.Context())
	if err != nil && !store.IsInvalid(err) {
		return err
	}
	evals, err := s.store.LatestEvals(r.Context())
	if err != nil {
		return err
	}
	return s.render(w, r, "System", views.SystemPage(views.NewSystem(database, model.Name, evals, r.person())))
}
