package main

import (
	"crypto/sha1"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/agents/agentstest"
	"github.com/islet/islet/store/storetest"
)

// installation is a database with one person in it, and the shell for its processes.
type installation struct {
	shell
	url string
	sql storetest.SQL
}

func newInstallation(t *testing.T, model *agentstest.Server) installation {
	t.Helper()
	i := installation{url: storetest.URL(t)}
	i.shell, i.sql = shell{t, []string{"DATABASE_URL=" + i.url, "ISLET_DATA_DIR=" + t.TempDir()}}, storetest.Connect(t, i.url)
	if model != nil {
		i.env = append(i.env, "ISLET_MODEL=scripted", "ISLET_MODEL_URL="+model.Settings().URL)
	}
	i.output("", "import", i.file(steadyDay("time,gl", "144")), "--person", "Child")
	return i
}

// visitor is a browser. Its cookies hold for every port, as they would for replicas behind one name.
type visitor struct {
	t      *testing.T
	client *http.Client
	site   string
}

// signUp follows the set-up link that a server printed.
func signUp(t *testing.T, link string) visitor {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	site, token, _ := strings.Cut(link, "/setup?token=")
	v := visitor{t, &http.Client{Jar: jar, Timeout: time.Minute}, site}
	v.post("/setup", "token", token, "username", "parent", "password", "a long enough password")
	return v
}

func (v visitor) at(site string) visitor {
	v.site = site
	return v
}

// seen is a page's body, and the path that it was found at.
type seen struct{ path, body string }

func (v visitor) read(response *http.Response, err error) seen {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		v.t.Fatalf("%s gave %d, %v: %.2000s", response.Request.URL.Path, response.StatusCode, err, body)
	}
	return seen{response.Request.URL.Path, string(body)}
}

func (v visitor) get(path string) seen {
	v.t.Helper()
	return v.read(v.client.Get(v.site + path))
}

func (v visitor) post(path string, fields ...string) seen {
	v.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return v.read(v.client.PostForm(v.site+path, form))
}

func (v visitor) sees(page seen, want string) {
	v.t.Helper()
	if !strings.Contains(page.body, want) {
		v.t.Fatalf("%s lacks %q:\n%.4000s", page.path, want, page.body)
	}
}

func (s seen) run() string { return regexp.MustCompile(`/runs/[0-9a-f-]{36}`).FindString(s.body) }

// phone uploads a reading and a meal for a minute of 1 April 2026, and reports whether both were acknowledged.
func (s shell) phone() func(site string, minute int) bool {
	secret := fmt.Sprintf("%x", sha1.Sum([]byte(strings.TrimSpace(s.output("", "token", "create", "--scope", "upload")))))
	return func(site string, minute int) bool {
		at := time.Date(2026, 4, 1, 0, minute, 0, 0, time.UTC).UnixMilli()
		for collection, body := range map[string]string{"entries": `{"sgv":187,"date":%d}`, "treatments": `{"carbs":1,"notes":"zebra cake","date":%d}`} {
			request, _ := http.NewRequest(http.MethodPost, site+"/nightscout/api/v1/"+collection, strings.NewReader(fmt.Sprintf(body, at)))
			request.Header.Set("Api-Secret", secret)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				return false
			}
			if response.Body.Close(); response.StatusCode != http.StatusOK {
				return false
			}
		}
		return true
	}
}

func kill(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
