//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
)

// visitor is one browser or phone, with connections of its own.
type visitor struct {
	site   string
	client *http.Client
}

func newVisitor(site string) visitor {
	jar, _ := cookiejar.New(nil) // It never fails.
	return visitor{site, &http.Client{Jar: jar, Transport: &http.Transport{MaxIdleConnsPerHost: 6}}}
}

// reply is where a request led, after any redirects.
type reply struct {
	address *url.URL
	body    []byte
}

// open gives a body that is still to be read. Any status but 200 is an error.
func (v visitor) open(ctx context.Context, method, path, body string, header http.Header) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, v.site+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if header != nil {
		request.Header = header
	}
	response, err := v.client.Do(request)
	if err == nil && response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	return response, err
}

func (v visitor) do(ctx context.Context, method, path, body string, header http.Header) (reply, error) {
	response, err := v.open(ctx, method, path, body, header)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return reply{response.Request.URL, text}, err
}

func (v visitor) get(ctx context.Context, path string) (reply, error) {
	return v.do(ctx, http.MethodGet, path, "", nil)
}

func (v visitor) post(ctx context.Context, path string, form url.Values) (reply, error) {
	return v.do(ctx, http.MethodPost, path, form.Encode(), http.Header{"Content-Type": {"application/x-www-form-urlencoded"}})
}
