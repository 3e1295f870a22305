"""The air round the box: three simulated radios in its kernel, of which the box sees one.

The other two, a phone's and the venue's router's, are in network namespaces. The phone's also holds the
machine's only wire, and passes on what comes down it. So every page is fetched over Wi-Fi, and the box
itself has no cable.
"""

from image.boot_test.machine import Machine, until

VENUE, VENUE_PASSWORD = "The Red Lion", "last orders 11"

_START = """
modprobe mac80211_hwsim radios=3
ip netns add phone
ip netns add venue
iw phy phy1 set netns name phone
iw phy phy2 set netns name venue
ip link set eth0 netns phone
ip netns exec phone sh -ec '
    ip address add 10.0.2.15/24 dev eth0
    ip link set eth0 up
    sysctl -q net.ipv4.ip_forward=1'
"""
_OPEN_VENUE = f"""
printf 'network={{\\nssid="{VENUE}"\\npsk="{VENUE_PASSWORD}"\\nmode=2\\nfrequency=2412\\n' >/run/venue.conf
printf 'key_mgmt=WPA-PSK\\nproto=RSN\\npairwise=CCMP\\n}}\\n' >>/run/venue.conf
ip -n venue address replace 192.168.7.1/24 dev wlan2
start() {{ systemd-run -q --collect --unit "$1" ip netns exec venue $2; }}
start venue-radio 'wpa_supplicant -i wlan2 -c /run/venue.conf'
start venue-dhcp 'dnsmasq -k -p 0 -l /run/venue.leases -F 192.168.7.50,192.168.7.99'
"""


class Radios:
    def __init__(self, machine: Machine):
        self._run = machine.run
        until("the network card", lambda: "eth0" in machine.run("ls /sys/class/net"))
        machine.run(_START)
        machine.ask("set_link", name="wire", up=True)

    def open_venue(self):
        self._run(_OPEN_VENUE)

    def close_venue(self):
        self._run("systemctl stop venue-radio venue-dhcp")

    def join(self, name, password):
        """Puts the phone on a network, which must give it an address."""
        self._run(f"""
            systemctl stop phone 2>/dev/null || true
            ip -n phone address flush dev wlan1
            printf 'network={{\\nssid="{name}"\\npsk="{password}"\\nproto=RSN\\n}}\\n' >/run/phone.conf
            systemd-run -q --collect -u phone ip netns exec phone wpa_supplicant -i wlan1 -c /run/phone.conf
            printf '#!/bin/sh\\n[ $1 != bound ] || ip address add $ip/24 dev wlan1\\n' >/tmp/lease
            chmod +x /tmp/lease
            ip netns exec phone busybox udhcpc -i wlan1 -s /tmp/lease -f -q -n -t 60
        """)

    def visit(self, address):
        """From now on, the phone's requests go to this address."""
        self._run(f"""
            ip netns exec phone nft 'flush ruleset; add table ip phone
                add chain ip phone in {{ type nat hook prerouting priority -100; }}
                add chain ip phone out {{ type nat hook postrouting priority 100; }}
                add rule ip phone in iifname eth0 tcp dport 8080 dnat to {address}
                add rule ip phone out oifname wlan1 masquerade'
        """)
