package api

import (
	"encoding/json"
	"net/http"
	"reflect"

	"github.com/islet/islet/store"
)

// What a route needs of a token. A write token also reads.
const (
	open  store.TokenScope = "none"
	read                   = store.ReadToken
	write                  = store.WriteToken
)

const (
	largestBody = 64 << 10
	jsonType    = "application/json"
)

// route is one operation. The router and the OpenAPI document are both made from it.
type route struct {
	method, path  string
	scope         store.TokenScope
	name, summary string
	// cost is in points of the allowance, and largest the limit on the body, in bytes.
	cost    int
	largest int64
	action
}

// action is a handler, with the types that it takes and gives.
type action struct {
	serve func(*call) error
	// query and body are nil where there is none.
	query, body, reply reflect.Type
	// takes and gives are media types.
	takes, gives string
}

func on(method, path string, scope store.TokenScope, name, summary string, a action) route {
	return route{method, path, scope, name, summary, 1, largestBody, a}
}

func (r route) costing(points int) route {
	r.cost = points
	return r
}

func (r route) upTo(bytes int64) route {
	r.largest = bytes
	return r
}

// none is the input of a route that takes none, and the reply of one with nothing to say.
type none struct{}

type envelope[T any] struct {
	Data T      `json:"data"`
	Next string `json:"next,omitempty" jsonschema:"the address of the next page, if there may be more"`
}

// fromQuery makes an action of a function whose input comes from the address.
func fromQuery[In, Out any](h func(*call, In) (Out, error)) action {
	a := answering(h, readQuery[In])
	a.query = reflect.TypeFor[In]()
	return a
}

// fromBody makes an action of a function whose input is a JSON body.
func fromBody[In, Out any](h func(*call, In) (Out, error)) action {
	a := answering(h, readBody[In])
	a.body, a.takes = reflect.TypeFor[In](), jsonType
	return a
}

func answering[In, Out any](h func(*call, In) (Out, error), input func(*call) (In, error)) action {
	return action{reply: reflect.TypeFor[envelope[Out]](), gives: jsonType, serve: func(c *call) error {
		in, err := input(c)
		// An emergency gets its answer whatever the token has spent.
		if message, is := any(in).(interface{ urgent() bool }); c.throttled != nil && (!is || !message.urgent()) {
			return c.throttled
		}
		if err != nil {
			return err
		}
		out, err := h(c, in)
		if err != nil {
			return err
		}
		return writeJSON(c.reply, c.status, envelope[Out]{out, c.next})
	}}
}

// raw makes an action of a function that writes its own reply.
func raw(gives string, h func(*call) error) action {
	return action{gives: gives, serve: func(c *call) error {
		if c.throttled != nil {
			return c.throttled
		}
		return h(c)
	}}
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_, _ = w.Write(append(encoded, '\n')) // A caller who has left is no fault.
	return nil
}

// each converts a list, and never gives nil, which JSON would print as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
