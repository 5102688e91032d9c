package web_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/storetest"
	"github.com/islet/islet/web"
)

const password = "a long enough password"

// now is late on the last day of export.
var now = time.Date(2026, 3, 14, 22, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is the whole application, and one visitor's browser without scripts.
type site struct {
	*httptest.Server
	t      *testing.T
	store  *store.Store
	agents *agents.Orchestrator
	client *http.Client
}

func newSite(t *testing.T, demo bool) *site {
	t.Helper()
	return siteOn(t, storetest.New(t), demo)
}

func siteOn(t *testing.T, database *store.Store, demo bool) *site {
	t.Helper()
	s := &site{t: t, store: database}
	s.agents = agents.New(s.store, agents.Config{Now: func() time.Time { return now }})
	pages := web.New(web.Config{Store: s.store, Agents: s.agents, Demo: demo, Hosts: []string{"islet.home"}})
	s.Server = httptest.NewServer(pages)
	t.Cleanup(func() {
		pages.Close()
		s.Close()
		ended, cancel := context.WithCancel(context.Background())
		cancel()
		s.agents.Shutdown(ended)
	})
	return s.stranger()
}

// stranger is another browser on the same site.
func (s *site) stranger() *site {
	other := *s
	other.client = &http.Client{Jar: must(cookiejar.New(nil))}
	return &other
}

// signedUp is a site whose first account has just been made.
func signedUp(t *testing.T, unit string) *site {
	t.Helper()
	return newSite(t, false).signUp(unit)
}

func (s *site) signUp(unit string) *site {
	s.t.Helper()
	s.post("/setup", "token", must(s.store.NewSetupToken(s.t.Context())), "username", "parent", "password", password,
		"name", "Child", "zone", "UTC", "unit", unit).has("Your account is ready")
	return s
}

// page is a reply, after any redirects.
type page struct {
	t      *testing.T
	status int
	header http.Header
	path   string
	body   string
}

func (s *site) do(method, path string, body io.Reader, headers ...string) page {
	s.t.Helper()
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.URL+path, body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := s.client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	return page{s.t, response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(must(io.ReadAll(response.Body)))}
}

func (s *site) get(path string) page {
	s.t.Helper()
	return s.do(http.MethodGet, path, nil)
}

func (s *site) post(path string, fields ...string) page {
	s.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return s.do(http.MethodPost, path, strings.NewReader(form.Encode()), "Content-Type", "application/x-www-form-urlencoded")
}

func (s *site) upload(content string, fields ...string) page {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(io.WriteString(must(form.CreateFormFile("files", "<b>export.csv")), content))
	for i := 0; i < len(fields); i += 2 {
		must(0, form.WriteField(fields[i], fields[i+1]))
	}
	must(0, form.Close())
	return s.do(http.MethodPost, "/sources", &body, "Content-Type", form.FormDataContentType())
}

// settled follows a conversation's run to its end, and loads the page again.
func (s *site) settled(p page) page {
	s.t.Helper()
	if stream := regexp.MustCompile(`sse-connect="([^"]+)"`).FindStringSubmatch(p.body); stream != nil {
		s.get(stream[1]).contains("event: done")
		return s.get(p.path)
	}
	return p
}

func (s *site) ask(question string) page {
	s.t.Helper()
	return s.settled(s.post("/chat", "question", question))
}

// text is what a reader sees.
func (p page) text() string {
	var text strings.Builder
	for node := range must(html.Parse(strings.NewReader(p.body))).Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data + " ")
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func (p page) has(texts ...string) page {
	p.t.Helper()
	for _, text := range texts {
		if !strings.Contains(p.text(), text) {
			p.t.Fatalf("%s (%d) lacks %q:\n%.3000s", p.path, p.status, text, p.text())
		}
	}
	return p
}

func (p page) lacks(markup string) page {
	p.t.Helper()
	if strings.Contains(p.body, markup) {
		p.t.Fatalf("%s holds %q", p.path, markup)
	}
	return p
}

func (p page) contains(markup string) page {
	p.t.Helper()
	if !strings.Contains(p.body, markup) {
		p.t.Fatalf("%s (%d) does not hold %q", p.path, p.status, markup)
	}
	return p
}

func (p page) is(status int) page {
	p.t.Helper()
	if p.status != status {
		p.t.Fatalf("%s gave %d, want %d:\n%.1000s", p.path, p.status, status, p.text())
	}
	return p
}

// address finds the first link or form action that matches a pattern.
func (p page) address(pattern string) string {
	p.t.Helper()
	match := regexp.MustCompile(`(?:href|action)="(` + pattern + `)["#]`).FindStringSubmatch(p.body)
	if match == nil {
		p.t.Fatalf("%s has no address like %s", p.path, pattern)
	}
	return html.UnescapeString(match[1])
}

// export is a Clarity file of 12 to 14 March 2026, steady at 144 mg/dL but for
// two highs: one at 15:00 on the 13th with nothing logged, and one at 19:30 on
// the 14th after a dinner whose bolus came 52 minutes later.
func export() string {
	var csv strings.Builder
	csv.WriteString("Index,Timestamp (YYYY-MM-DDThh:mm:ss),Event Type,Event Subtype,Patient Info,Device Info,Source Device ID," +
		"Glucose Value (mg/dL),Insulin Value (u),Carb Value (grams),Duration (hh:mm:ss),Glucose Rate of Change (mg/dL/min),Transmitter Time (Long Integer)\n")
	const layout = "2006-01-02T15:04:05"
	start := time.Date(2026, 3, 12, 0, 0, 0, 0, time.UTC)
	for at := start; at.Before(now); at = at.Add(5 * time.Minute) {
		value := 144.0
		for _, peak := range []time.Duration{39 * time.Hour, 67*time.Hour + 30*time.Minute} {
			value += 120 * max(0, 1-math.Abs((at.Sub(start)-peak).Minutes())/90)
		}
		fmt.Fprintf(&csv, "1,%s,EGV,,,,G6,%.0f,,,,,%.0f\n", at.Format(layout), value, at.Sub(start).Seconds()+300)
	}
	for _, hours := range []int{7, 12, 18, 31, 44, 55, 60, 66} {
		meal, delay := start.Add(time.Duration(hours)*time.Hour), time.Duration(0)
		if hours == 66 {
			delay = 52 * time.Minute
		}
		fmt.Fprintf(&csv, "1,%s,Carbs,,,,G6,,,60,,,\n1,%s,Insulin,Fast-Acting,,,G6,,6,,,,\n", meal.Format(layout), meal.Add(delay).Format(layout))
	}
	return csv.String()
}
