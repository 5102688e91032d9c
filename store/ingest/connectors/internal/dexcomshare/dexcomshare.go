// Package dexcomshare reads the last day's glucose from Dexcom Share, the unofficial API behind Dexcom Follow.
package dexcomshare

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/islet/islet/store/ingest/connectors/internal/service"
	"github.com/islet/islet/store/record"
)

const name = "dexcom-share"

// The application ids are public constants of Dexcom's own apps.
var regions = map[string]struct{ host, application string }{
	"us":    {"share2.dexcom.com", "d89443d2-327c-4a6f-89e5-496bbb0317db"},
	"world": {"shareous1.dexcom.com", "d89443d2-327c-4a6f-89e5-496bbb0317db"},
	"jp":    {"share.dexcom.jp", "d8665ade-9673-4e27-9ff6-92db4ce13d13"},
}

// Connector implements service.Connector.
type Connector struct{}

// About implements service.Connector.
func (Connector) About() service.About {
	return service.About{
		Name: name, Label: "Dexcom Share",
		Brief:   "Live glucose",
		Gives:   "Live glucose, from the last 24 hours on. For anything older, import a Clarity export.",
		Needs:   "Use the wearer's own Dexcom login, not a follower's. In the Dexcom app, Share must be on, with at least one follower.",
		Silence: "Connected, no readings: check that sharing is on in the Dexcom app, with at least one follower.",
		Fields: []service.Field{
			{Name: "username", Label: "Username, email or phone", Hint: "A phone number starts with +", Identifies: true},
			{Name: "password", Label: "Password", Secret: true},
			{Name: "region", Label: "Where the account was made", Identifies: true, Choices: []record.Choice{
				{Value: "us", Label: "United States"}, {Value: "jp", Label: "Japan"}, {Value: "world", Label: "Anywhere else"},
			}},
		},
		Tidy: func(typed map[string]string) error {
			if phone.MatchString(typed["username"]) {
				typed["username"] = "+" + notDigit.ReplaceAllString(typed["username"], "")
			}
			return nil
		},
		Pace: service.Pace{Every: 5 * time.Minute, Trail: service.Day},
	}
}

var (
	phone    = regexp.MustCompile(`^\+[\d ().-]+$`)
	notDigit = regexp.MustCompile(`\D`)
	// The number is UTC, whatever offset follows it.
	date = regexp.MustCompile(`Date\((\d+)`)

	errExpired = service.Retry("Dexcom Share ended the session as soon as it began. This usually passes.")
)

// Read gives the whole of the last day, which is all that the service has.
func (Connector) Read(ctx context.Context, s *service.Session, _ record.Window) (record.Revision, error) {
	var values []struct {
		WT    string
		Value record.Glucose
	}
	read := func() error {
		query := url.Values{"sessionId": {s.Login["session"]}, "minutes": {"1440"}, "maxCount": {"288"}}
		return call(ctx, s, "Publisher/ReadPublisherLatestGlucoseValues", query, struct{}{}, &values)
	}
	err := errExpired
	if s.Login["session"] != "" {
		err = read()
	}
	if errors.Is(err, errExpired) {
		if err = signIn(ctx, s); err == nil {
			err = read()
		}
	}
	var d service.Delivery
	for _, value := range values {
		var milliseconds int64
		if match := date.FindStringSubmatch(value.WT); match != nil {
			milliseconds, _ = strconv.ParseInt(match[1], 10, 43) // One out of range lands centuries from now.
		}
		d.Reading(name, service.DexcomReading(time.UnixMilli(milliseconds), value.Value))
	}
	return d.Revision, err
}

type credentials struct {
	AccountName   string `json:"accountName,omitempty"`
	AccountID     string `json:"accountId,omitempty"`
	Password      string `json:"password"`
	ApplicationID string `json:"applicationId"`
}

func signIn(ctx context.Context, s *service.Session) error {
	ask := func(path string, c credentials) (id string, err error) {
		c.Password, c.ApplicationID = s.Login["password"], regions[s.Login["region"]].application
		if err = call(ctx, s, path, nil, c, &id); err == nil && strings.Trim(id, "0-") == "" {
			err = errPassword
		}
		return id, err
	}
	account := s.Login["account"]
	if account == "" {
		var err error
		if account, err = ask("General/AuthenticatePublisherAccount", credentials{AccountName: s.Login["username"]}); err != nil {
			return err
		}
	}
	session, err := ask("General/LoginPublisherAccountById", credentials{AccountID: account})
	if err != nil {
		return err
	}
	return s.Remember(ctx, map[string]string{"account": account, "session": session})
}

var errPassword = service.Stop("Dexcom refused that login. Check the username and password, and also the region: Dexcom answers a wrong region in the same way.")

// call reads the cause of a failure from its body, since all of them come as HTTP 500.
func call(ctx context.Context, s *service.Session, path string, query url.Values, body, into any) error {
	reply, err := s.Send(ctx, service.Call{URL: "https://" + regions[s.Login["region"]].host + "/ShareWebServices/Services/" + path, Query: query, JSON: body})
	if err != nil {
		return err
	}
	var failure struct{ Code, Message string }
	_ = json.Unmarshal(reply.Body, &failure) // A success has no such fields.
	switch failure.Code {
	case "SessionIdNotFound", "SessionNotValid":
		return errExpired
	case "AccountPasswordInvalid", "SSO_AuthenticateAccountNotFound", "SSO_AuthenticatePasswordInvalid":
		return errPassword
	case "SSO_InternalError":
		if strings.Contains(failure.Message, "Cannot Authenticate") {
			return errPassword
		}
	case "InvalidArgument":
		if query == nil {
			return errPassword
		}
		return errExpired
	case "SSO_AuthenticateMaxAttemptsExceeded":
		// Dexcom does not say for how long, and a further try might lock the wearer's own app out.
		return &service.Fault{Stop: true, Wait: 30 * time.Minute,
			Words: "Dexcom has locked the account after too many failed sign-ins. Check the password on Dexcom's own site, then sign in again here."}
	}
	return reply.Decode(into)
}
