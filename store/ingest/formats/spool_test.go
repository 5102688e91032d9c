package formats

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/islet/islet/store/record"
)

func TestTheReadingsOf64DaysJustUnderAndJustOver(t *testing.T) {
	t.Parallel()
	const limit, atOnce = 1_310_720, 1024
	s := shelf{spool: &Spool{}, stretches: map[stretchID]*stretch{}}
	defer s.spool.Close()
	at := time.Date(2026, 3, 14, 8, 0, 0, 0, time.UTC)
	some := slices.Repeat([]record.Reading{{At: at, Value: 100}}, atOnce)
	for range limit / atOnce {
		if err := s.addReadings("sensor", some); err != nil {
			t.Fatalf("within the limit: %v", err)
		}
	}
	if err := s.addReadings("sensor", []record.Reading{{At: at.AddDate(0, 0, 64), Value: 100}}); err != nil {
		t.Errorf("64 days on: %v", err)
	}
	if err := s.addReadings("sensor", some[:1]); !errors.Is(err, errCrowded) {
		t.Errorf("just over: %v", err)
	}
}
