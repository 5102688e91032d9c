// Package dexcom reads Dexcom's official API, version 3, whose data is complete but hours late.
package dexcom

import (
	"context"
	"net/url"
	"time"

	"golang.org/x/oauth2"

	"github.com/islet/islet/store/ingest/connectors/internal/service"
	"github.com/islet/islet/store/record"
)

const name = "dexcom"

var hosts = map[string]string{"us": "api.dexcom.com", "jp": "api.dexcom.jp", "world": "api.dexcom.eu", "sandbox": "sandbox-api.dexcom.com"}

// Connector implements service.Archive.
type Connector struct{}

// About implements service.Connector.
func (Connector) About() service.About {
	return service.About{
		Name: name, Label: "Dexcom API",
		Brief:    "Glucose history; needs an approved app",
		Gives:    "Glucose and what you log in the Dexcom app, with all their history, one to three hours late.",
		Needs:    "This is Dexcom's official way in. It needs an app that Dexcom has approved for real data. For live readings, connect Dexcom Share.",
		Silence:  "Connected, no readings from the last day: check that the Dexcom app is signed in, or upload the receiver.",
		Register: "developer.dexcom.com",
		Fields: []service.Field{
			{Name: "region", Label: "Where the account was made", Identifies: true, Choices: []record.Choice{
				{Value: "us", Label: "United States"}, {Value: "jp", Label: "Japan"}, {Value: "world", Label: "Anywhere else"},
				{Value: "sandbox", Label: "Dexcom's sandbox (made-up data)"},
			}},
			{Name: "prefix", Label: "Sign-in version", Choices: []record.Choice{{Value: "v3", Label: "Current (v3)"}, {Value: "v2", Label: "For an older app (v2)"}}},
		},
		OAuth: func(login map[string]string) oauth2.Config {
			base := "https://" + hosts[login["region"]] + "/" + login["prefix"] + "/oauth2/"
			return oauth2.Config{Endpoint: oauth2.Endpoint{AuthURL: base + "login", TokenURL: base + "token"}, Scopes: []string{"offline_access"}}
		},
		// A receiver may be uploaded weeks after the fact. The service refuses a window over 30 days.
		Pace: service.Pace{Every: 30 * time.Minute, Trail: service.Day, RereadEvery: service.Day, Reread: 84 * service.Day, Stride: 28 * service.Day},
	}
}

func address(s *service.Session, path string) string {
	return "https://" + hosts[s.Login["region"]] + "/v3/users/self/" + path
}

// Oldest implements service.Archive.
func (Connector) Oldest(ctx context.Context, s *service.Session) (time.Time, error) {
	type extent struct{ Start struct{ SystemTime string } }
	var held struct{ EGVs, Events, Calibrations extent }
	err := s.GetWithToken(ctx, address(s, "dataRange"), nil, &held)
	oldest := s.Now()
	for _, e := range []extent{held.EGVs, held.Events, held.Calibrations} {
		if start := parseTime(e.Start.SystemTime); start.Year() >= 2006 && start.Before(oldest) { // Dexcom's first sensor.
			oldest = start
		}
	}
	return oldest, err
}

// Read implements service.Connector.
func (Connector) Read(ctx context.Context, s *service.Session, w record.Window) (record.Revision, error) {
	const layout = "2006-01-02T15:04:05"
	var d service.Delivery
	for _, list := range []struct {
		path string
		add  func(*service.Delivery, []entry)
	}{{"egvs", addReadings}, {"events", addEvents}, {"calibrations", addCalibrations}} {
		query := url.Values{"startDate": {w.From.UTC().Format(layout)}, "endDate": {w.To.UTC().Format(layout)}}
		entries, err := service.GetPages[entry](ctx, s, address(s, list.path), query, "")
		if err != nil {
			return d.Revision, err
		}
		list.add(&d, entries)
	}
	d.WholeEventsIn(w)
	return d.Revision, nil
}
