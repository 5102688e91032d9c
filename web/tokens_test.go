package web_test

import (
	"regexp"
	"testing"
)

func TestATokenIsShownOnceAndRevokedInSettings(t *testing.T) {
	t.Parallel()
	s := signedUp(t, "mg/dL")
	s.post("/settings/tokens", "name", "Notebook", "scope", "upload").is(422).has("Choose what the token can do").contains(`value="Notebook"`)
	token := regexp.MustCompile(`islet_[a-z0-9]{20,}`).FindString(s.post("/settings/tokens", "name", "Notebook", "scope", "read").body)
	use := func() page { return s.stranger().do("GET", "/api/v1/person", nil, "Authorization", "Bearer "+token) }
	use().holds("data.scope", "read")
	s.get("/api/v1/person").is(401) // A login is no token.

	revoke := regexp.MustCompile(`/settings/tokens/\d+/revoke`).FindString(s.get("/settings").has("Notebook", "last used").lacks(token).body)
	caregiver := s.invited("nurse", "caregiver")
	caregiver.get("/settings").lacks("Notebook")
	caregiver.post(revoke).is(403)
	s.post(revoke).has("no longer works")
	use().is(401)
}
