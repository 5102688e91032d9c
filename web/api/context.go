package api

import (
	"cmp"
	"errors"
	"time"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views"
)

type contextRequest struct {
	ID       int64                  `json:"id"`
	At       time.Time              `json:"at"`
	Episode  string                 `json:"episode" jsonschema:"high or low"`
	Question string                 `json:"question"`
	Status   casefile.RequestStatus `json:"status" jsonschema:"open, answered, unknown or expired"`
	Run      string                 `json:"run,omitempty" jsonschema:"the investigation that followed the answer"`
}

func (c *call) contextRequest(r casefile.ContextRequest) contextRequest {
	return contextRequest{r.ID, c.local(r.Episode.Onset), r.Episode.Noun(), r.Question, r.Status, r.RunID}
}

type requestQuery struct {
	Closed bool `json:"closed,omitempty" jsonschema:"list those that are no longer open"`
	paging
}

func listRequests(c *call, in requestQuery) ([]contextRequest, error) {
	requests, err := c.data.OpenRequests(c.Context())
	if in.Closed {
		requests, err = c.data.ClosedRequests(c.Context(), in.Offset+cmp.Or(in.Limit, usualPage)+1)
	}
	if err != nil {
		return nil, err
	}
	return page(c, in.paging, requests, c.contextRequest)
}

func (s *Server) answerRequest(c *call, in newEntry) (contextRequest, error) {
	request, err := c.data.ContextRequest(c.Context(), c.id())
	if err != nil {
		return contextRequest{}, err
	}
	var told *record.Event
	if in.Kind != record.Kind(casefile.RequestUnknown) {
		e, err := s.readEntry(c, in, views.AnswerKinds, request.Episode.Onset)
		if err != nil {
			return contextRequest{}, err
		}
		told = &e
	}
	// The answer is stored even when there is no room for the run that would follow it.
	_, err = s.agents.AnswerRequest(c.Context(), c.data, request.ID, "", told)
	if err != nil && !errors.Is(err, agents.ErrBusy) && !errors.Is(err, store.ErrTooMany) {
		return contextRequest{}, err
	}
	request, err = c.data.ContextRequest(c.Context(), request.ID)
	return c.contextRequest(request), err
}
