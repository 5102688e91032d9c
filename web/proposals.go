package web

import (
	"net/http"
	"strconv"

	"github.com/islet/islet/store"
	"github.com/islet/islet/views"
)

// origin is the card in a conversation that a form came from, if it came from one.
func (r *request) origin() views.Origin {
	seq, _ := strconv.ParseInt(r.PostFormValue("seq"), 10, 32)
	return views.Origin{RunID: r.PostFormValue("run"), Seq: int(seq)}
}

// commit saves a form and goes on to a page. One from a card is saved only once, and leads back to its conversation.
func (s *Server) commit(w http.ResponseWriter, r *request, notice, to string, save func(*store.Scope) error) error {
	from := r.origin()
	if from.RunID == "" {
		if err := save(r.data); err != nil {
			return err
		}
		return s.done(w, r, notice, to)
	}
	run, err := r.data.Run(r.Context(), from.RunID)
	if err != nil {
		return err
	}
	if err := r.data.CommitProposal(r.Context(), run.ID, from.Seq, save); err != nil {
		return err
	}
	return redirect(w, r, views.ConversationAddress(run.ConversationID, run.ID))
}
