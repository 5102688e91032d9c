package views

import (
	"fmt"
	"net/url"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Sharing is who else can reach a person, and the forms that let them.
type Sharing struct {
	Demo   bool
	Person string
	// Made is the link that a form has just made.
	Made                 *MadeLink
	Problem, Label, Role string
	Accounts             []SharedAccount
	Invitations, Links   []Grant
	// Report and LinkLabel fill the form for a clinician's link.
	Report    ReportForm
	LinkLabel string
	Accesses  []AccessRow
}

// MadeLink is a link that can be shown only once.
type MadeLink struct{ Title, Address, Advice string }

// Grant is an invitation or a link, and the address that ends it.
type Grant struct{ Label, Detail, End string }

// SharedAccount is an account with access, and the role that it could have instead.
type SharedAccount struct {
	Username, Detail, Address, OtherRole string
}

var roleMeanings = []Pair{
	{"viewer", "reads charts, the timeline with its entries, and reports, and sees no conversations, findings or memories."},
	{"caregiver", "can also log and ask, and shares findings, memories, goals and appointments. Each account's conversations stay its own."},
}

// NewSharing has no one in it yet. The query may hold the choices for a report, which otherwise covers the latest of the days held.
func NewSharing(p record.Person, query url.Values, demo bool, held record.Days) Sharing {
	const usualDays = 90
	if !query.Has("paper") {
		days := record.DaysEnding(held.Last, min(usualDays, held.Count()))
		query = ReportQuery(casefile.ReportOptions{Days: days, Sections: casefile.ReportSections(), Paper: casefile.UsualPaper(p)})
	}
	return Sharing{Demo: demo, Person: p.Name, Role: "viewer", Report: NewReportForm(query, held.Last, record.Days{})}
}

// ShowReportLink puts a new link at the top of the page.
func (s *Sharing) ShowReportLink(label string, address *url.URL) {
	s.Made = &MadeLink{"Link for " + label, address.String(), "Anyone who has it can read that report, with no login. Islet cannot show it again."}
}

// NewOpenLink lists a report's link.
func NewOpenLink(id int64, label string, days record.Days, expires time.Time, p record.Person) Grant {
	return Grant{label, "The report for " + days.String() + ". Opens until " + moment(expires, p), fmt.Sprintf("/sharing/links/%d/revoke", id)}
}

// ShowInvitation puts a new invitation at the top of the page.
func (s *Sharing) ShowInvitation(label string, address *url.URL) {
	s.Made = &MadeLink{"Invitation for " + label, address.String(), "Send it to them privately. It works once, within 7 days, and Islet cannot show it again."}
}

// NewSharedAccount takes the role's name.
func NewSharedAccount(id int64, username, role string, since time.Time, p record.Person) SharedAccount {
	account := SharedAccount{username, sentenceCase(role) + ", joined " + moment(since, p), fmt.Sprintf("/sharing/accounts/%d", id), "viewer"}
	if role == account.OtherRole {
		account.OtherRole = "caregiver"
	}
	return account
}

// NewOpenInvitation takes the role's name.
func NewOpenInvitation(id int64, label, role string, expires time.Time, p record.Person) Grant {
	return Grant{label, "Invited as " + role + ", until " + moment(expires, p), fmt.Sprintf("/sharing/invitations/%d/withdraw", id)}
}

// Invitation is what someone sees who opens one.
type Invitation struct {
	Address, Person, From, Role string
	// SignedInAs is empty for someone who has yet to make an account, or sign in.
	SignedInAs        string
	Username, Problem string
	ShortestPassword  int
}

func (i Invitation) meaning() string {
	for _, role := range roleMeanings {
		if role.Label == i.Role {
			return "A " + role.Label + " " + role.Value
		}
	}
	return ""
}
