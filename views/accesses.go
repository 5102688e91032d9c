package views

import (
	"cmp"
	"strings"

	"github.com/islet/islet/store/record"
)

// AccessPageSize is how many accesses one page of the log lists.
const AccessPageSize = 100

// AccessRow is one thing that someone opened or changed.
type AccessRow struct{ When, Who, What string }

// AccessLog is a page of them.
type AccessLog struct {
	Rows         []AccessRow
	Newer, Older Link
}

// NewAccessLog takes one access more than fits, if there is an older page.
func NewAccessLog(accesses []record.Access, page int, p record.Person) AccessLog {
	log := AccessLog{Rows: NewAccessRows(accesses[:min(len(accesses), AccessPageSize)], p)}
	log.Newer, log.Older = pageLinks("/sharing/log", page, len(accesses) > AccessPageSize)
	return log
}

// NewAccessRows names parts of the site, never what was asked in them. Neighbours that read alike are one row.
func NewAccessRows(accesses []record.Access, p record.Person) (rows []AccessRow) {
	var last record.Access
	for _, a := range accesses {
		row := AccessRow{moment(a.At, p), a.Who, describeAccess(a)}
		if a.ByLink {
			row.Who = "The link for " + a.Who
		}
		if n := len(rows); n == 0 || rows[n-1].Who != row.Who || rows[n-1].What != row.What || clock(last.At, p) != clock(a.At, p) {
			rows = append(rows, row)
		}
		last = a
	}
	return rows
}

var sectionNames = map[string]string{
	"": "Today", "live": "Today", "chat": "Ask", "runs": "Ask", "why": "Ask", "shared": "the report", "household": "the household overview",
}

func describeAccess(a record.Access) string {
	section, rest, _ := strings.Cut(strings.TrimPrefix(a.Route, "/"), "/")
	section, _, _ = strings.Cut(section, ".")
	name := cmp.Or(sectionNames[section], sentenceCase(section))
	if strings.HasPrefix(rest, "brief") {
		name = "the visit brief"
	}
	switch {
	case a.Changed && a.Route == "/chat":
		return "asked a question"
	case a.Changed:
		return "sent a form in " + name
	case strings.Contains(a.Route, "pdf"):
		return "downloaded a PDF from " + name
	default:
		return "opened " + name
	}
}
