package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// made is the path of the link that a page shows once.
func (p page) made() string {
	p.t.Helper()
	match := regexp.MustCompile(`class="copyable">http://[^/]+([^<]+)<`).FindStringSubmatch(p.body)
	if match == nil {
		p.t.Fatalf("%s shows no link:\n%.1000s", p.path, p.text())
	}
	return match[1]
}

// invited is the browser of a new account that follows the owner's person.
func (s *site) invited(username, role string) *site {
	s.t.Helper()
	guest := s.stranger()
	guest.post(s.post("/sharing/invitations", "label", username, "role", role).made(), "username", username, "password", password).has("You now follow")
	return guest
}

func TestAnInvitationWorksOnce(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	s.post("/sharing/invitations", "label", "<b>Gran", "role", "owner").is(http.StatusUnprocessableEntity).contains("&lt;b&gt;Gran")
	link := s.post("/sharing/invitations", "label", "Gran", "role", "viewer").made()
	s.get(link).has("your own invitation")
	s.post(link).is(http.StatusNotFound)

	gran := s.stranger()
	gran.get(link).has("parent invites you as a viewer")
	gran.post(link, "username", "Parent", "password", password).has("That username is taken")
	gran.post(link, "username", "gran", "password", "short").has("A password takes").contains(`value="gran"`)
	gran.post(link, "username", "gran", "password", password).has("You now follow Child as a viewer")
	s.stranger().post(link, "username", "other", "password", password).is(http.StatusBadRequest)

	withdrawn := s.post("/sharing/invitations", "label", "Uncle", "role", "caregiver")
	s.post(withdrawn.address(`/sharing/invitations/\d+/withdraw`))
	gran.post(withdrawn.made()).is(http.StatusBadRequest)

	s.post("/people", "name", "Sibling", "zone", "UTC", "unit", "mmol/L")
	gran.post(s.post("/sharing/invitations", "label", "Gran", "role", "caregiver").made()).has("You now follow Sibling as a caregiver")
	gran.get("/household").has("Child Shared by parent · you are a viewer", "Sibling Shared by parent · you are a caregiver")
	gran.post("/household/2/leave").has("no longer follow Sibling")
	gran.get("/household").lacks("Sibling")
}

func TestEachRoleHasItsLimits(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	s.upload(export())
	private := s.ask("I swim on Tuesdays. What was my mean yesterday, I wonder?")
	s.submit(s.get("/goals"), "/goals", "metric", "mean", "limit", "150")
	viewer, caregiver := s.invited("gran", "viewer"), s.invited("aunt", "caregiver")

	for _, path := range []string{"/", "/timeline", "/reports", "/reports/report.pdf", "/household", "/settings"} {
		viewer.get(path).is(http.StatusOK).lacks("swim").lacks("under 150")
	}
	for _, path := range []string{"/chat", "/memory", "/findings", "/context", "/log", "/goals", "/foods", "/foods/pizza", "/monitor", "/appointments", private.path} {
		viewer.get(path).is(http.StatusForbidden).lacks("swim")
	}
	viewer.post("/log", "kind", "meal", "at", "2026-03-14T12:00", "carbs", "77").is(http.StatusForbidden)
	viewer.post("/chat", "question", "Why?").is(http.StatusForbidden)
	for _, guest := range []*site{viewer, caregiver} {
		for _, path := range []string{"/sources", "/sources/phone", "/sharing", "/sharing/log", "/system"} {
			guest.get(path).is(http.StatusForbidden)
		}
		for _, path := range []string{"/sharing/invitations", "/sharing/links", "/sharing/accounts/2", "/settings/person", "/settings/model", "/sources/imports/1/undo"} {
			guest.post(path, "label", "x", "role", "caregiver").is(http.StatusForbidden)
		}
	}

	caregiver.post("/log", "kind", "meal", "at", "2026-03-14T12:00", "carbs", "77").has("Added to the log")
	caregiver.get("/").has("under 150")
	caregiver.get("/memory").has("I swim on Tuesdays")
	theirs := caregiver.ask("What was my variability on Friday, pray?")
	for _, tc := range []struct {
		reader *site
		chat   page
		word   string
	}{{caregiver, private, "wonder"}, {s, theirs, "pray"}} {
		run := tc.chat.address(`/runs/[0-9a-f-]+`)
		for _, path := range []string{tc.chat.path, run, run + "/stream", run + "/memory"} {
			tc.reader.get(path).is(http.StatusNotFound)
		}
		tc.reader.post(run+"/rate", "thumb", "down").is(http.StatusNotFound)
		tc.reader.post("/chat", "question", "And today?", "conversation", strings.TrimPrefix(tc.chat.path, "/chat/")).is(http.StatusNotFound)
		for _, p := range []page{tc.reader.get("/chat"), tc.reader.get("/memory/past"), tc.reader.get("/memory/1"), tc.reader.get("/memory?q=mean+variability"),
			tc.reader.get("/findings/log"), tc.reader.ask("What did I ask today?")} {
			p.lacks(tc.word)
		}
	}

	s.get("/sharing/log").has("gran downloaded a PDF from Reports", "aunt asked a question", "aunt sent a form in Log").lacks("parent")
	s.post("/sharing/accounts/3", "role", "viewer")
	caregiver.get(theirs.path).is(http.StatusForbidden)
	s.post("/sharing/accounts/2/remove")
	viewer.get("/timeline").has("You follow nobody").lacks("Child")
	viewer.post("/people/switch", "person", "1").is(http.StatusNotFound)
	viewer.post("/people", "name", "Gran", "zone", "UTC", "unit", "mg/dL").has("now looking at Gran")
}

