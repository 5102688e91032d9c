package storetest

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"github.com/islet/islet/store/outbound"
)

// Detour keeps a store's calls on this machine. A call for any other host goes,
// with its Host header, to a server that runs the handler. With no handler it fails the test.
func Detour(tb testing.TB, outside http.Handler) func(http.RoundTripper) http.RoundTripper {
	tb.Helper()
	var server *httptest.Server
	if outside != nil {
		server = httptest.NewServer(outside)
		tb.Cleanup(server.Close)
	}
	return func(guarded http.RoundTripper) http.RoundTripper { return detour{tb, guarded, server} }
}

type detour struct {
	tb      testing.TB
	guarded http.RoundTripper
	server  *httptest.Server
}

func (d detour) RoundTrip(request *http.Request) (*http.Response, error) {
	host := request.URL.Hostname()
	if address, _ := netip.ParseAddr(host); address.IsLoopback() || host == "localhost" {
		return d.guarded.RoundTrip(request)
	}
	if d.server == nil {
		d.tb.Errorf("the test tried to reach %s", host)
		return nil, errors.New("tests reach no other machine")
	}
	request = request.Clone(request.Context())
	request.Host, request.URL.Scheme, request.URL.Host = request.URL.Host, "http", d.server.Listener.Addr().String()
	return outbound.Bounded(d.server.Client().Transport).RoundTrip(request)
}
