// Package record holds the types of a person's data: quantities, local time,
// sensor readings and logged events. It does no I/O and never reads the clock.
package record

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Glucose is a concentration in mg/dL.
type Glucose float64

// Unit is how a person reads glucose.
type Unit string

// The two units in clinical use.
const (
	Mgdl Unit = "mg/dL"
	Mmol Unit = "mmol/L"
)

const mgdlPerMmol = 18.0156

// ParseUnit reads a unit in any letter case.
func ParseUnit(text string) (Unit, error) {
	for _, unit := range []Unit{Mgdl, Mmol} {
		if strings.EqualFold(text, string(unit)) {
			return unit, nil
		}
	}
	return "", fmt.Errorf("%q is not a glucose unit: use mg/dL or mmol/L", text)
}

// Glucose converts a value in this unit, with no rounding. Use it for
// differences and settings, and Measured for what a device read.
func (u Unit) Glucose(value float64) Glucose {
	if u == Mmol {
		return Glucose(value * mgdlPerMmol)
	}
	return Glucose(value)
}

// The upper edges of the clinical ranges are rounded in mmol/L: 10.0 is in
// range, although it converts to 180.2.
var upperEdges = []struct {
	mmol float64
	mgdl Glucose
}{{7.8, 140}, {10, 180}, {13.9, 250}}

// Measured converts a device's value to the 0.1 mg/dL that Islet stores. A
// mmol/L value on the edge of a range stays on that edge.
func (u Unit) Measured(value float64) Glucose {
	g := Glucose(math.Round(float64(u.Glucose(value))*10) / 10)
	if u == Mmol {
		for _, edge := range upperEdges {
			if g > edge.mgdl && value <= edge.mmol {
				return edge.mgdl
			}
		}
	}
	return g
}

// In gives the unrounded value in a unit.
func (g Glucose) In(unit Unit) float64 {
	if unit == Mmol {
		return float64(g) / mgdlPerMmol
	}
	return float64(g)
}

// Number prints the value at the unit's usual precision: "144" or "8.0".
func (g Glucose) Number(unit Unit) string {
	if unit == Mmol {
		return Fixed(g.In(unit), 1)
	}
	return Fixed(float64(g), 0)
}

// Format prints the value with its unit: "8.0 mmol/L".
func (g Glucose) Format(unit Unit) string {
	return g.Number(unit) + " " + string(unit)
}

// Fixed prints a number with exactly that many decimals. Halves round away
// from zero, as people expect, and the result is never "-0".
func Fixed(value float64, decimals int) string {
	return strconv.FormatFloat(rounded(value, decimals), 'f', decimals, 64)
}

// Trimmed is Fixed without trailing zeros.
func Trimmed(value float64, decimals int) string {
	// A chart prints thousands of tenths, which whole numbers give far sooner.
	if tenths := math.Round(value * 10); decimals == 1 && tenths >= 1 && tenths < 1e9 {
		text := strconv.AppendInt(make([]byte, 0, 12), int64(tenths)/10, 10)
		if last := byte(int64(tenths) % 10); last > 0 {
			text = append(text, '.', '0'+last)
		}
		return string(text)
	}
	return strconv.FormatFloat(rounded(value, decimals), 'f', -1, 64)
}

func rounded(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	if whole := math.Round(value * scale); whole != 0 {
		return whole / scale
	}
	return 0
}
