package clock

import (
	"testing"
	"time"
)

var spellings = map[string]string{
	"2026-03-14T20:05:09":           "2026-03-14 20:05:09",
	"2026/3/14 20:05":               "2026-03-14 20:05:00",
	"2026-03-14T20:05:09.999Z":      "2026-03-14 20:05:09 zoned",
	"2026-03-14 20:05:09 +0530":     "2026-03-14 14:35:09 zoned",
	"2026-03-14T20:05:09-04:00":     "2026-03-15 00:05:09 zoned",
	"14.03.2026 20.05.09":           "2026-03-14 20:05:09",
	"3/14/26 12:05 AM":              "2026-03-14 00:05:00",
	"14/03/2026 12:05\u00a0p. m.":   "2026-03-14 12:05:00",
	"Mar 14, 2026 8:05:09\u202fPM":  "2026-03-14 20:05:09",
	"14-Mar-26 20:05":               "2026-03-14 20:05:00",
	"14 août 2026 20h05":            "2026-08-14 20:05:00",
	"Sat, 14 Mar 2026 20:05:09 GMT": "2026-03-14 20:05:09 zoned",
	"2026年3月14日 午後8:05":             "2026-03-14 20:05:00",
	"46095.836806":                  "2026-03-14 20:05:00",
	"1773518709999.9":               "2026-03-14 20:05:09 zoned",
	"2028-02-29 00:00:00":           "2028-02-29 00:00:00",
	"2026-02-29 00:00:00":           "",
	"2026-03-14 24:30:00":           "",
	"2026-03-14 20:05 EST":          "",
	"13/13/2026 20:05":              "",
	"20:05:09":                      "",
	"0001-01-01T00:00:00":           "",
	"120":                           "",
	"":                              "",
}

func TestParse(t *testing.T) {
	for text, want := range spellings {
		var got string
		if stamp, err := Parse(text); err == nil {
			got = stamp.Time().Format(time.DateTime) + map[bool]string{true: " zoned"}[stamp.Zoned]
		}
		if got != want {
			t.Errorf("Parse(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestParseApart(t *testing.T) {
	for _, cells := range [][2]string{{"2026/03/14", "18:00:00"}, {"3/14/2026 0:00", "6:00 PM"}, {"46095", "0.75"}, {"14.03.2026", "18.00"}} {
		if stamp, err := ParseApart(cells[0], cells[1]); err != nil || stamp.Time().Format(time.DateTime) != "2026-03-14 18:00:00" {
			t.Errorf("ParseApart(%q) = %v, %v", cells, stamp.Time(), err)
		}
	}
	if _, err := ParseApart("2026/03/14", ""); err == nil {
		t.Error("a blank time of day was read")
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		stamp, err := Parse(text)
		if year := stamp.Time().Year(); err == nil && (year < firstYear-1 || year > lastYear+1) {
			t.Errorf("Parse(%q) = %v", text, stamp.Time())
		}
		if quick, ok := parseISO(text); ok {
			if slow, err := parseSpelt(text); err != nil || slow != quick {
				t.Errorf("%q is %v one way and %v, %v the other", text, quick, slow, err)
			}
		}
	})
}
