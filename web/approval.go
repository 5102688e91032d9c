package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/a-h/templ"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/views"
)

func (s *Server) decide(w http.ResponseWriter, r *request) error {
	rec, err := r.runInPath()
	if err != nil {
		return err
	}
	step, _ := strconv.ParseInt(r.PostFormValue("step"), 10, 16)
	edited, back := r.PostFormValue("arguments"), views.ConversationAddress(rec.Run.ConversationID, rec.Run.ID)
	decision := casefile.Decision{Step: int(step), Choice: casefile.Choice(r.PostFormValue("decision")), Arguments: json.RawMessage(edited)}
	refusal, awaited := s.agents.Decide(r.Context(), r.data, rec.Run.ID, decision), casefile.Awaited(rec.Events)
	switch {
	case refusal == nil:
		return redirect(w, r, back)
	case errors.Is(refusal, agents.ErrDecided):
		return s.done(w, r, agents.ErrDecided.Error(), back)
	case decision.Choice != casefile.Edit || awaited == nil:
		return refusal
	}
	return s.refuse(w, r, refusal, "Approval", func(problem string) templ.Component {
		card := views.NewApprovalCard(rec.Run.ID, *awaited, r.person())
		card.Edit, card.Editable, card.Problem = true, edited, problem
		return views.ApprovalPage(card)
	})
}
