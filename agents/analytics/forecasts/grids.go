package forecasts

import (
	"slices"

	"github.com/islet/islet/store/record"
)

// Zone is a region of an error grid, from A, the closest, to E.
type Zone int

// The zones.
const (
	ZoneA Zone = iota
	ZoneB
	ZoneC
	ZoneD
	ZoneE
)

func (z Zone) String() string { return string(rune('A' + z)) }

// Spot is a place on a grid.
type Spot struct{ Actual, Expected record.Glucose }

// Grid sorts errors by how much they could matter.
type Grid struct {
	Name string
	// Extent is where both axes end.
	Extent record.Glucose
	// Borders are the lines between zones, and Letters a spot inside each region.
	Borders [][]Spot
	Letters []Spot
	Zone    func(Spot) Zone
}

// Shares gives the per cent of some pairs that falls in each zone.
func (g Grid) Shares(pairs Pairs) (shares [ZoneE + 1]float64) {
	for _, p := range pairs {
		shares[g.Zone(Spot{p.Actual, p.Expected})]++
	}
	for zone := range shares {
		shares[zone] *= 100 / float64(max(len(pairs), 1))
	}
	return shares
}

// Clarke is the grid of Clarke and others, Diabetes Care 1987.
func Clarke() Grid {
	return Grid{
		Name: "Clarke", Extent: 400, Zone: clarkeZone,
		Borders: [][]Spot{
			{{0, 70}, {70 / 1.2, 70}, {400 / 1.2, 400}}, {{70, 0}, {70, 56}, {400, 320}},
			{{70, 84}, {70, 400}}, {{0, 180}, {70, 180}, {290, 400}},
			{{130, 0}, {180, 70}}, {{180, 0}, {180, 70}, {400, 70}}, {{240, 70}, {240, 180}, {400, 180}},
		},
		Letters: []Spot{{20, 20}, {280, 365}, {375, 250}, {150, 365}, {167, 17}, {20, 125}, {375, 125}, {20, 365}, {375, 20}},
	}
}

func clarkeZone(s Spot) Zone {
	actual, expected := s.Actual, s.Expected
	switch {
	case actual < 70 && expected < 70, 5*expected >= 4*actual && 5*expected <= 6*actual:
		return ZoneA
	case actual <= 70 && expected >= 180, actual >= 180 && expected <= 70:
		return ZoneE
	case actual > 70 && expected >= actual+110, actual <= 180 && 5*expected <= 7*(actual-130):
		return ZoneC
	case (actual < 70 || actual >= 240) && expected >= 70 && expected <= 180:
		return ZoneD
	}
	return ZoneB
}

// The lines where zones B to E begin, above the diagonal and below it, as
// Pfützner and others list them in J Diabetes Sci Technol 2013.
var (
	parkesAbove = [][]Spot{
		{{0, 50}, {30, 50}, {140, 170}, {280, 380}, {430, 550}},
		{{0, 60}, {30, 60}, {50, 80}, {70, 110}, {260, 550}},
		{{0, 100}, {25, 100}, {50, 125}, {80, 215}, {125, 550}},
		{{0, 150}, {35, 155}, {50, 550}},
	}
	parkesBelow = [][]Spot{
		{{50, 0}, {50, 30}, {170, 145}, {385, 300}, {550, 450}},
		{{120, 0}, {120, 30}, {260, 130}, {550, 250}},
		{{250, 0}, {250, 40}, {550, 150}},
	}
)

// Parkes is the consensus grid for type 1 diabetes, of Parkes and others, Diabetes Care 2000.
func Parkes() Grid {
	return Grid{
		Name: "Parkes", Extent: 550, Zone: parkesZone, Borders: slices.Concat(parkesAbove, parkesBelow),
		Letters: []Spot{{490, 510}, {320, 510}, {515, 325}, {180, 510}, {515, 185}, {83, 510}, {515, 60}, {22, 510}},
	}
}

// parkesZone counts the lines that lie between a spot and the diagonal. One on a line is in the closer zone.
func parkesZone(s Spot) (zone Zone) {
	for _, line := range parkesAbove {
		if height, under := heightAt(line, s.Actual); under && s.Expected > height {
			zone++
		}
	}
	for _, line := range parkesBelow {
		if height, over := heightAt(line, s.Actual); over && s.Expected < height {
			zone++
		}
	}
	return zone
}

func heightAt(line []Spot, actual record.Glucose) (height record.Glucose, spans bool) {
	for i, to := range line[1:] {
		if from := line[i]; actual > from.Actual && actual <= to.Actual {
			return from.Expected + (to.Expected-from.Expected)*(actual-from.Actual)/(to.Actual-from.Actual), true
		}
	}
	return 0, false
}
