// Package outbound is the HTTP client for everything that a person can point
// at an address of their choosing. It reaches the public internet and the
// private networks that the administrator has allowed, and nothing else.
package outbound

import (
	"cmp"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"
)

// The bounds on one request, its redirects and the reading of its reply included.
const (
	LongestWait   = 45 * time.Second
	LargestReply  = 32 << 20
	mostRedirects = 5
)

// NewClient checks each address as it is dialled, which no DNS answer or
// redirect can get round. It uses no proxy, which would dial out of its sight.
// Its errors hold the URL, and so perhaps a secret: show or log only Explain's words.
func NewClient(allowed []netip.Prefix) *http.Client {
	dialer := &net.Dialer{Timeout: 15 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		return checkAddress(address, allowed)
	}}
	return &http.Client{
		Timeout:       LongestWait,
		CheckRedirect: checkRedirect,
		Transport: Bounded(&http.Transport{
			DialContext: dialer.DialContext, ForceAttemptHTTP2: true,
			IdleConnTimeout: 10 * time.Second, MaxResponseHeaderBytes: 64 << 10,
		}),
	}
}

// checkRedirect lets what was meant for one host reach no other.
func checkRedirect(next *http.Request, via []*http.Request) error {
	first, last := via[0], via[len(via)-1]
	next.Header.Del("Referer")
	switch {
	case len(via) > mostRedirects:
		return refusal("The address redirects too many times. Check it in a browser.")
	case last.URL.Scheme == "https" && next.URL.Scheme != "https":
		return refusal("The address redirects from https to http, which is not private. Check the server's settings.")
	case sameSite(first.URL, next.URL) && next.Method == first.Method:
		return nil
	case first.Method != http.MethodGet:
		return refusal("The address redirects elsewhere, and Islet does not send a message on. Enter the address that it leads to.")
	}
	next.Header = http.Header{"Accept": first.Header["Accept"], "User-Agent": {userAgent}}
	return nil
}

// sameSite holds for one host and port, and for the step from http to https on the usual ports.
func sameSite(from, to *url.URL) bool {
	return strings.EqualFold(from.Hostname(), to.Hostname()) && from.Port() == to.Port()
}

const userAgent = "Islet"

// Bounded names the caller, and cuts off a reply that unpacks to more than LargestReply.
func Bounded(next http.RoundTripper) http.RoundTripper { return bounded{next} }

type bounded struct{ next http.RoundTripper }

func (b bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", cmp.Or(request.UserAgent(), userAgent))
	response, err := b.next.RoundTrip(request)
	if err == nil {
		response.Body = &boundedBody{response.Body, LargestReply}
	}
	return response, err
}

type boundedBody struct {
	io.ReadCloser
	left int
}

func (b *boundedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if b.left -= n; b.left < 0 {
		return 0, ErrTooLarge
	}
	return n, err
}
