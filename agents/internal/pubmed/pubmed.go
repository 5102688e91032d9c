// Package pubmed keeps the library of citations fresh from NCBI's E-utilities. It asks for
// every topic alike, so PubMed cannot tell which of them bear on anyone.
package pubmed

import (
	"cmp"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/outbound"
)

// Pace keeps under NCBI's limit of three requests a second.
const Pace = 370 * time.Millisecond

const (
	api = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
	// scope is added to every topic's words.
	scope = `"type 1 diabetes"[tiab] AND humans[mh] AND english[la] NOT "retracted publication"[pt]`

	candidates = 12
	usualRest  = 30 * time.Minute
)

// failure is in Islet's own words, since PubMed's can echo this server's address.
type failure struct {
	words string
	rest  time.Duration
}

func (f failure) Error() string { return f.words }

var errUnreadable = failure{words: "PubMed sent a reply that Islet cannot read."}

// Refresh fetches the topics that are due, one request each pace. A failure of
// PubMed's is kept for the Settings page, and leaves the earlier citations in place.
func Refresh(ctx context.Context, s *store.Store, pace time.Duration) error {
	due, err := s.TakeLiteratureTurn(ctx)
	if err != nil || len(due) == 0 {
		return err
	}
	err = fetch(ctx, s, due, rate.NewLimiter(rate.Every(pace), 1))
	if failed, ok := errors.AsType[failure](err); ok {
		return s.EndLiteratureTurn(ctx, failed.words, max(failed.rest, usualRest))
	}
	return errors.Join(err, s.EndLiteratureTurn(ctx, "", pace))
}

// fetch goes on past a topic whose reply is unreadable, which must not starve the rest.
func fetch(ctx context.Context, s *store.Store, due []casefile.ResearchTopic, limiter *rate.Limiter) (passed error) {
	guarded, err := s.Outbound(ctx)
	if err != nil {
		return err
	}
	c := client{guarded, limiter}
	for _, topic := range due {
		citations, err := c.cite(ctx, topic)
		if err == nil {
			err = s.SetCitations(ctx, topic, citations)
		}
		if errors.Is(err, errUnreadable) {
			passed = err
		} else if err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return passed
}

type client struct {
	http    *http.Client
	limiter *rate.Limiter
}

func (c client) cite(ctx context.Context, topic casefile.ResearchTopic) ([]casefile.Citation, error) {
	var search struct {
		Result struct {
			IDs   []string `json:"idlist"`
			Error string   `json:"ERROR"`
		} `json:"esearchresult"`
	}
	err := c.get(ctx, "esearch", json.Unmarshal, &search, url.Values{
		"term": {"(" + topic.Search() + ") AND " + scope}, "retmode": {"json"}, "retmax": {strconv.Itoa(candidates)}, "sort": {"relevance"},
	})
	ids := search.Result.IDs
	switch {
	case err != nil:
		return nil, err
	case ids == nil, search.Result.Error != "":
		return nil, errUnreadable
	case len(ids) == 0:
		return nil, nil
	}
	ids = ids[:min(len(ids), candidates)]
	var set articleSet
	if err := c.get(ctx, "efetch", xml.Unmarshal, &set, url.Values{"id": {strings.Join(ids, ",")}, "retmode": {"xml"}}); err != nil {
		return nil, err
	}
	return set.best(topic, ids), nil
}

func (c client) get(ctx context.Context, utility string, decode func([]byte, any) error, into any, query url.Values) error {
	if err := c.limiter.Wait(ctx); err != nil {
		return err
	}
	query.Set("db", "pubmed")
	query.Set("tool", "islet")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, api+utility+".fcgi?"+query.Encode(), nil)
	if err != nil {
		return err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return failure{words: "PubMed could not be reached. Check that this machine is online."}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return failure{words: outbound.Explain(err)}
	case response.StatusCode == http.StatusTooManyRequests:
		seconds, _ := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 18) // With none it rests as usual, and never for over 36 hours.
		return failure{"PubMed has had too many requests from this network.", time.Duration(seconds) * time.Second}
	case response.StatusCode != http.StatusOK:
		return failure{words: fmt.Sprintf("PubMed turned the request down (HTTP %d).", response.StatusCode)}
	case decode(body, into) != nil:
		return errUnreadable
	}
	return nil
}
