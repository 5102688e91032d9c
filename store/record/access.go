package record

import "time"

// Access is someone other than the owner opening a page of a person's, or sending a form.
type Access struct {
	At time.Time
	// Who is a username or, ByLink, the label of a report's link.
	Who    string
	ByLink bool
	// Route is the pattern of the address, which holds nothing of the person's.
	Route   string
	Changed bool
}
