package web

import (
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/islet/islet/store"
	"github.com/islet/islet/views"
)

func (s *Server) sharingRoutes(t site) {
	t.get("/household", signedIn, s.showHousehold)
	t.get("/sharing", owner, s.showSharing)
	if s.config.Demo {
		return
	}
	t.get("/sharing/log", owner, s.showAccesses)
	t.post("/sharing/invitations", owner, s.invite)
	t.post("/sharing/invitations/{id:[0-9]+}/withdraw", owner, s.withdrawInvitation)
	t.edit("/sharing/accounts/{id:[0-9]+}", owner, personsOwn, s.changeShare)
	t.post("/sharing/accounts/{id:[0-9]+}/remove", owner, s.endShare)
	t.post("/sharing/links", owner, s.addReportLink)
	t.post("/sharing/links/{id:[0-9]+}/revoke", owner, s.revokeReportLink)
	t.get("/shared/{token}", anyone, s.showSharedReport)
	t.get("/shared/{token}/access", anyone, s.checkReportLink)
	t.get("/shared/{token}/report.pdf", anyone, s.showSharedReport)
	t.post("/household/{id:[0-9]+}/leave", signedIn, s.leave)
	t.get("/invitations/{token}", anyone, s.showInvitation)
	t.post("/invitations/{token}", anyone, s.acceptInvitation)
}

var sharedRoles = map[string]store.Role{viewer.Name(): viewer, caregiver.Name(): caregiver}

func (s *Server) showSharing(w http.ResponseWriter, r *request) error {
	return s.renderSharing(w, r, nil, func(*views.Sharing) {})
}

// renderSharing shows the page with what a form made or, given a refusal, with what was typed in it.
func (s *Server) renderSharing(w http.ResponseWriter, r *request, refusal error, fill func(*views.Sharing)) error {
	page, err := s.loadSharing(r)
	if err != nil {
		return err
	}
	if refusal == nil {
		fill(&page)
		return s.render(w, r, "Sharing", views.SharingPage(page))
	}
	return s.refuse(w, r, refusal, "Sharing", func(problem string) templ.Component {
		page.Problem = problem
		fill(&page)
		return views.SharingPage(page)
	})
}

func (s *Server) loadSharing(r *request) (views.Sharing, error) {
	const accessesListed = 8
	ctx, p := r.Context(), r.person()
	held, err := r.heldDays()
	if err != nil {
		return views.Sharing{}, err
	}
	page := views.NewSharing(p, r.Form, s.config.Demo, held)
	shares, err := r.data.Shares(ctx)
	if err != nil {
		return page, err
	}
	for _, share := range shares {
		page.Accounts = append(page.Accounts, views.NewSharedAccount(share.AccountID, share.Username, share.Role.Name(), share.Since, p))
	}
	invitations, err := r.data.Invitations(ctx, r.now)
	if err != nil {
		return page, err
	}
	for _, invitation := range invitations {
		page.Invitations = append(page.Invitations, views.NewOpenInvitation(invitation.ID, invitation.Label, invitation.Role.Name(), invitation.ExpiresAt, p))
	}
	links, err := r.data.ReportLinks(ctx, r.now)
	if err != nil {
		return page, err
	}
	for _, link := range links {
		page.Links = append(page.Links, views.NewOpenLink(link.ID, link.Label, link.Options.Days, link.ExpiresAt, p))
	}
	accesses, err := r.data.Accesses(ctx, 0, accessesListed)
	page.Accesses = views.NewAccessRows(accesses, p)
	return page, err
}

func (s *Server) showAccesses(w http.ResponseWriter, r *request) error {
	page := r.page()
	accesses, err := r.data.Accesses(r.Context(), (page-1)*views.AccessPageSize, views.AccessPageSize+1)
	if err != nil {
		return err
	}
	return s.render(w, r, "Who opened what", views.AccessLogPage(views.NewAccessLog(accesses, page, r.person())))
}

func (s *Server) invite(w http.ResponseWriter, r *request) error {
	label, role := strings.TrimSpace(r.PostFormValue("label")), r.PostFormValue("role")
	token, refusal := r.data.Invite(r.Context(), label, sharedRoles[role], r.now)
	return s.renderSharing(w, r, refusal, func(page *views.Sharing) {
		if refusal == nil {
			page.ShowInvitation(label, s.address(r).JoinPath("invitations", token))
		} else {
			page.Label, page.Role = label, role
		}
	})
}

func (s *Server) withdrawInvitation(w http.ResponseWriter, r *request) error {
	if err := r.data.WithdrawInvitation(r.Context(), r.id()); err != nil {
		return err
	}
	return s.done(w, r, "That invitation no longer works.", "/sharing")
}

func (s *Server) changeShare(w http.ResponseWriter, r *request) error {
	if err := r.data.ChangeShare(r.Context(), r.id(), sharedRoles[r.PostFormValue("role")]); err != nil {
		return err
	}
	return s.done(w, r, "Their role is changed.", "/sharing")
}

func (s *Server) endShare(w http.ResponseWriter, r *request) error {
	if err := r.data.EndShare(r.Context(), r.id()); err != nil {
		return err
	}
	return s.done(w, r, "They no longer have access. What they logged stays.", "/sharing")
}
