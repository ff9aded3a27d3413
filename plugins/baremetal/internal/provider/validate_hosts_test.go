package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestHosts(t *testing.T) {
	t.Parallel()
	invalid := func(keys, field string) sdktest.Case {
		return sdktest.Case{withHost(keys), "error $platform.hosts[2]." + field + " invalid-value"}
	}
	long := "name: " + strings.Repeat("a", 253-len("-bmc-secret"))
	mtu := withHost("networkConfig: {interfaces: [x, {mtu: 1500}, {mtu: '9000'}]}")
	harness(t).Check(t, map[string]sdktest.Case{
		"null": {cluster{Platform: hosts(host(0, ""), host(1, ""), host(2, ""), "null")},
			"error $platform.hosts[3] missing-field"},
		"no name":                 {withHost("name: null"), "error $platform.hosts[2].name missing-field"},
		"upper case":              invalid("name: H2", "name"),
		"UUID":                    invalid("name: 0a1b2c3d-0000-4000-8000-000000000001", "name"),
		"longest name":            {withHost(long), ""},
		"long name":               invalid(long+"a", "name"),
		"long for networkConfig":  invalid(long+", networkConfig: {}", "name"),
		"same name":               {withHost("name: h0"), "error $platform.hosts[2].name duplicate-value"},
		"no MAC":                  {withHost("bootMACAddress: null"), "error $platform.hosts[2].bootMACAddress missing-field"},
		"MAC with hyphens":        invalid("bootMACAddress: 02-00-00-00-00-02", "bootMACAddress"),
		"boot mode":               invalid("bootMode: uefi", "bootMode"),
		"unknown role":            invalid("role: control-plane", "role"),
		"profile":                 {withHost("hardwareProfile: hpe"), "warning $platform.hosts[2].hardwareProfile risky-setting"},
		"device":                  {withHost("rootDeviceHints: {deviceName: /dev/sda}"), ""},
		"device with no /dev":     invalid("rootDeviceHints: {deviceName: sda}", "rootDeviceHints.deviceName"),
		"device in a directory":   invalid("rootDeviceHints: {deviceName: /dev/mapper/root}", "rootDeviceHints.deviceName"),
		"negative size":           invalid("rootDeviceHints: {minSizeGigabytes: -1}", "rootDeviceHints.minSizeGigabytes"),
		"networkConfig as a list": invalid("networkConfig: [a]", "networkConfig"),
		"mtu before 4.20":         {atRelease("4.19", mtu), "warning $platform.hosts[2].networkConfig.interfaces[2].mtu invalid-value"},
		"mtu":                     {atRelease("4.20", mtu), "error $platform.hosts[2].networkConfig.interfaces[2].mtu invalid-value"},
		"same MAC in another case": {cluster{Platform: hosts(host(10, ""), host(1, ""), host(2, "bootMACAddress: '02:00:00:00:00:0A'"))},
			"error $platform.hosts[2].bootMACAddress duplicate-value"},
	})
}

func TestBMCs(t *testing.T) {
	t.Parallel()
	const at = "error $platform.hosts[2].bmc.address "
	disabled := func(address string) cluster {
		c := withBMC(address)
		c.Platform += ", provisioningNetwork: Disabled"
		return c
	}
	secure := func(address string) cluster {
		return withHost("bootMode: UEFISecureBoot, bmc: {address: '" + address + "'}")
	}
	checks := map[string]sdktest.Case{
		"missing":               {withHost("bmc: null"), at + "missing-field"},
		"repeated":              {withBMC("redfish-virtualmedia://bmc0"), at + "duplicate-value"},
		"virtual media":         {disabled("ilo4-virtualmedia+https://a"), ""},
		"network boot":          {disabled("redfish://a"), at + "conflict"},
		"secure boot":           {secure("irmc://a"), ""},
		"no secure boot, idrac": {secure("idrac+https://a"), "error $platform.hosts[2].bootMode conflict"},
		"no secure boot, bare":  {secure("a:623"), "error $platform.hosts[2].bootMode conflict"},
	}
	for _, address := range []string{
		"a", "A.example.com:623", "192.0.2.1:623", "[2001:db8::1]", "libvirt://a:6230/", "ibmc+http://[::1]:80/a?b",
	} {
		checks[address] = sdktest.Case{withBMC(address), ""}
	}
	for _, address := range []string{
		"https://a", "ilo4+http://a", "ipmi+https://a", "redfish+://a", "ipmi://", "ipmi://a_b", "ipmi://a:65536", "ipmi://a:x",
		"2001:db8::1", "ipmi://2001:db8::1:623", "ipmi://[a]", "a/redfish/v1", " ipmi://a", "ipmi://admin@a",
	} {
		checks[address] = sdktest.Case{withBMC(address), at + "invalid-value"}
	}
	harness(t).Check(t, checks)
}

