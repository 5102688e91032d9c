package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/gorilla/mux"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views"
)

// open serves anyone.
func (s *Server) open(h handler) http.Handler {
	return s.logins.LoadAndSave(http.HandlerFunc(func(w http.ResponseWriter, plain *http.Request) {
		r := &request{Request: plain, now: s.agents.Now()}
		err := s.identify(r)
		if err == nil {
			err = readForm(r)
		}
		if err == nil {
			err = h(w, r)
		}
		if err != nil {
			s.fail(w, r, err)
		}
	}))
}

// lacksRole is the refusal of a route that takes this role.
type lacksRole store.Role

func (e lacksRole) Error() string {
	if store.Role(e) == caregiver {
		return "As a viewer you can read this person's charts and reports. Their owner can make you a caregiver."
	}
	return "Only this person's owner can do that."
}

// allow serves only someone who has at least a role with the chosen person.
func (s *Server) allow(least store.Role, h handler) http.Handler {
	if least == anyone {
		return s.open(h)
	}
	return s.open(func(w http.ResponseWriter, r *request) error {
		switch {
		case r.role == anyone && r.Method == http.MethodGet && r.URL.Path != "/":
			return redirect(w, r, "/login?next="+url.QueryEscape(r.URL.RequestURI()))
		case r.role == anyone:
			return redirect(w, r, "/login")
		case least == signedIn:
			return h(w, r)
		case r.data == nil:
			return redirect(w, r, "/household")
		case r.role < least:
			return lacksRole(least)
		}
		if err := r.checkPerson(); err != nil {
			return err
		}
		if err := r.noteAccess(r.data, r.role); err != nil {
			return err
		}
		return h(w, r)
	})
}

// identify takes the person from the login, never from the address.
func (s *Server) identify(r *request) (err error) {
	ctx := r.Context()
	if !s.config.Demo {
		account, err := s.store.Account(ctx, s.logins.GetInt64(ctx, accountKey))
		if errors.Is(err, store.ErrNotFound) || (err == nil && account.Generation != s.logins.GetInt(ctx, generationKey)) {
			return nil
		} else if err != nil {
			return err
		}
		r.account, r.role = account, signedIn
	}
	if r.people, err = s.store.Following(ctx, r.account.ID); err != nil || len(r.people) == 0 {
		return err
	}
	chosen := r.people[max(r.follows(s.logins.GetInt64(ctx, personKey)), 0)]
	r.data, r.role = s.store.ScopeFor(chosen), chosen.Role
	r.Request = r.WithContext(views.Showing(ctx, chosen.Person, r.rights()))
	return nil
}

// follows is a person's place among the account's people, or -1.
func (r *request) follows(personID int64) int {
	return slices.IndexFunc(r.people, func(f store.Followed) bool { return f.ID == personID })
}

func (r *request) rights() views.Rights {
	return views.Rights{Ask: r.role >= caregiver, Own: r.role >= owner}
}

// checkPerson refuses a form from a page that was showing someone else.
func (r *request) checkPerson() error {
	if shown := r.PostForm.Get(views.PersonField); shown != "" && shown != strconv.FormatInt(r.person().ID, 10) {
		return store.Invalid("Nothing was saved. That page was showing someone else, and you have since switched to " + r.person().Name +
			". Switch back under More, and then send it again.")
	}
	return nil
}

// noteAccess comes before the page, so that nothing is shown that the owner cannot see was opened.
func (r *request) noteAccess(data *store.Scope, role store.Role) error {
	if role == owner {
		return nil
	}
	return data.NoteAccess(r.Context(), record.Access{At: r.now, Who: r.account.Username, Route: r.route(), Changed: r.Method == http.MethodPost})
}

// route is the pattern that matched. Unlike the address, it holds no question, date or token.
func (r *request) route() (pattern string) {
	if matched := mux.CurrentRoute(r.Request); matched != nil {
		pattern, _ = matched.GetPathTemplate()
	}
	return pattern
}
