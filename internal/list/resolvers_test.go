package list

import "testing"

func TestDnsmasq(t *testing.T) {
	checkFiles(t, []fileCase{
		{
			name: "blocked", denied: "a.com b.com c.com d.com e.com *.f.com g.com h.com",
			text: "address=/a.com/b.com/0.0.0.0\naddress=/.c.com/#\nlocal=/d.com/ # x.com\nserver=/e.com/\naddress=/*.f.com/::\n#address=/x.com/\naddress = /g.com/\nh.com",
		},
		{
			name: "settings", warns: `directives (4,|list:`, denied: "a.com",
			text: "no-resolv\nserver=192.0.2.1\ndhcp-range=10.0.0.5,10.0.0.9,12h\nipset=/x.com/set\naddress=/x..com/a.com/",
		},
		{name: "forwarded", text: "server=/x.com/192.0.2.1#53\naddress=/a.com/\nserver=/b.a.com/#", denied: "a.com !b.a.com !x.com", warns: "not match (2, from line 1)"},
		{name: "only forwarded", text: "server=/a.com/b.com/192.0.2.1\nserver=/c.com/192.0.2.1", denied: "a.com b.com c.com"},
	})
}

func TestUnbound(t *testing.T) {
	checkFiles(t, []fileCase{
		{
			name: "blocked", denied: "a.com b.com =b.com c.com =d.com",
			text: "server:\n\tlocal-zone: \"a.com.\" always_nxdomain # x.com\nlocal-zone: b.com redirect\nlocal-data: \"b.com. 60 IN A 0.0.0.0\"\n" +
				"server: local-zone:\"c.com\" static\nlocal-data: 'd.com TXT \"x.com\"'",
		},
		{
			name: "settings", denied: "a.com", warns: "directives (6,",
			text: "interface: 192.0.2.1\naccess-control: 10.0.0.0/8 allow\nlocal-zone: \"localhost.\" static\nlocal-zone: \"a.com\" refuse\nforward-zone:\n name: \"x.com\"\n forward-addr: 2001:db8::1",
		},
		{name: "transparent", text: "local-zone: a.com deny\nlocal-zone: b.a.com transparent\nlocal-zone: x.com inform", denied: "a.com !b.a.com !x.com", warns: "exceptions"},
		{name: "odd type", denied: `a.com x.com`, allowed: `a.com`, warns: `list:`, text: "local-zone: x.com\nlocal-zone: a.com deny"},
	})
}
