package outbound_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/islet/islet/store/outbound"
)

var thisMachine = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func serve(t *testing.T, h http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

// untouched is a server that fails the test if anything connects to it.
func untouched(t *testing.T, host string) string {
	t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		t.Skipf("this machine has no %s: %v", host, err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{ConnState: func(net.Conn, http.ConnState) { t.Error("a connection was opened") }}}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

func send(t *testing.T, allowed []netip.Prefix, method, address string) (string, error) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Api-Secret", "hush")
	request.Header.Set("Authorization", "Bearer hush")
	response, err := outbound.NewClient(allowed).Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func redirectTo(to string, status int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, status) }
}

func TestPrivateAddressIsRefusedBeforeConnecting(t *testing.T) {
	direct := untouched(t, "127.0.0.1")
	for _, address := range []string{direct, strings.Replace(direct, "127.0.0.1", "localhost", 1)} {
		_, err := send(t, nil, http.MethodGet, address+"/?token=hush")
		if words := outbound.Explain(err); !strings.Contains(words, "administrator can allow") || strings.Contains(words, "hush") {
			t.Errorf("%s: %s", address, words)
		}
	}
	_, err := send(t, thisMachine, http.MethodGet, serve(t, redirectTo(untouched(t, "127.0.0.2"), http.StatusFound)))
	if words := outbound.Explain(err); !strings.Contains(words, "127.0.0.2, on a private network") {
		t.Errorf("by a redirect: %s", words)
	}
}

func TestCredentialsStayWithTheirHost(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header) }
	elsewhere := serve(t, echo)
	routes := http.NewServeMux()
	routes.HandleFunc("/echo", echo)
	routes.Handle("/here", redirectTo("/echo", http.StatusFound))
	routes.Handle("/away", redirectTo(elsewhere, http.StatusTemporaryRedirect))
	routes.Handle("/loop", redirectTo("/loop", http.StatusFound))
	site := serve(t, routes.ServeHTTP)

	if got, err := send(t, thisMachine, http.MethodGet, site+"/here"); err != nil || strings.Count(got, "hush") != 2 {
		t.Errorf("the same host got %s, %v", got, err)
	}
	if got, err := send(t, thisMachine, http.MethodGet, site+"/away?token=hush"); err != nil || strings.Contains(got, "hush") {
		t.Errorf("another host got %s, %v", got, err)
	}
	for _, tc := range []struct{ method, path, want string }{
		{http.MethodPost, "/away", "does not send a message on"},
		{http.MethodPost, "/here", "does not send a message on"},
		{http.MethodGet, "/loop", "too many times"},
	} {
		if _, err := send(t, thisMachine, tc.method, site+tc.path); !strings.Contains(outbound.Explain(err), tc.want) {
			t.Errorf("%s %s: %v", tc.method, tc.path, err)
		}
	}
}

func TestReplyIsBoundedAfterUnpacking(t *testing.T) {
	const limit = 32 << 20
	for size, want := range map[int]error{limit: nil, limit + 1: outbound.ErrTooLarge} {
		site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			_, _ = packed.Write(make([]byte, size))
			_ = packed.Close()
		})
		if body, err := send(t, thisMachine, http.MethodGet, site); !errors.Is(err, want) || err == nil && len(body) != size {
			t.Errorf("a reply of %d bytes gave %d, and %v", size, len(body), err)
		}
	}
}

func TestTypedAddresses(t *testing.T) {
	for typed, want := range map[string]string{
		" My.Example.org/ns#top ": "https://my.example.org/ns",
		"HTTP://192.168.1.5:1337": "http://192.168.1.5:1337",
		"nas:1337":                "https://nas:1337",
		"":                        "", "file:///etc/passwd": "", "https:/example.org": "", "a b.org": "", "example.org:99999": "",
	} {
		got, err := outbound.ParseURL(typed)
		if (err != nil) != (want == "") || (err == nil && got.String() != want) {
			t.Errorf("%q gave %v, %v; want %q", typed, got, err, want)
		}
	}
}

func TestTypedNetworks(t *testing.T) {
	for typed, want := range map[string]string{
		"192.168.1.7/24,\r\n10.0.0.5 ::1 10.0.0.5": "[192.168.1.0/24 10.0.0.5/32 ::1/128]",
		"":                "[]",
		"nas.local":       "is not an address",
		"0.0.0.0/0":       "not a private network",
		"169.254.169.254": "not a private network",
		"100.100.100.200": "not a private network",
	} {
		if got := fmt.Sprint(outbound.ParseNetworks(typed)); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", typed, got, want)
		}
	}
}
