package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/islet/islet/store/record"
)

func checkAddress(address *url.URL) error {
	_, malformed := url.ParseQuery(address.RawQuery)
	query, _ := url.QueryUnescape(address.RawQuery)
	if whole := address.Path + query; malformed != nil || !utf8.ValidString(whole) || strings.Contains(whole, "\x00") {
		return invalid("That address is malformed. Percent-encode it as UTF-8.")
	}
	return nil
}

// fieldsOf gives the JSON names of a struct's fields, and where each is.
func fieldsOf(t reflect.Type) (names []string, places [][]int) {
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			names, places = append(names, name), append(places, field.Index)
		}
	}
	return names, places
}

// unknown refuses a misspelt name, which if ignored would answer a different question.
func unknown(name string, known []string) error {
	return invalid("This route has no %.50q. It takes: %s.", name, cmp.Or(strings.Join(known, ", "), "nothing"))
}

func readQuery[In any](c *call) (in In, err error) {
	target := reflect.ValueOf(&in).Elem()
	names, places := fieldsOf(target.Type())
	for name, values := range c.URL.Query() {
		i, text := slices.Index(names, name), strings.TrimSpace(values[0])
		switch {
		case i < 0:
			return in, unknown(name, names)
		case len(values) > 1:
			return in, invalid("Give %s only once.", name)
		case text == "":
			continue
		}
		if err := setField(target.FieldByIndex(places[i]), name, text); err != nil {
			return in, err
		}
	}
	return in, nil
}

func setField(field reflect.Value, name, text string) error {
	switch field.Kind() {
	case reflect.Int:
		n, err := strconv.ParseUint(text, 10, 30)
		if field.SetInt(int64(n)); err != nil {
			return invalid("%s must be a whole number, from 0 to a billion.", name)
		}
	case reflect.Bool:
		on, err := strconv.ParseBool(text)
		if field.SetBool(on); err != nil {
			return invalid("%s must be true or false.", name)
		}
	default:
		field.SetString(text)
	}
	return nil
}

func bodyOf(c *call) ([]byte, error) {
	body, err := io.ReadAll(c.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err != nil && !tooLarge {
		return nil, invalid("The body did not arrive whole.")
	}
	return bytes.TrimPrefix(body, []byte("\uFEFF")), err
}

// readBody takes no body as an empty object.
func readBody[In any](c *call) (in In, err error) {
	if c.URL.RawQuery != "" {
		return in, invalid("This route takes its input as a JSON body, and none in the address.")
	}
	body, err := bodyOf(c)
	if err != nil || len(bytes.TrimSpace(body)) == 0 {
		return in, err
	}
	var members map[string]json.RawMessage
	if !utf8.Valid(body) || json.Unmarshal(body, &members) != nil {
		return in, invalid("The body must be one JSON object, in UTF-8.")
	}
	err = json.Unmarshal(body, &in)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return in, invalid("%s cannot be that JSON %.30s. %s/openapi.json gives its type.", mistyped.Field, mistyped.Value, prefix)
	} else if err != nil {
		return in, invalid("A time must look like 2026-03-14T19:30:00+01:00.")
	}
	names, _ := fieldsOf(reflect.TypeFor[In]())
	for name := range members {
		if !slices.Contains(names, name) {
			return in, unknown(name, names)
		}
	}
	return in, nil
}

const (
	usualPage   = 500
	largestPage = 5000
)

type paging struct {
	Limit  int `json:"limit,omitempty" jsonschema:"how many to give: 500 unless told, and at most 5000"`
	Offset int `json:"offset,omitempty" jsonschema:"how many to skip"`
}

func (p paging) size() (int, error) {
	if p.Limit > largestPage {
		return 0, invalid("limit can be at most %d. Follow next for the rest.", largestPage)
	}
	return cmp.Or(p.Limit, usualPage), nil
}

// more has the reply point at the page that starts at offset.
func (c *call) more(offset int) {
	query := c.URL.Query()
	query.Set("offset", strconv.Itoa(offset))
	c.next = c.URL.EscapedPath() + "?" + query.Encode()
}

// page cuts one page from a whole list, and converts it.
func page[From, To any](c *call, p paging, all []From, convert func(From) To) ([]To, error) {
	size, err := p.size()
	end := min(p.Offset+size, len(all))
	if end < len(all) {
		c.more(end)
	}
	return each(all[min(p.Offset, end):end], convert), err
}

func same[T any](item T) T { return item }

const (
	usualDays   = 14
	longestDays = 366
)

type period struct {
	From string `json:"from,omitempty" jsonschema:"the first local date, or an RFC 3339 time; without it, the period is 14 days"`
	To   string `json:"to,omitempty" jsonschema:"the last local date, or the RFC 3339 time to stop before; today unless told; at most 366 days from the start"`
}

// window never reaches past now, so that the API agrees with what the agent sees.
func (p period) window(c *call) (w record.Window, err error) {
	calendar := c.person().Calendar
	last, err := timeIn("to", cmp.Or(p.To, calendar.Date(c.now).String()), calendar)
	if err != nil {
		return w, err
	}
	first, err := timeIn("from", cmp.Or(p.From, (calendar.Date(last.To.Add(-time.Nanosecond))-usualDays+1).String()), calendar)
	switch w = (record.Window{From: first.From, To: last.To}); {
	case err != nil:
		return w, err
	case w.Empty():
		return w, invalid("from must come before to, which is today unless told.")
	case w.Duration() > (longestDays*24+2)*time.Hour:
		return w, invalid("A period can be at most %d days. Ask for a year at a time.", longestDays)
	case w.From.After(c.now):
		return record.Window{From: w.From, To: w.From}, nil
	}
	return w.Until(c.now), nil
}

// timeIn reads a date as its whole day, and a time as that instant.
func timeIn(name, text string, calendar record.Calendar) (w record.Window, err error) {
	// An offset's plus sign arrives as a space unless it was encoded.
	w.From, err = time.Parse(time.RFC3339, strings.Replace(text, " ", "+", 1))
	w.To = w.From
	if date, notDate := record.ParseDate(text); notDate == nil {
		w, err = calendar.Day(date), nil
	}
	if err != nil || w.From.Year() < 1969 || w.From.Year() > 2200 {
		return w, invalid("%s must be a date like 2026-03-14 or a time like 2026-03-14T19:30:00+01:00, from 1970 on.", name)
	}
	return w, nil
}
