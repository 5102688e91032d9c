package web

import (
	"net/http"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/outbound"
	"github.com/islet/islet/views"
)

func (s *Server) saveNetworks(w http.ResponseWriter, r *request) error {
	if !r.account.Admin {
		return errForbidden
	}
	typed := r.PostFormValue("networks")
	networks, err := outbound.ParseNetworks(typed)
	if err != nil {
		return s.refuseSettings(w, r, store.Invalid(err.Error()), "networks", func(settings *views.Settings) { settings.Networks = typed })
	}
	if err := s.store.SetPrivateNetworks(r.Context(), networks); err != nil {
		return err
	}
	return s.done(w, r, "Saved.", "/settings")
}