func TestRoles(t *testing.T) {
	t.Parallel()
	const tooFew, arbiter = "error $platform.hosts conflict", "arbiter: {replicas: 1}"
	twoAnd := func(others ...string) cluster {
		return cluster{Top: arbiter, MasterPool: "replicas: 2", Platform: roles(append([]string{"master", "master"}, others...)...)}
	}
	harness(t).Check(t, map[string]sdktest.Case{
		"two for three":         {cluster{Platform: roles("", "")}, tooFew},
		"no worker":             {cluster{WorkerPool: "replicas: 1"}, tooFew},
		"a worker is no master": {cluster{Platform: roles("master", "master", "worker")}, tooFew},
		"a spare master is no worker": {cluster{WorkerPool: "replicas: 1", Platform: roles("master", "master", "master", "master")},
			tooFew + "; warning $platform.hosts[3].role no-effect"},
		"one with no role":    {cluster{Platform: roles("", "master", "master")}, "warning $platform.hosts[0].role risky-setting"},
		"arbiter":             {twoAnd("arbiter"), ""},
		"no arbiter":          {twoAnd("worker"), tooFew},
		"spare arbiter":       {twoAnd("arbiter", "arbiter"), "error $platform.hosts[3].role conflict"},
		"arbiter and no pool": {cluster{Platform: roles("master", "master", "master", "arbiter")}, "error $platform.hosts[3].role conflict"},
		"arbiter's gate":      {atRelease("4.19", twoAnd("arbiter")), "error arbiter conflict"},
		"arbiter at 4.18": {cluster{Release: "4.18", Platform: roles("master", "master", "master", "arbiter")},
			"error $platform.hosts[3].role not-supported"},
	})
}

func TestAgentBased(t *testing.T) {
	t.Parallel()
	agent := func(c cluster, keys string, findings ...string) sdktest.Case {
		c.Platform = hosts(host(0, "bmc: null, "+keys)) + ", " + c.Platform
		return sdktest.Case{c, strings.Join(append(findings, "warning $platform.hosts no-effect"), ";")}
	}
	const unused = "provisioningNetworkCIDR: 10.0.0.0/24, provisioningDHCPRange: x, libvirtURI: x, externalMACAddress: x, " +
		"bootstrapExternalStaticIP: 10.0.0.9, additionalNTPServers: [_]"
	harness(t).Check(t, map[string]sdktest.Case{
		"what it does not use": agent(withPlatform(unused), "bootMode: UEFISecureBoot"),
		"an address":           agent(withPlatform("clusterProvisioningIP: x"), "", "error $platform.clusterProvisioningIP invalid-value"),
		"a name":               agent(cluster{}, "name: A", "error $platform.hosts[0].name invalid-value"),
		"no MAC":               agent(cluster{}, "bootMACAddress: null", "warning $platform.hosts[0].bootMACAddress risky-setting"),
		"hints": agent(cluster{}, "rootDeviceHints: {wwnWithExtension: a, wwnVendorExtension: b}",
			"warning $platform.hosts[0].rootDeviceHints.wwnWithExtension risky-setting",
			"warning $platform.hosts[0].rootDeviceHints.wwnVendorExtension risky-setting"),
		"five masters": agent(cluster{MasterPool: "replicas: 5"}, ""),
		"six masters":  agent(cluster{MasterPool: "replicas: 6"}, "", "error controlPlane.replicas not-supported"),
		"s390x": agent(cluster{MasterPool: "architecture: s390x", WorkerPool: "architecture: s390x"}, "",
			"error controlPlane.architecture not-supported"),
	})
}
