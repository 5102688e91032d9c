package web

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// behindProxies takes the caller's address from X-Forwarded-For, as far as trusted
// proxies vouch for it. What lies further left, the caller may have made up.
func behindProxies(trusted []netip.Prefix, next http.Handler) http.Handler {
	isProxy := func(address netip.Addr) bool {
		return slices.ContainsFunc(trusted, func(p netip.Prefix) bool { return p.Contains(address.Unmap()) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := netip.ParseAddrPort(r.RemoteAddr)
		caller := peer.Addr()
		for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
			if err != nil || !isProxy(caller) {
				break
			}
			caller, r.RemoteAddr = earlier, net.JoinHostPort(earlier.String(), "0")
		}
		next.ServeHTTP(w, r)
	})
}
