package web

import (
	"errors"
	"net/http"
	"strconv"
	"time"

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
	dashboard := views.NewDashboard(history, day, days, r.rights(), r.now)
	dashboard.Imported = imported
	if r.role >= caregiver {
		if err := r.addCasework(&dashboard); err != nil {
			return err
		}
	}
	page, err := r.withBriefReady(views.DashboardPage(dashboard))
	if err != nil {
		return err
	}
	return s.render(w, r, dashboard.Heading, page)
}

// addCasework adds what Islet has worked out or wants to know, which a viewer does not see.
func (r *request) addCasework(dashboard *views.Dashboard) error {
	open, err := r.data.OpenRequests(r.Context())
	if err != nil {
		return err
	}
	findings, err := r.data.ActiveFindings(r.Context())
	if err != nil {
		return err
	}
	if dashboard.Goals, err = r.activeGoals(); err != nil {
		return err
	}
	const notedListed = 3
	noted, err := r.data.IncidentsSince(r.Context(), r.now.Add(-48*time.Hour))
	if err != nil {
		return err
	}
	dashboard.Noted = views.NewIncidentRows(noted[:min(len(noted), notedListed)], r.person())
	dashboard.Requests, dashboard.Findings = views.RequestLinks(open, r.person()), views.TopFindings(findings, r.person())
	return nil
}

// justImported is the import that led here, if one did and still stands.
func justImported(r *request) (*views.ImportCard, error) {
	id, _ := strconv.ParseInt(r.FormValue("import"), 10, 64)
	if id == 0 || r.role < owner {
		return nil, nil
	}
	card, err := importCard(r, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &card, err
}
