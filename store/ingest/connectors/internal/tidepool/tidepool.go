// Package tidepool reads a Tidepool account, with the sign-in by password that needs no registered app.
package tidepool

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"

	"github.com/islet/islet/store/ingest/connectors/internal/service"
	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/record"
)

const (
	api         = "https://api.tidepool.org"
	tokenHeader = "X-Tidepool-Session-Token"
	types       = "cbg,smbg,bolus,basal,wizard,food,insulin,physicalActivity,deviceEvent,pumpSettings"
	timeLayout  = "2006-01-02T15:04:05.000Z"
)

var userID = regexp.MustCompile(`^(?:.*/patients/)?([0-9a-fA-F-]{10,36})(?:[/?].*)?$`)

// Connector implements service.Archive.
type Connector struct{}

// About implements service.Connector.
func (Connector) About() service.About {
	return service.About{
		Name: "tidepool", Label: "Tidepool",
		Brief:   "Pump and sensor uploads, with history",
		Gives:   "Glucose, insulin, meals and pump settings from the devices that you upload there, with all their history.",
		Needs:   "Use your Tidepool login. If the data is someone else's and shared with you, also paste the address of their page in Tidepool. Accounts with two-step or clinic sign-in cannot connect: import an export instead.",
		Silence: "Connected, but Tidepool has nothing from the last two days: upload your devices there.",
		Fields: []service.Field{
			{Name: "email", Label: "Email", Identifies: true},
			{Name: "password", Label: "Password", Secret: true},
			{Name: "patient", Label: "Their page, if not your own data", Hint: "https://app.tidepool.org/patients/…", Identifies: true, Optional: true},
		},
		Tidy: func(typed map[string]string) error {
			if match := userID.FindStringSubmatch(typed["patient"]); match != nil {
				typed["patient"] = match[1]
			} else if typed["patient"] != "" {
				return service.Stop("Their page has an address like https://app.tidepool.org/patients/0a1b2c3d4e/data. For your own data, leave it empty.")
			}
			return nil
		},
		// A pump may be uploaded weeks after the fact.
		Pace: service.Pace{Every: 30 * time.Minute, Trail: 2 * service.Day, RereadEvery: service.Day, Reread: 98 * service.Day, Stride: 7 * service.Day},
	}
}

// Oldest implements service.Archive.
func (Connector) Oldest(ctx context.Context, s *service.Session) (time.Time, error) {
	return service.Bisect(s.Now(), func(t time.Time) (bool, error) {
		found, err := get(ctx, s, url.Values{"latest": {"true"}, "startDate": {service.Earliest.Format(timeLayout)}, "endDate": {t.UTC().Format(timeLayout)}})
		return len(found) > 0, err
	})
}

// Read implements service.Connector.
func (Connector) Read(ctx context.Context, s *service.Session, w record.Window) (record.Revision, error) {
	var d service.Delivery
	// A change of site is logged several times over, and only the first counts.
	from := w.From.Add(-3 * time.Hour)
	records, err := get(ctx, s, url.Values{"startDate": {from.UTC().Format(timeLayout)}, "endDate": {w.To.UTC().Format(timeLayout)}})
	if err == nil {
		err = d.Take(formats.ReadTidepoolRecords(records, s.Calendar))
	}
	d.WholeReadings, d.WholeProfiles = w, w
	d.WholeEventsIn(w)
	d.Profiles = slices.DeleteFunc(d.Profiles, func(p record.Profile) bool { return !w.Contains(p.From) })
	return d.Revision, err
}

func get(ctx context.Context, s *service.Session, query url.Values) (records []json.RawMessage, err error) {
	query.Set("type", types)
	for fresh := s.Login["token"] == ""; ; fresh = true {
		if fresh {
			if err := signIn(ctx, s); err != nil {
				return nil, err
			}
		}
		user := cmp.Or(s.Login["patient"], s.Login["user"])
		reply, err := s.Send(ctx, service.Call{URL: api + "/data/" + url.PathEscape(user), Query: query, Header: http.Header{tokenHeader: {s.Login["token"]}}})
		switch {
		case err != nil:
			return nil, err
		case reply.Status != http.StatusUnauthorized && reply.Status != http.StatusForbidden: // A token that ran out can get either.
			err = reply.Decode(&records)
			return records, err
		case fresh:
			return nil, service.Stop("This Tidepool account may not see that data. Check in Tidepool that it is still shared with you, and that you have accepted the terms.")
		}
	}
}

func signIn(ctx context.Context, s *service.Session) error {
	basic := base64.StdEncoding.EncodeToString([]byte(s.Login["email"] + ":" + s.Login["password"]))
	reply, err := s.Send(ctx, service.Call{URL: api + "/auth/login", Header: http.Header{"Authorization": {"Basic " + basic}}, JSON: struct{}{}})
	switch {
	case err != nil:
		return err
	case reply.Status == http.StatusUnauthorized, reply.Status == http.StatusForbidden:
		return service.Stop("Tidepool refused that email and password. Check them at app.tidepool.org, and that the email is confirmed, then enter them again.")
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusGone:
		return service.Stop("Tidepool no longer takes a sign-in by password. Export your data from Tidepool, and import the file.")
	}
	var account struct{ UserID string }
	if err := reply.Decode(&account); err != nil {
		return err
	}
	if account.UserID == "" || reply.Header.Get(tokenHeader) == "" {
		return s.Unreadable()
	}
	return s.Remember(ctx, map[string]string{"user": account.UserID, "token": reply.Header.Get(tokenHeader)})
}
