package web

import (
	"cmp"
	"net/http"

	"github.com/islet/islet/guide"
	"github.com/islet/islet/store"
	"github.com/islet/islet/views"
)

func (s *Server) showGuide(w http.ResponseWriter, r *request) error {
	page, found := guide.Find(cmp.Or(r.param("page"), guide.Front))
	if !found {
		return store.ErrNotFound
	}
	return s.render(w, r, page.Title, views.GuidePage(views.NewGuide(page)))
}
