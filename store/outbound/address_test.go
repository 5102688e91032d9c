package outbound

import (
	"net"
	"strings"
	"testing"
)

// These addresses are only judged, never dialled.
func TestWhichAddressesMayBeDialled(t *testing.T) {
	const open, ask, never = "", "administrator", "never contacts"
	home, everything := prefixes("192.168.1.0/24", "100.64.0.0/10"), prefixes("0.0.0.0/0", "::/0")
	for _, tc := range []struct{ address, plain, atHome string }{
		{"93.184.215.14", open, open},
		{"2606:4700::1", open, open},
		{"64:ff9b::5db8:d70e", open, open},
		{"172.32.0.1", open, open},
		{"192.168.1.20", ask, open},
		{"::ffff:192.168.1.20", ask, open},
		{"64:ff9b::c0a8:114", ask, open},
		{"100.101.102.103", ask, open},
		{"192.168.2.20", ask, ask},
		{"10.0.0.1", ask, ask},
		{"172.31.255.255", ask, ask},
		{"127.8.8.8", ask, ask},
		{"::1", ask, ask},
		{"fd12::1%eth0", ask, ask},
		{"169.254.169.254", never, never},
		{"::ffff:169.254.169.254", never, never},
		{"64:ff9b::a9fe:a9fe", never, never},
		{"64:ff9b:1::a00:1", never, never},
		{"2002:7f00:1::", never, never},
		{"100.100.100.200", never, never},
		{"fd00:ec2::254", never, never},
		{"fe80::1%eth0", never, never},
		{"::127.0.0.1", never, never},
		{"0.0.0.0", never, never},
		{"::", never, never},
		{"224.0.0.1", never, never},
		{"255.255.255.255", never, never},
		{"ff02::1", never, never},
	} {
		address := net.JoinHostPort(tc.address, "443")
		expect := func(err error, want string) {
			t.Helper()
			if (err == nil) != (want == open) || (err != nil && !strings.Contains(Explain(err), want)) {
				t.Errorf("%s: got %v, want %q", tc.address, err, want)
			}
		}
		expect(checkAddress(address, nil), tc.plain)
		expect(checkAddress(address, home), tc.atHome)
		if tc.plain == never {
			expect(checkAddress(address, everything), never)
		}
	}
}
