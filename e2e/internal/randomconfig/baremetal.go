package randomconfig

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// BareMetal returns a cluster on bare metal, which needs 4.18 or later. Some of its hosts hold made-up logins.
func BareMetal(r *rand.Rand, release Release) Cluster {
	section := Object{"apiVIPs": []string{"10.0.0.5"}, "ingressVIPs": []string{"10.0.0.6"}}
	c := newCluster(r, release, "baremetal", section, nil, nil)
	c.Replicas["master"] = max(c.Replicas["master"], 3)
	if release >= 20 && oneIn(r, 3) {
		c.Replicas["master"] = 2
		c.Replicas["arbiter"] = 1
		c.Config["arbiter"] = Object{"replicas": 1}
	}
	c.Config["controlPlane"].(Object)["replicas"] = c.Replicas["master"]
	if release >= 21 {
		maybe(r, c.Config["compute"].([]Object)[0], "architecture", "arm64")
	}

	schemes := []string{"redfish-virtualmedia", "idrac-virtualmedia+https", "ilo5-virtualmedia"}
	section["provisioningNetwork"] = pick(r, "Managed", "Unmanaged", "Disabled")
	if section["provisioningNetwork"] != "Disabled" {
		schemes = append(schemes, "redfish+http", "irmc", "ilo4")
		maybe(r, section, "provisioningNetworkCIDR", pick(r, "192.168.8.0/22", "fd00:1101::/64"))
	}

	// Spares are masters or workers, and any host may leave its role to be worked out.
	roles := slices.Repeat([]string{pick(r, "master", "worker")}, r.IntN(3))
	for _, pool := range []string{"master", "arbiter", "worker"} {
		roles = append(roles, slices.Repeat([]string{pool}, c.Replicas[pool])...)
	}
	var hosts []Object
	for i, j := range r.Perm(len(roles)) {
		host := bareMetalHost(r, i, pick(r, schemes...))
		if !oneIn(r, 4) {
			host["role"] = roles[j]
		}
		hosts = append(hosts, host)
	}
	section["hosts"] = hosts
	return c
}

func bareMetalHost(r *rand.Rand, i int, scheme string) Object {
	server := fmt.Sprintf(pick(r, "192.0.2.%d", "[2001:db8::%d]:8443", "BMC-%d.example.com"), 10+i)
	bmc := Object{"address": scheme + "://" + server + "/redfish/v1/Systems/1"}
	maybe(r, bmc, "username", "operator")
	maybe(r, bmc, "password", fmt.Sprint("made-up-", r.Uint32()))
	maybe(r, bmc, "disableCertificateVerification", true)

	mac := fmt.Sprintf(pick(r, "02:00:00:00:00:%02x", "02:00:00:00:00:%02X"), i)
	host := Object{"name": fmt.Sprintf(pick(r, "node-%d", "n%d.example.com", "%d"), i), "bootMACAddress": mac, "bmc": bmc}
	maybe(r, host, "bootMode", pick(r, "UEFI", "UEFISecureBoot", "legacy"))
	maybe(r, host, "hardwareProfile", pick(r, "default", "dell"))
	maybe(r, host, "rootDeviceHints", pick(r, Object{}, Object{"deviceName": "/dev/sdb"},
		Object{"minSizeGigabytes": 200, "rotational": false}))
	maybe(r, host, "networkConfig", pick(r, Object{}, Object{"interfaces": []Object{{"name": "eno1", "mac-address": mac, "mtu": 9000}}}))
	return host
}

func bareMetalPoolSettings(r *rand.Rand) Object {
	selector := Object{"matchLabels": Object{"example.com/rack": pick(r, "a", "010", "")}}
	maybe(r, selector, "matchExpressions", some(r, []Object{
		{"key": "example.com/gpu", "operator": pick(r, "Exists", "!")},
		{"key": "disks", "operator": "gt", "values": []string{"2"}},
		{"key": "coreos.openshift.io/stream", "operator": "in", "values": []string{"rhel-9", "rhel-10"}},
	}))
	return Object{
		"hostSelector": selector,
		"userData":     Object{"name": "custom-user-data"},
		"providerSpec": pick(r, Object{"customDeploy": Object{"method": "start_assisted_install"}},
			Object{"customDeploy": nil, "image": Object{"url": "http://example.com/rhcos", "checksum": "http://example.com/rhcos.md5"}}),
	}
}
