package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/gorilla/mux"

	"github.com/islet/islet/agents/verdicts"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
)

// What a login's session holds.
const (
	accountKey    = store.SessionAccount
	generationKey = store.SessionGeneration
	personKey     = store.SessionPerson
	noticeKey     = "notice"
)

// request is an HTTP request, with who made it and when.
type request struct {
	*http.Request
	now     time.Time
	account store.Account
	people  []store.Followed
	// data is the chosen person's. It is nil for a stranger.
	data *store.Scope
	// role is what the account may do with the chosen person.
	role store.Role
	// namesStranger says that the request is about someone whom the account does not follow. Then data is another's.
	namesStranger bool
	// chosen is the person whom the next page must show, if the request has settled that.
	chosen int64
	sent   sentForm
	book   *verdicts.Book
}

// handler returns its errors, and fail chooses the status.
type handler func(http.ResponseWriter, *request) error

func (r *request) person() record.Person { return r.data.Person() }

// verdicts are the chosen person's, as the record stood when the request first asked.
func (r *request) verdicts() *verdicts.Book {
	if r.book == nil {
		r.book = verdicts.Open(r.data, r.now)
	}
	return r.book
}

func (r *request) param(name string) string { return mux.Vars(r.Request)[name] }

// id is zero, which matches nothing, for a number too long to be one.
func (r *request) id() int64 {
	id, err := strconv.ParseInt(r.param("id"), 10, 64)
	if err != nil {
		return 0
	}
	return id
}

// page is the number of the page of a list, from 1.
func (r *request) page() int {
	page, _ := strconv.Atoi(r.FormValue("page"))
	return min(max(page, 1), 100_000)
}

// moment is the path's time, in seconds since 1970.
func (r *request) moment() time.Time {
	seconds, _ := strconv.ParseInt(r.param("at"), 10, 34) // Larger numbers are held to the year 2242.
	return time.Unix(seconds, 0).UTC()
}

// date reads a field, and gives fallback if it is absent.
func (r *request) date(field string, fallback record.Date) (record.Date, error) {
	if r.FormValue(field) == "" {
		return fallback, nil
	}
	date, err := record.ParseDate(r.FormValue(field))
	if year := date.Time().Year(); err != nil || year < 1970 || year > 2200 {
		return 0, store.Invalid("That is not a date like 2026-03-14, from 1970 on.")
	}
	return date, nil
}

// held is the time that the person's readings cover, up to now.
func (r *request) held() (record.Window, error) {
	holdings, err := r.data.Holdings(r.Context())
	return holdings.Glucose.Until(r.now), err
}

// heldDays reach from the first reading to the last. With none, they are today alone.
func (r *request) heldDays() (record.Days, error) {
	held, err := r.held()
	if held.Empty() {
		return record.DaysEnding(r.person().Calendar.Date(r.now), 1), err
	}
	return r.person().Calendar.Days(held), err
}

// history never reaches past now, so that pages agree with what the agent sees.
func (r *request) history(w record.Window) (record.History, error) {
	return r.data.History(r.Context(), w.Until(r.now))
}

func (r *request) fromHtmx() bool { return r.Header.Get("HX-Request") != "" }

// inBackground reports whether an open page made the request by itself.
func (r *request) inBackground() bool {
	return r.Header.Get("X-Requested-With") != "" || r.Header.Get("Accept") == "text/event-stream" || r.fromHtmx() && r.Method == http.MethodGet
}
