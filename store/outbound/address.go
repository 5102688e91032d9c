package outbound

import (
	"fmt"
	"net/netip"
	"slices"
)

var (
	// private can be opened by the administrator.
	private = prefixes("10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "198.18.0.0/15", "::1/128", "fc00::/7")

	// closed can be opened by nobody. It holds the addresses at which clouds hand out
	// a machine's credentials, and what is reserved, link-local, multicast or a tunnel.
	closed = prefixes("169.254.0.0/16", "100.100.100.200/32", "168.63.129.16/32", "fd00:ec2::/32", "fd20:ce::254/128",
		"0.0.0.0/8", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3",
		"2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20")

	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
)

func prefixes(texts ...string) []netip.Prefix {
	list := make([]netip.Prefix, len(texts))
	for i, text := range texts {
		list[i] = netip.MustParsePrefix(text)
	}
	return list
}

func within(list []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(list, func(p netip.Prefix) bool { return p.Contains(address) })
}

// checkAddress judges a resolved address and port, before any packet is sent to it.
func checkAddress(addressAndPort string, allowed []netip.Prefix) error {
	parsed, err := netip.ParseAddrPort(addressAndPort)
	if err != nil {
		return errClosed
	}
	address := destination(parsed.Addr())
	switch {
	case within(closed, address):
		return errClosed
	case within(private, address):
		if !within(allowed, address) {
			return refusal(fmt.Sprintf("That leads to %s, on a private network. The administrator can allow it in Settings, under Private networks.", address))
		}
	case address.Is6() && !globalIPv6.Contains(address):
		return errClosed
	}
	return nil
}

// destination is where packets end up: an IPv6 address can stand for an IPv4 one.
func destination(address netip.Addr) netip.Addr {
	address = address.WithZone("").Unmap()
	if nat64.Contains(address) {
		bytes := address.As16()
		return netip.AddrFrom4([4]byte(bytes[12:]))
	}
	return address
}
