package web

import (
	"net/http"

	"github.com/islet/islet/store"
	"github.com/islet/islet/views"
)

func (s *Server) showHousehold(w http.ResponseWriter, r *request) error {
	var members []views.Member
	for _, followed := range r.people {
		data := s.store.ScopeFor(followed)
		if err := r.noteAccess(data, followed.Role); err != nil {
			return err
		}
		latest, _, err := data.Latest(r.Context(), r.now)
		if err != nil {
			return err
		}
		glucose, err := data.Glucose(r.Context(), views.MemberWindow(followed.Person, r.now))
		if err != nil {
			return err
		}
		members = append(members, views.NewMember(followed.Person, followed.Role.Name(), followed.SharedBy, latest, glucose, r.now))
	}
	return s.render(w, r, "Household", views.HouseholdPage(members, s.config.Demo))
}

// leave gives up a person whom someone else has shared.
func (s *Server) leave(w http.ResponseWriter, r *request) error {
	i := r.follows(r.id())
	if i < 0 {
		return store.ErrNotFound
	}
	if err := s.store.ScopeFor(r.people[i]).EndShare(r.Context(), r.account.ID); err != nil {
		return err
	}
	return s.done(w, r, "You no longer follow "+r.people[i].Name+".", "/household")
}
