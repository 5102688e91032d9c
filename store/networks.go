package store

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/islet/islet/store/outbound"
)

// PrivateNetworks are those that the administrator lets typed addresses reach.
func (s *Store) PrivateNetworks(ctx context.Context) ([]netip.Prefix, error) {
	return setting[[]netip.Prefix](ctx, s, "private_networks")
}

// SetPrivateNetworks holds for every client made from now on.
func (s *Store) SetPrivateNetworks(ctx context.Context, networks []netip.Prefix) error {
	return s.setSetting(ctx, "private_networks", append([]netip.Prefix{}, networks...))
}

// Outbound is the guarded client for reaching other servers. Get one for each
// piece of work, so that it follows the administrator's current choice.
func (s *Store) Outbound(ctx context.Context) (*http.Client, error) {
	allowed, err := s.PrivateNetworks(ctx)
	client := outbound.NewClient(allowed)
	if s.detour != nil {
		client.Transport = s.detour(client.Transport)
	}
	return client, err
}
