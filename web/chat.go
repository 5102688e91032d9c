package web

import (
	"net/http"
	"net/url"
	"time"

	"github.com/a-h/templ"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views"
)

const conversationsListed = 30

func (s *Server) showChat(w http.ResponseWriter, r *request) error {
	chat, err := s.loadChat(r, r.param("conversation"))
	if err != nil {
		return err
	}
	chat.Draft = r.FormValue("q")
	return s.render(w, r, "Ask", views.ChatPage(chat, agents.LongestQuestion))
}

func (s *Server) ask(w http.ResponseWriter, r *request) error {
	question := agents.Question{Text: r.PostFormValue("question"), ConversationID: r.PostFormValue("conversation"), Agent: r.PostFormValue("agent"), Attended: true}
	run, refusal := s.agents.Start(r.Context(), r.data, question)
	if refusal == nil {
		return redirect(w, r, views.ConversationAddress(run.ConversationID, run.ID))
	}
	chat, err := s.loadChat(r, question.ConversationID)
	if err != nil {
		return err
	}
	return s.refuse(w, r, refusal, "Ask", func(problem string) templ.Component {
		chat.Draft, chat.Problem = question.Text, problem
		return views.ChatPage(chat, agents.LongestQuestion)
	})
}

// findInvestigation leads from a chart's annotation to the run behind it, and
// starts one if none stands. A link from another site only fills in the question.
func (s *Server) findInvestigation(w http.ResponseWriter, r *request) error {
	_, episode, err := r.episode()
	if err != nil {
		return err
	}
	pointer := causes.Refer(episode)
	run, found, err := r.data.Investigation(r.Context(), pointer)
	if err != nil {
		return err
	}
	question := pointer.Question(r.person().Calendar)
	site := r.Header.Get("Sec-Fetch-Site")
	switch {
	case found:
	case r.Method != http.MethodGet || r.Header.Get("Sec-Purpose") != "" || site == "cross-site" || site == "same-site":
		return redirect(w, r, "/chat?q="+url.QueryEscape(question))
	default:
		if run, err = s.agents.Start(r.Context(), r.data, agents.Question{Text: question, Attended: true}); err != nil {
			return err
		}
	}
	return redirect(w, r, views.ConversationAddress(run.ConversationID, run.ID))
}

// loadChat loads a conversation or, given no ID, the start of a new one.
func (s *Server) loadChat(r *request, conversationID string) (views.Chat, error) {
	ctx := r.Context()
	runs, err := r.data.Runs(ctx, conversationID)
	if err != nil {
		return views.Chat{}, err
	}
	if conversationID != "" && len(runs) == 0 {
		return views.Chat{}, store.ErrNotFound
	}
	var turns []views.Turn
	for i, run := range runs {
		rec, err := r.runRecord(run)
		if err != nil {
			return views.Chat{}, err
		}
		turns = append(turns, views.NewTurn(rec, r.person(), i == len(runs)-1))
	}
	saved, err := r.data.Conversations(ctx, conversationsListed)
	if err != nil {
		return views.Chat{}, err
	}
	model, _, err := s.agents.Model(ctx)
	if err != nil && !store.IsInvalid(err) {
		return views.Chat{}, err
	}
	chat := views.NewChat(conversationID, turns, saved, model.Name)
	if conversationID != "" {
		chat.Agent, err = r.data.ConversationAgent(ctx, conversationID)
		if chat.Agent == spec.Default {
			chat.Agent = ""
		}
		return chat, err
	}
	catalogue, err := s.agents.Catalogue(ctx, r.data)
	if catalogue == nil {
		return chat, err
	}
	chat.Agents = views.AgentChoices(catalogue.Usable(), r.FormValue("agent"), model.Name != "")
	chat.Suggestions, err = r.suggestions()
	return chat, err
}

func (r *request) suggestions() ([]string, error) {
	held, err := r.held()
	if err != nil || held.Empty() {
		return nil, err
	}
	recent, err := r.history(record.Around(held.To, 14*24*time.Hour, 0))
	return views.SuggestQuestions(recent, r.now), err
}
