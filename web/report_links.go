package web

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views"
)

func (s *Server) addReportLink(w http.ResponseWriter, r *request) error {
	label := strings.TrimSpace(r.PostFormValue("label"))
	days, _ := strconv.Atoi(r.PostFormValue("lasts"))
	held, err := r.heldDays()
	if err != nil {
		return err
	}
	var token string
	options, refusal := r.reportOptions(held.Last)
	if refusal == nil {
		token, refusal = r.data.NewReportLink(r.Context(), label, options, days, r.now)
	}
	return s.renderSharing(w, r, refusal, func(page *views.Sharing) {
		if refusal == nil {
			page.ShowReportLink(label, s.address(r).JoinPath("shared", token))
		} else {
			page.LinkLabel = label
		}
	})
}

func (s *Server) revokeReportLink(w http.ResponseWriter, r *request) error {
	if err := r.data.RevokeReportLink(r.Context(), r.id()); err != nil {
		return err
	}
	return s.done(w, r, "That link no longer opens. A PDF that was downloaded from it cannot be called back.", "/sharing")
}

// showSharedReport has a frame of its own, even for someone who is signed in:
// their own person's latest reading must not stand above another's report.
func (s *Server) showSharedReport(w http.ResponseWriter, r *request) error {
	w.Header().Set("X-Robots-Tag", "noindex")
	frame := views.Frame{Title: "Glucose report"}
	data, link, err := s.store.OpenReportLink(r.Context(), r.param("token"), r.now)
	if errors.Is(err, store.ErrNotFound) {
		return write(w, r, http.StatusNotFound, views.Page(frame, views.LinkEnded()))
	} else if err != nil {
		return err
	}
	if err := data.NoteAccess(r.Context(), record.Access{At: r.now, Who: link.Label, ByLink: true, Route: r.route()}); err != nil {
		return err
	}
	release, err := data.Admit(r.Context(), yearOfReading)
	if err != nil {
		return err
	}
	defer release()
	report, err := LoadReport(r.Context(), data, link.Options, r.now)
	switch {
	case err != nil:
		return err
	case strings.HasSuffix(r.URL.Path, ".pdf"):
		return sendReport(w, report)
	default:
		frame.Access = templ.Attributes{"data-check": r.URL.Path + "/access"}
		return write(w, r, http.StatusOK, views.Page(frame, views.SharedReportPage(report, r.URL.Path+"/report.pdf", link.ExpiresAt, data.Person())))
	}
}

// checkReportLink is checkAccess for a report that a link opened.
func (s *Server) checkReportLink(w http.ResponseWriter, r *request) error {
	_, _, err := s.store.OpenReportLink(r.Context(), r.param("token"), r.now)
	if errors.Is(err, store.ErrNotFound) {
		return write(w, r, http.StatusGone, views.LinkEnded())
	} else if err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
