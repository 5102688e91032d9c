package archive

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// zipOf makes an export of one table, whose file holds some bytes and claims to unpack to a size.
func zipOf(t *testing.T, listing Listing, content string, unpacked int) []byte {
	t.Helper()
	manifest, err := json.Marshal(Manifest{Format: format, Version: version, Tables: []Listing{listing}})
	if err != nil {
		t.Fatal(err)
	}
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	header := func(name string) *zip.FileHeader { return &zip.FileHeader{Name: name} }
	file, _ := archive.CreateHeader(header(manifestName))
	_, _ = file.Write(manifest)
	if unpacked == 0 {
		file, _ = archive.CreateHeader(header(jsonPath(listing.Name)))
	} else {
		claim := header(jsonPath(listing.Name))
		claim.Method, claim.CompressedSize64, claim.UncompressedSize64 = zip.Deflate, uint64(len(content)), uint64(unpacked-len(manifest))
		file, _ = archive.CreateRaw(claim)
	}
	_, _ = file.Write([]byte(content))
	archive.Close()
	return buffer.Bytes()
}

func TestEachLimitJustUnderAndJustOver(t *testing.T) {
	t.Parallel()
	open := func(content []byte) (*Archive, error) { return Open(bytes.NewReader(content), int64(len(content))) }
	claiming := func(padding int) func(int) error {
		return func(unpacked int) error {
			_, err := open(zipOf(t, Listing{Name: "events"}, strings.Repeat(" ", padding), unpacked))
			return err
		}
	}
	rows := func(table string) func(int) error {
		return func(count int) error {
			_, err := open(zipOf(t, Listing{Name: table, Rows: count}, "[]", 0))
			return err
		}
	}
	rowOf := func(table string) func(int) error {
		return func(size int) error {
			listing := Listing{Name: table, Rows: 1}
			a, err := open(zipOf(t, listing, `[{"a":"`+strings.Repeat("a", size-len(`{"a":""}`))+`"}]`, 0))
			if err != nil {
				return err
			}
			reader, err := a.rows(listing)
			if err != nil {
				return err
			}
			defer reader.file.Close()
			_, err = reader.next(&struct{}{})
			return err
		}
	}
	small := len(zipOf(t, Listing{Name: "events"}, " ", 1<<20))
	for name, tc := range map[string]struct {
		// A row's margin is what the decoder may have read ahead.
		limit, margin int
		try           func(size int) error
		refusal       string
	}{
		"unpacked":               {8 << 30, 0, claiming(45 << 20), "8 GB"},
		"unpacked, for its size": {16<<20 + 200*small, 0, claiming(1), "200 times"},
		"entries":                {5_000_000, 0, rows("events"), "5000000 at most"},
		"goals":                  {200, 0, rows("goals"), "200 at most"},
		"a row":                  {4 << 20, 4 << 10, rowOf("events"), "4 MB"},
		"a packed day":           {48 << 20, 4 << 10, rowOf("glucose_days"), "48 MB"},
	} {
		if err := tc.try(tc.limit); err != nil {
			t.Errorf("%s, at the limit: %v", name, err)
		}
		if err := tc.try(tc.limit + tc.margin + 1); !strings.Contains(fmt.Sprint(err), tc.refusal) {
			t.Errorf("%s, just over: %v", name, err)
		}
	}
}
