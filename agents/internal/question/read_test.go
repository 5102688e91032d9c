package question

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/store/record"
)

// wednesday is 08:00 on 20 May 2026, for someone whose record began on 6 April.
func wednesday(tb testing.TB) Context {
	tb.Helper()
	zone, err := record.LoadZone("America/Chicago")
	if err != nil {
		tb.Fatal(err)
	}
	now := time.Date(2026, 5, 20, 8, 0, 0, 0, zone)
	return Context{
		Person: record.Person{Name: "Sam", Unit: record.Mgdl, Target: record.Standard, Calendar: record.NewCalendar(zone)},
		Now:    now, Record: record.Window{From: time.Date(2026, 4, 6, 4, 0, 0, 0, zone), To: now},
	}
}

// signature writes a query as the files in testdata do.
func signature(q Query, c Context) string {
	words := []string{string(q.Intent)}
	switch q.Intent {
	case Figure:
		words = nil
		fallthrough
	case Compare, Series:
		for _, m := range q.Measures {
			words = append(words, string(m))
		}
	default:
		words = append(words, string(q.Side), string(q.Kind), q.Setting, q.Words)
		if q.Level2 {
			words = append(words, "level2")
		}
	}
	if q.Limits.Above != 0 {
		words = append(words, fmt.Sprint(">", q.Limits.Above))
	}
	if q.Limits.Below != 0 {
		words = append(words, fmt.Sprint("<", q.Limits.Below))
	}
	if q.At.IsZero() {
		words = append(words, string(q.By), string(q.Pick), "@", periodSignature(q.Period, c))
	} else {
		words = append(words, "@", c.Person.Calendar.Local(q.At).Format("2006-01-02 15:04"))
	}
	if !q.Other.Empty() {
		words = append(words, "vs", periodSignature(q.Other, c))
	}
	text := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	text = strings.NewReplacer("2026-05-07..2026-05-20", "14d", "2026-04-06..2026-05-20", "all", "2026-", "").Replace(text)
	return strings.TrimSuffix(text, " @ 14d")
}

func periodSignature(p Period, c Context) string {
	cal := c.Person.Calendar
	days := cal.Days(p.Window)
	switch {
	case cal.Window(days).Duration() != p.Duration():
		return cal.Local(p.From).Format("2006-01-02 15:04") + cal.Local(p.To).Format("-15:04")
	case days.Count() == 1:
		return days.First.String() + " " + p.Filter()
	}
	return days.First.String() + ".." + days.Last.String() + " " + p.Filter()
}

// Each line is "question => reading". Earlier questions come first, with " >> " after each.
func TestQuestionsAreReadAsMeant(t *testing.T) {
	c := wednesday(t)
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			for line := range strings.Lines(string(text)) {
				asked, want, ok := strings.Cut(strings.TrimSpace(line), " => ")
				if !ok {
					continue
				}
				var earlier []Earlier
				for _, text := range strings.Split(asked, " >> ") {
					earlier = append(earlier, Earlier{text, c.Now})
				}
				last := len(earlier) - 1
				got := "refused"
				q, err := Read(earlier[last].Text, c, earlier[:last]...)
				if err == nil {
					got = signature(q, c)
				}
				if got != want {
					t.Errorf("%s: got %s (%v), want %s", asked, got, err, want)
				}
			}
		})
	}
	if len(files) == 0 {
		t.Fatal("no questions")
	}
}
