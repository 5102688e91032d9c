package api

import (
	"net/url"
	"regexp"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest/phone"
)

const errUnknownFilter = store.Invalid("Nothing was deleted. Islet deletes only by one id, or by one exact time.")

var equality = regexp.MustCompile(`^find(\[\$or\]\[\d\])?\[(\w+)\](?:\[\$eq\])?$`)

// readFilter takes the few filters that uploaders delete by, and refuses the
// rest: to pass over a condition would delete more than was meant.
func readFilter(item string, query url.Values) (match store.PhoneMatch, err error) {
	match.ID = item
	alternatives, conditions := 0, min(len(item), 1)
	query.Del("count")
	for key, values := range query {
		parts := equality.FindStringSubmatch(key)
		if parts == nil || len(values) != 1 || !narrow(&match, parts[2], values[0]) {
			return match, errUnknownFilter
		}
		switch either := parts[1] != ""; {
		case parts[2] == "eventType" && either:
			return match, errUnknownFilter
		case either:
			alternatives++
		case parts[2] != "eventType":
			conditions++
		}
	}
	if conditions+min(alternatives, 1) != 1 {
		return match, errUnknownFilter
	}
	return match, nil
}

// narrow reports whether it could put a condition in the match.
func narrow(match *store.PhoneMatch, field, value string) (ok bool) {
	fill := func(place *string) bool {
		free := *place == "" && value != ""
		*place = value
		return free
	}
	switch field {
	case "_id", "identifier":
		return fill(&match.ID)
	case "id", "uuid":
		return fill(&match.Alias)
	case "eventType":
		return fill(&match.Kind)
	case "created_at", "dateString", "date":
		if match.At.IsZero() {
			match.At, ok = phone.ParseTime(value)
		}
	}
	return ok
}
