package connectorstest

import (
	"fmt"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/islet/islet/store/record"
)

// grant voids a refresh token as it is used. Its refusals echo what was sent.
func (s *State) grant(w http.ResponseWriter, r *http.Request) {
	s.Logins++
	byCode := r.PostFormValue("code") == Code && r.PostFormValue("redirect_uri") != ""
	switch {
	case r.PostFormValue("client_id") != ClientID || r.PostFormValue("client_secret") != ClientSecret:
		Reply(w, http.StatusUnauthorized, Document{"error": "invalid_client", "error_description": r.PostForm.Encode()})
	case s.Revoked, !byCode && (s.refresh == "" || r.PostFormValue("refresh_token") != s.refresh):
		Reply(w, http.StatusBadRequest, Document{"error": "invalid_grant", "error_description": r.PostForm.Encode()})
	default:
		s.refresh = s.issue(0)
		Reply(w, http.StatusOK, Document{"access_token": s.issue(time.Hour), "expires_in": 3600, "token_type": "Bearer", "refresh_token": s.refresh})
	}
}

func (s *State) withBearer(w http.ResponseWriter, r *http.Request, next http.HandlerFunc) {
	if !s.accepts(r.Header.Get("Authorization")) {
		http.Error(w, "Authorization was not valid", http.StatusUnauthorized)
		return
	}
	next(w, r)
}

func (s *State) dexcom(w http.ResponseWriter, r *http.Request) {
	const layout = "2006-01-02T15:04:05"
	list, from, to := path.Base(r.URL.Path), timeIn(r, "startDate", layout), timeIn(r, "endDate", layout)
	records := []Document{}
	switch {
	case list == "dataRange":
		held := Document{}
		if len(s.Readings) > 0 {
			held["egvs"] = Document{"start": Document{"systemTime": s.Readings[0].At}}
		}
		Reply(w, http.StatusOK, held)
		return
	case from.IsZero(), to.Sub(from) > 30*24*time.Hour:
		Reply(w, http.StatusBadRequest, Document{})
		return
	case list == "egvs":
		records = documents(s.Readings.In(s.between(from, to)), func(r record.Reading) Document {
			return Document{"systemTime": r.At.Format("2006-01-02T15:04Z"), "value": r.Value, "status": nil, "unit": "mg/dL", "displayDevice": "iOS"}
		})
	case list == "events":
		records = documents(s.Events.In(s.between(from, to)).Of(record.Meal), func(e record.Event) Document {
			return Document{"recordId": e.At, "systemTime": e.At.Format(layout), "eventType": "carbs", "value": fmt.Sprint(e.Amount.Value), "eventStatus": "created"}
		})
	}
	Reply(w, http.StatusOK, Document{"records": append(records, s.Documents[list]...)})
}

// activities are a wearable's sleeps or workouts that pass a test and are over.
func (s *State) activities(r *http.Request, keep func(record.Event) bool) record.Events {
	kind := map[string]record.Kind{"sleep": record.Sleep, "workout": record.Exercise}[path.Base(r.URL.Path)]
	return s.Events.Of(kind).Where(func(e record.Event) bool { return e.Window().To.Before(s.Now) && keep(e) })
}

// wakeful is the time in bed that a wearable does not count as sleep.
func wakeful(e record.Event) time.Duration {
	if e.Kind == record.Sleep {
		return 40 * time.Minute
	}
	return 0
}

func page(w http.ResponseWriter, key string, all []Document, token string, size int) {
	start, _ := strconv.Atoi(token)
	end := min(start+size, len(all))
	body := Document{key: all[start:end], "next_token": nil}
	if end < len(all) {
		body["next_token"] = strconv.Itoa(end)
	}
	Reply(w, http.StatusOK, body)
}

func (s *State) oura(w http.ResponseWriter, r *http.Request) {
	zone := time.FixedZone("", -8*60*60)
	days := record.Window{From: timeIn(r, "start_date", time.DateOnly), To: timeIn(r, "end_date", time.DateOnly)}
	found := s.activities(r, func(e record.Event) bool { return days.Contains(record.DateOf(e.Window().To.In(zone)).Time()) })
	page(w, "data", append(documents(found, func(e record.Event) Document {
		start, end := e.At.Add(-wakeful(e)).In(zone), e.Window().To.In(zone)
		return Document{"type": "long_sleep", "bedtime_start": start, "bedtime_end": end, "total_sleep_duration": e.Duration.Seconds(),
			"start_datetime": start, "end_datetime": end, "activity": "running"}
	}), s.Documents[path.Base(r.URL.Path)]...), r.FormValue("next_token"), 10)
}

func (s *State) whoop(w http.ResponseWriter, r *http.Request) {
	limit, err := strconv.Atoi(r.FormValue("limit"))
	if err != nil || limit > 25 {
		http.Error(w, "limit", http.StatusBadRequest)
		return
	}
	window := record.Window{From: timeIn(r, "start", isoLayout), To: timeIn(r, "end", isoLayout)}
	page(w, "records", reversed(documents(s.activities(r, func(e record.Event) bool { return window.Contains(e.At) }), func(e record.Event) Document {
		quarter := e.Duration.Milliseconds() / 4
		return Document{"start": e.At.Add(-wakeful(e)), "end": e.Window().To, "sport_name": "running", "score": Document{"stage_summary": Document{
			"total_light_sleep_time_milli": 2 * quarter, "total_slow_wave_sleep_time_milli": quarter, "total_rem_sleep_time_milli": quarter,
		}}}
	})), r.FormValue("nextToken"), limit)
}
