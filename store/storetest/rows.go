package storetest

import "github.com/jackc/pgx/v5"

// Tables gives every table in the database, River's too, each as its rows in JSON and in order.
func (s SQL) Tables() map[string][]string {
	s.tb.Helper()
	tables := map[string][]string{}
	for _, name := range s.Texts(`SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`) {
		tables[name] = s.Texts(`SELECT to_jsonb(t)::text FROM ` + pgx.Identifier{name}.Sanitize() + ` t ORDER BY 1`)
	}
	return tables
}
