package outbound

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	longestURL   = 2000
	mostNetworks = 50
)

// ParseURL reads a web address as people type it, with https:// understood.
// Its errors are sentences, and do not repeat the address.
func ParseURL(typed string) (*url.URL, error) {
	typed = strings.TrimSpace(typed)
	if len(typed) > longestURL {
		return nil, refusal(fmt.Sprintf("An address can have %d characters at most.", longestURL))
	}
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	address, err := url.Parse(typed)
	if err != nil || (address.Scheme != "https" && address.Scheme != "http") || !validHost(address) {
		return nil, refusal("That is not a web address like https://example.org.")
	}
	address.Host, address.Fragment = strings.ToLower(address.Host), ""
	return address, nil
}

func validHost(address *url.URL) bool {
	_, err := strconv.ParseUint(address.Port(), 10, 16)
	// A slip such as https:/example.org would otherwise read as a host named https.
	return address.Hostname() != "" && !strings.HasSuffix(address.Host, ":") && (address.Port() == "" || err == nil)
}

// ParseNetworks reads a list of private addresses and prefixes, parted by spaces,
// commas or lines. Its errors are sentences.
func ParseNetworks(typed string) ([]netip.Prefix, error) {
	words := strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
	if len(words) > mostNetworks {
		return nil, refusal(fmt.Sprintf("The list can hold %d networks at most.", mostNetworks))
	}
	var networks []netip.Prefix
	for _, word := range words {
		network, err := netip.ParsePrefix(word)
		if address, notOne := netip.ParseAddr(word); notOne == nil {
			address = destination(address)
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, refusal(fmt.Sprintf("“%.60s” is not an address like 192.168.1.20, or a network like 192.168.1.0/24.", word))
		}
		network = network.Masked()
		if !slices.ContainsFunc(private, covering(network)) || slices.ContainsFunc(closed, covering(network)) {
			return nil, refusal(fmt.Sprintf("%s is not a private network. Public addresses need no entry, and link-local or reserved ones cannot be allowed.", network))
		}
		if !slices.Contains(networks, network) {
			networks = append(networks, network)
		}
	}
	return networks, nil
}

func covering(inner netip.Prefix) func(netip.Prefix) bool {
	return func(outer netip.Prefix) bool { return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr()) }
}
