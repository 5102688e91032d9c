package librelinkup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/ingest/connectors/internal/service"
)

const knownVersion = "4.16.0"

// The statuses in a reply's body, which tell more than HTTP's.
const (
	statusRefused  = 2
	statusPending  = 4
	statusLocked   = 429
	statusOutdated = 920
)

var (
	versionNumber = regexp.MustCompile(`^\d{1,3}(\.\d{1,3}){1,3}$`)

	errSignedOut = service.Retry("LibreLinkUp ended the session as soon as it began. This usually passes.")
)

// hostOf knows every region, so that no reply can lead the password elsewhere.
func hostOf(region string) (host string, known bool) {
	if slices.Contains(strings.Fields("ae ap au ca de eu eu2 fr jp la us"), region) {
		return "api-" + region + ".libreview.io", true
	}
	host, known = map[string]string{"": "api.libreview.io", "ru": "api.libreview.ru", "cn": "api-cn.myfreestyle.cn"}[region]
	return host, known
}

// get signs in when there is no token, or once if the token is refused.
func get(ctx context.Context, s *service.Session, path string, into any) error {
	err := errSignedOut
	if s.Login["token"] != "" {
		err = call(ctx, s, path, nil, into)
	}
	if !errors.Is(err, errSignedOut) {
		return err
	}
	if err := signIn(ctx, s); err != nil {
		return err
	}
	return call(ctx, s, path, nil, into)
}

func signIn(ctx context.Context, s *service.Session) error {
	for range 2 {
		var data struct {
			Redirect   bool
			Region     string
			User       struct{ ID string }
			AuthTicket struct{ Token string }
		}
		err := call(ctx, s, "/llu/auth/login", map[string]string{"email": s.Login["email"], "password": s.Login["password"]}, &data)
		switch _, known := hostOf(strings.ToLower(data.Region)); {
		case errors.Is(err, errSignedOut):
			return service.Stop("LibreLinkUp refused that email and password. Check them in the LibreLinkUp app, then enter them again.")
		case err != nil:
			return err
		case data.Redirect && !known:
			return service.Stop("The account is in a LibreLinkUp region that this Islet does not know. Look for a newer Islet.")
		case data.Redirect:
			s.Login["region"] = strings.ToLower(data.Region)
		case data.AuthTicket.Token != "":
			account := sha256.Sum256([]byte(data.User.ID))
			return s.Remember(ctx, map[string]string{"token": data.AuthTicket.Token, "account": hex.EncodeToString(account[:])})
		default:
			return s.Unreadable()
		}
	}
	return s.Unreadable()
}

// verdict is what any reply says of itself.
type verdict struct {
	Status int
	Error  struct{ Message string }
	Data   struct {
		MinimumVersion string
		Step           struct{ Type string }
		Data           struct{ Lockout int32 }
	}
}

// call tries once more if the service names a newer version that it wants to hear.
func call(ctx context.Context, s *service.Session, path string, body, into any) error {
	reply, v, err := send(ctx, s, path, body)
	if wanted := v.Data.MinimumVersion; v.Status == statusOutdated && versionNumber.MatchString(wanted) {
		if err := s.Remember(ctx, map[string]string{"version": wanted}); err != nil {
			return err
		}
		reply, v, err = send(ctx, s, path, body)
	}
	switch {
	case err != nil:
		return err
	case v.Status == statusOutdated:
		return service.Retry("LibreLinkUp has changed, and wants a newer app. Your password is not at fault. Look for a newer Islet.")
	case v.Status == statusLocked:
		return service.Wait(time.Duration(v.Data.Data.Lockout)*time.Second, "LibreLinkUp has locked the account for a while, after too many failed sign-ins.")
	case v.Status == statusRefused, reply.Status == http.StatusUnauthorized:
		return errSignedOut
	case v.Error.Message == "couldNotLoadPatient":
		return errNotFollowed
	case v.Status == statusPending && v.Data.Step.Type == "verifyEmail":
		return service.Stop("LibreLinkUp wants the email address confirmed. Do that in the LibreLinkUp app, then try again here.")
	case v.Status == statusPending && v.Data.Step.Type != "":
		return service.Stop("LibreLinkUp has new terms, which Islet will not accept for you. Sign in to the LibreLinkUp app and read them, then try again here.")
	case v.Status != 0 && reply.Status == http.StatusOK:
		return s.Unreadable()
	}
	return reply.Decode(&struct{ Data any }{into})
}

func send(ctx context.Context, s *service.Session, path string, body any) (reply service.Reply, v verdict, err error) {
	header := http.Header{"Product": {"llu.android"}, "Version": {cmp.Or(s.Login["version"], knownVersion)}, "Content-Type": {"application/json"}}
	if body == nil {
		header.Set("Authorization", "Bearer "+s.Login["token"])
		header.Set("Account-Id", s.Login["account"])
	}
	host, _ := hostOf(s.Login["region"])
	reply, err = s.Send(ctx, service.Call{URL: "https://" + host + path, Header: header, JSON: body})
	_ = json.Unmarshal(reply.Body, &v) // Where data is a list, the rest is still read.
	return reply, v, err
}
