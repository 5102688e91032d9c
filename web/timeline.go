package web

import (
	"net/http"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views"
)

// margin is loaded on each side of what is shown, so that an episode on the edge is whole.
const margin = 48 * time.Hour

func (s *Server) showTimeline(w http.ResponseWriter, r *request) error {
	holdings, err := r.data.Holdings(r.Context())
	if err != nil {
		return err
	}
	held := holdings.Record.Until(r.now)
	if held.Empty() {
		return s.render(w, r, "Timeline", views.EmptyPage("Timeline", nil))
	}
	if readings := holdings.Glucose.Until(r.now); !readings.Empty() {
		held = readings
	}
	calendar := r.person().Calendar
	date, err := r.date("date", calendar.Days(held).Last)
	if err != nil {
		return err
	}
	query := views.ParseTimelineQuery(r.Form, date)
	shown := calendar.Window(query.Shown())
	history, err := r.history(shown.Widen(margin, margin))
	if err != nil {
		return err
	}
	year, err := r.data.Glucose(r.Context(), calendar.Window(query.Year()).Union(shown).Widen(margin, margin).Until(r.now))
	if err != nil {
		return err
	}
	return s.render(w, r, "Timeline", views.TimelinePage(views.NewTimeline(query, history, year, held, r.now)))
}

func (s *Server) showEpisode(w http.ResponseWriter, r *request) error {
	history, episode, err := r.episode()
	if err != nil {
		return err
	}
	page := views.NewEpisode(history, episode)
	return s.render(w, r, page.Title, views.EpisodePage(page))
}

// episode finds the high or low at the path's moment.
func (r *request) episode() (record.History, episodes.Episode, error) {
	history, err := r.history(record.Around(r.moment(), margin, margin))
	episode, found := causes.Pick(episodes.Find(history.Glucose, history.Person.Target), "", r.moment())
	if err == nil && !found {
		err = store.ErrNotFound
	}
	return history, episode, err
}

func (s *Server) showGap(w http.ResponseWriter, r *request) error {
	history, err := r.history(record.Around(r.moment(), margin, margin))
	if err != nil {
		return err
	}
	for _, gap := range episodes.Gaps(history.Glucose, history.Window) {
		if gap.Contains(r.moment()) {
			if !gap.From.After(history.Window.From) {
				gap.From = r.moment() // It began before what was loaded.
			}
			return s.render(w, r, "No readings", views.EpisodePage(views.NewGap(history, gap)))
		}
	}
	return store.ErrNotFound
}
