package grid

import (
	"slices"
	"testing"
	"time"

	"github.com/islet/islet/store/record"
)

func TestRunsWithARangeThatReachesIntoTheVeryHighBand(t *testing.T) {
	target := record.Target{Low: 70, High: 300}
	for _, tc := range []struct {
		name  string
		level float64
		want  int
	}{
		{"very high, yet in range", 270, 0},
		{"above the range", 320, 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			g := Grid{Step: 5 * time.Minute, Pieces: []Piece{{Values: slices.Repeat([]float64{tc.level}, 36)}}}
			if got := g.Runs(ExtendedHigh(target)); len(got) != tc.want {
				t.Errorf("found %d extended highs, want %d", len(got), tc.want)
			}
		})
	}
}