// It follows one address of each shape.
func TestNoPageOffersAGuestWhatTheyCannotUse(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	s.upload(export())
	s.ask("Why did I spike on March 13?")
	address, particular := regexp.MustCompile(`(href|action)="(/[^"#]*)`), regexp.MustCompile(`[0-9a-f-]{36}|\d+|\?.*`)
	for _, role := range []string{"viewer", "caregiver"} {
		guest, seen := s.invited(role, role), map[string]bool{"/logout": true, "/settings/password": true, "/household//leave": true}
		for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
			for _, match := range address.FindAllStringSubmatch(guest.get(queue[0]).body, -1) {
				target := html.UnescapeString(match[2])
				shape := particular.ReplaceAllString(target, "")
				if seen[match[1]+shape] || seen[shape] || strings.HasPrefix(target, "/guide") || strings.HasPrefix(target, "/static") {
					continue
				}
				seen[match[1]+shape] = true
				// An empty form is refused for what it lacks, if at all, and only after its role is checked.
				var reply page
				if match[1] == "href" {
					reply, queue = guest.get(target), append(queue, target)
				} else {
					reply = guest.post(target)
				}
				if reply.status == http.StatusForbidden {
					t.Errorf("%s offers a %s %s", queue[0], role, target)
				}
			}
		}
		if len(seen) < 12 {
			t.Errorf("a %s reached only %v", role, seen)
		}
	}
}

func TestALinkToAnOldRecordEndsWithItsReadings(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	s.upload(strings.ReplaceAll(export(), "2026-03-", "2025-03-"))
	s.get("/sharing").contains(`name="from" value="2025-03-12"`).contains(`name="to" value="2025-03-14"`)
	s.stranger().get(s.post("/sharing/links", "label", "Clinic", "lasts", "7").made()).has("1 to 14 March 2025 (14 days)")
}

func TestAClinicianLinkOpensOneReportUntilItEnds(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mmol/L")
	s.upload(export())
	s.get("/reports").contains(`formaction="/sharing#links"`)
	s.get("/sharing?from=2026-03-12&to=2026-03-13&section=gri&paper=a4").contains(`value="2026-03-12"`).contains(`value="gri" checked`)
	form := []string{"label", "Clinic", "from", "2026-03-12", "to", "2026-03-13", "section", "profile", "paper", "a4"}
	s.post("/sharing/links", append(form, "lasts", "91")...).has("1 to 90 days").contains(`value="Clinic"`).contains(`value="2026-03-13"`)
	made := s.post("/sharing/links", append(form, "lasts", "7")...)

	clinic, link := s.stranger(), made.made()
	clinic.get(link+"?to=2026-03-14&section=days").has("Glucose profile", "Child", "(2 days)", "mmol/L").lacks("Daily logs").lacks("<nav")
	clinic.get(link + "/report.pdf").contains("%PDF")
	clinic.get("/reports").has("Sign in")
	s.get("/sharing").has("The link for Clinic opened the report")
	if _, _, err := s.store.OpenReportLink(t.Context(), strings.TrimPrefix(link, "/shared/"), now.AddDate(0, 0, 7)); err == nil {
		t.Error("the link outlasted its seven days")
	}
	s.post(made.address(`/sharing/links/\d+/revoke`))
	clinic.get(link).is(http.StatusNotFound).lacks("Child")
	clinic.get(link + "/report.pdf").is(http.StatusNotFound)
}
