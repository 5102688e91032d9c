package belt

import (
	"slices"

	"github.com/islet/islet/store"
)

var all []Tool

// For lists the tools whose data this person has.
func For(holdings store.Holdings) []Tool {
	return slices.DeleteFunc(slices.Clone(all), func(t Tool) bool { return t.Offered != nil && !t.Offered(holdings) })
}
