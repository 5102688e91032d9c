package views

import (
	"net/netip"
	"strings"
)

// NetworkList writes the allowed private networks as they are typed, one to a line.
func NetworkList(networks []netip.Prefix) string {
	lines := make([]string, len(networks))
	for i, network := range networks {
		if lines[i] = network.String(); network.IsSingleIP() {
			lines[i] = network.Addr().String()
		}
	}
	return strings.Join(lines, "\n")
}
