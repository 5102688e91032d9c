package nightscout

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/islet/islet/store/ingest/connectors/internal/service"
	"github.com/islet/islet/store/record"
)

// collection is one of the site's lists. Every query filters on its time field,
// without which the site silently shows only the last four days.
type collection struct {
	path, field string
	pageSize    int
}

var (
	entries    = collection{"entries.json", "date", 3000}
	treatments = collection{"treatments.json", "created_at", 1000}
	statuses   = collection{"devicestatus.json", "created_at", 500}
	profiles   = collection{"profiles.json", "startDate", 200}
)

const largestPage = 64_000

func (c collection) filter(query url.Values, operator string, t time.Time) url.Values {
	bound := t.UTC().Format("2006-01-02T15:04:05.000Z")
	if c == entries {
		bound = strconv.FormatInt(t.UnixMilli(), 10)
	}
	query.Set("find["+c.field+"]["+operator+"]", bound)
	return query
}

// before gives the newest records that are older than a time.
func (c collection) before(ctx context.Context, s *service.Session, t time.Time, count int, query url.Values) ([]json.RawMessage, error) {
	return c.get(ctx, s, count, c.filter(query, "$lt", t))
}

func (c collection) all(ctx context.Context, s *service.Session, w record.Window) (all []json.RawMessage, err error) {
	err = c.each(ctx, s, w, func(page []json.RawMessage) error {
		all = append(all, page...)
		return nil
	})
	return all, err
}

// each hands over every record in a window once. The site has no cursor, so a page
// ends with the oldest time on the one before, and repeats the records that share it.
func (c collection) each(ctx context.Context, s *service.Session, w record.Window, take func([]json.RawMessage) error) error {
	seen := map[[sha256.Size]byte]bool{}
	for count, upTo := c.pageSize, w.To; count <= largestPage; {
		page, err := c.get(ctx, s, count, c.filter(c.filter(url.Values{}, "$gte", w.From), "$lte", upTo))
		if err != nil {
			return err
		}
		var fresh []json.RawMessage
		for _, raw := range page {
			if key := sha256.Sum256(raw); !seen[key] {
				seen[key], fresh = true, append(fresh, raw)
			}
		}
		if err := take(fresh); err != nil || len(page) < count {
			return err
		}
		if oldest, known := c.filedUnder(page[len(page)-1]); known && oldest.Before(upTo) {
			upTo = oldest
		} else {
			count *= 2
		}
	}
	return s.Unreadable()
}

// filedUnder is no earlier than where the site sorts a record. It sorts times as
// text, and one with an offset may be stored as written or in UTC.
func (c collection) filedUnder(raw json.RawMessage) (time.Time, bool) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(raw, &fields) != nil {
		return time.Time{}, false
	}
	if milliseconds, err := strconv.ParseFloat(string(fields[c.field]), 64); err == nil {
		return time.UnixMilli(int64(math.Ceil(milliseconds))), true
	}
	var at time.Time
	if json.Unmarshal(fields[c.field], &at) != nil || at.IsZero() {
		return at, false
	}
	_, offset := at.Zone()
	// As text, a time with no fraction sorts after the rest of its second.
	return at.Truncate(time.Second).Add(time.Duration(max(offset, 0)+1) * time.Second), true
}

func (c collection) get(ctx context.Context, s *service.Session, count int, query url.Values) (page []json.RawMessage, err error) {
	query.Set("count", strconv.Itoa(count))
	header, secret := http.Header{}, s.Login["secret"]
	if secret != "" {
		digest := sha1.Sum([]byte(secret)) // The protocol's choice, for tokens and secrets alike.
		header.Set("Api-Secret", hex.EncodeToString(digest[:]))
	}
	reply, err := s.Send(ctx, service.Call{URL: s.Login["url"] + "/api/v1/" + c.path, Query: query, Header: header})
	switch {
	case err != nil:
		return nil, err
	case reply.Status == http.StatusUnauthorized && secret == "":
		return nil, service.Stop("This site is not public. Enter an access token with the role “readable”.")
	case reply.Status == http.StatusUnauthorized:
		return nil, service.Stop("The site refused that access token or API secret. Copy it again, and check that it has the role “readable” and that the address is the site's own, not one that forwards to it.")
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusOK && !json.Valid(reply.Body):
		return nil, service.Retry("What answers at that address is not Nightscout. Check the address, and that the site is running.")
	}
	err = reply.Decode(&page)
	return page, err
}
