package web

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/islet/islet/store"
	"github.com/islet/islet/views"
)

func (s *Server) showDashboard(w http.ResponseWriter, r *request) error {
	imported, err := justImported(r)
	if err != nil {
		return err
	}
	held, err := r.held()
	if err != nil {
		return err
	}
	if held.Empty() {
		return s.render(w, r, "Today", views.EmptyPage("Today", imported))
	}
	days := r.person().Calendar.Days(held)
	day, err := r.date("day", days.Last)
	if err != nil {
		return err
	}
	history, err := r.history(views.DashboardWindow(day, r.person()))
	if err != nil {
		return err
	}
	open, err := r.data.OpenRequests(r.Context())
	if err != nil {
		return err
	}
	findings, err := r.data.ActiveFindings(r.Context())
	if err != nil {
		return err
	}
	dashboard := views.NewDashboard(history, day, days, open, r.now)
	dashboard.Imported, dashboard.Findings = imported, views.TopFindings(findings, r.person())
	return s.render(w, r, dashboard.Heading, views.DashboardPage(dashboard))
}

// justImported is the import that led here, if one did and still stands.
func justImported(r *request) (*views.ImportCard, error) {
	id, _ := strconv.ParseInt(r.FormValue("import"), 10, 64)
	if id == 0 {
		return nil, nil
	}
	card, err := importCard(r, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &card, err
}
