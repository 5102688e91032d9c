package web

import (
	"fmt"
	"net/http"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/views"
)

func (s *Server) showMemory(w http.ResponseWriter, r *request) error {
	recall, err := s.agents.Recall(r.Context(), r.data, r.FormValue("q"))
	if err != nil {
		return err
	}
	return s.render(w, r, "Memory", views.MemoryPage(views.NewMemory(r.FormValue("q"), recall, r.person())))
}

func (s *Server) setMemoryAside(w http.ResponseWriter, r *request) error {
	status := map[string]casefile.MemoryStatus{"dismiss": casefile.Dismissed, "reject": casefile.Rejected, "restore": casefile.Active}[r.param("verb")]
	if err := r.data.SetMemoryAside(r.Context(), r.id(), status); err != nil {
		return err
	}
	return redirect(w, r, fmt.Sprintf("/memory#memory-%d", r.id()))
}
