package connectorstest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/record"
)

func (s *State) share(w http.ResponseWriter, r *http.Request) {
	const account = "1e913fce-5a34-4d27-a991-b6cb3a3bd3d8"
	body, step := fields(r), path.Base(r.URL.Path)
	fail := func(code string) {
		Reply(w, http.StatusInternalServerError, Document{"Code": code, "Message": fmt.Sprint("Failed for ", body, r.URL)})
	}
	if step == "ReadPublisherLatestGlucoseValues" {
		if !s.accepts(r.FormValue("sessionId")) {
			fail("SessionNotValid")
			return
		}
		readings := s.Readings.In(record.Around(s.Now, 24*time.Hour, 0))
		Reply(w, http.StatusOK, append(reversed(documents(readings, func(r record.Reading) Document {
			return Document{"WT": fmt.Sprintf("Date(%d)", r.At.UnixMilli()), "DT": fmt.Sprintf("Date(%d-0500)", r.At.UnixMilli()), "Value": r.Value, "Trend": "Flat"}
		})), s.Documents["share"]...))
		return
	}
	s.Logins++
	switch {
	case strings.HasPrefix(body["applicationId"], "d8665ade") != (r.Host == "share.dexcom.jp"):
		fail("ApplicationNotAuthenticated")
	case body["password"] != s.Password, r.Host != s.ShareHost:
		fail("AccountPasswordInvalid")
	case step == "AuthenticatePublisherAccount" && body["accountName"] == Email:
		Reply(w, http.StatusOK, account)
	case step == "LoginPublisherAccountById" && body["accountId"] == account:
		Reply(w, http.StatusOK, s.issue(24*time.Hour))
	default:
		Reply(w, http.StatusOK, "00000000-0000-0000-0000-000000000000")
	}
}

func (s *State) libre(w http.ResponseWriter, r *http.Request) {
	const follower = "follower-id"
	ok := func(data any) { Reply(w, http.StatusOK, Document{"status": 0, "data": data}) }
	isLogin := r.URL.Path == "/llu/auth/login"
	if isLogin {
		s.Logins++
	}
	switch {
	case isLogin && fields(r)["password"] != s.Password:
		Reply(w, http.StatusOK, Document{"status": 2, "error": Document{"message": "notAuthenticated"}})
	case r.Host != "api-eu2.libreview.io":
		ok(Document{"redirect": true, "region": "eu2"})
	case isLogin:
		ok(Document{"user": Document{"id": follower}, "authTicket": Document{"token": s.issue(180 * 24 * time.Hour)}})
	case r.Header.Get("Version") < s.MinimumVersion:
		Reply(w, http.StatusForbidden, Document{"status": 920, "data": Document{"minimumVersion": s.MinimumVersion}})
	case !s.accepts(r.Header.Get("Authorization")):
		Reply(w, http.StatusUnauthorized, Document{"message": "invalid or expired jwt"})
	case r.Header.Get("Account-Id") != fmt.Sprintf("%x", sha256.Sum256([]byte(follower))) || r.Header.Get("Product") == "":
		Reply(w, http.StatusBadRequest, Document{"message": "RequiredHeaderMissing"})
	case r.URL.Path == "/llu/connections":
		ok(documents(s.Followed, func(name string) Document {
			return Document{"patientId": "id-" + name, "firstName": name, "lastName": "Example"}
		}))
	case !slices.Contains(s.Followed, strings.TrimPrefix(path.Base(path.Dir(r.URL.Path)), "id-")):
		Reply(w, http.StatusOK, Document{"status": 4, "error": Document{"message": "couldNotLoadPatient"}})
	default:
		ok(s.libreGraph(strings.Contains(r.URL.Path, "id-Child")))
	}
}

// libreGraph has the readings on five-minute marks, and the latest whatever its time. Only Child's are the world's own.
func (s *State) libreGraph(own bool) Document {
	const layout = "1/2/2006 3:04:05 PM"
	point := func(r record.Reading) Document {
		if !own {
			r.Value *= 2
		}
		return Document{"FactoryTimestamp": r.At.Format(layout), "Timestamp": r.At.Add(time.Hour).Format(layout),
			"ValueInMgPerDl": r.Value, "Value": r.Value.In(record.Mmol), "GlucoseUnits": 0}
	}
	readings, connection := s.Readings.In(record.Around(s.Now, 12*time.Hour, 0)), Document{}
	if len(readings) > 0 {
		connection["glucoseMeasurement"], readings = point(readings[len(readings)-1]), slices.Clone(readings[:len(readings)-1])
	}
	readings = slices.DeleteFunc(readings, func(r record.Reading) bool { return r.At.Unix()%300 != 0 })
	return Document{"connection": connection, "graphData": documents(readings, point)}
}

func (s *State) tidepool(w http.ResponseWriter, r *http.Request) {
	const header, user = "X-Tidepool-Session-Token", "0a1b2c3d4e"
	if r.URL.Path == "/auth/login" {
		s.Logins++
		if email, password, _ := r.BasicAuth(); email != Email || password != s.Password || r.Method != http.MethodPost {
			Reply(w, http.StatusUnauthorized, Document{"code": 401, "reason": "No user matched the given details"})
			return
		}
		w.Header().Set(header, s.issue(time.Hour))
		Reply(w, http.StatusOK, Document{"userid": user})
		return
	}
	if !s.accepts(r.Header.Get(header)) || path.Base(r.URL.Path) != user {
		Reply(w, http.StatusForbidden, Document{"status": 403, "code": "data_cant_view"})
		return
	}
	window := s.between(timeIn(r, "startDate", isoLayout), timeIn(r, "endDate", isoLayout))
	readings := s.Readings.In(window)
	if r.FormValue("latest") == "true" {
		readings = readings[max(len(readings)-1, 0):]
	}
	Reply(w, http.StatusOK, append(reversed(documents(readings, func(r record.Reading) Document {
		return Document{"type": "cbg", "time": r.At, "units": "mmol/L", "value": float64(r.Value) / 18.01559, "deviceId": "sensor", "uploadId": "u"}
	})), documents(s.Events.In(window).Of(record.Meal), func(e record.Event) Document {
		return Document{"type": "food", "time": e.At, "nutrition": Document{"carbohydrate": Document{"net": e.Amount.Value}}}
	})...))
}
