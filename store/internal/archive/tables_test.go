package archive

import "strings"

// Coverage tells the tests outside this package, which can open a database, what the tables account for.
func Coverage() (columns map[string][]string, ruled map[string]bool, reasons map[string]string) {
	columns, ruled = map[string][]string{}, map[string]bool{}
	for _, t := range tables {
		columns[t.name] = strings.Fields("person_id " + t.columns + " " + t.omitted)
		for _, name := range columns[t.name] {
			ruled[t.name+"."+name] = t.rules[name] != nil || name == "person_id" || name == "id" && t.key != noKey || t.landing == neverImported
		}
	}
	return columns, ruled, leftOut
}
