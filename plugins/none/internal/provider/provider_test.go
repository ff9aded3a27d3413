package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/none/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestRules(t *testing.T) {
	t.Parallel()
	const (
		ipv6First = `networking:
  machineNetwork: [{cidr: 'fd00::/64'}, {cidr: 10.0.0.0/16}]
  serviceNetwork: [172.30.0.0/16, 'fd02::/112']
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: 'fd01::/48', hostPrefix: 64}]`
		twoNodes = `controlPlane:
  replicas: 2
  fencing:
    credentials:
    - {hostName: a, address: 'redfish://192.0.2.1', username: u, password: s3cr3t-a}
    - {hostName: b, address: 'redfish://192.0.2.2', username: u, password: s3cr3t-a}
`
		arbiter     = "controlPlane: {replicas: 2}\narbiter: {replicas: 1}"
		credentials = "error controlPlane.fencing.credentials"
	)
	edit := func(old, with string) string { return strings.Replace(twoNodes, old, with, 1) }
	h := sdktest.New(t, provider.New())
	for _, row := range [][]string{
		{"4.17", "capabilities: {baselineCapabilitySet: None, additionalEnabledCapabilities: [Ingress]}"},
		{"4.22", "controlPlane: {replicas: 1}"},
		{"4.17", "publish: Internal", "error publish not-supported"},
		{"4.17", "controlPlane: {platform: {none: {}}}", "error controlPlane.platform.none not-supported"},
		{"4.18", ipv6First, "error networking.machineNetwork not-supported"},
		{"4.19", ipv6First},
		{"4.18", "controlPlane: {replicas: 2}"},
		{"4.19", "controlPlane: {replicas: 2}", credentials + " conflict"},
		{"4.21", twoNodes, "error controlPlane.fencing conflict"},
		{"4.21", edit("redfish:", "ipmi:") + "featureSet: TechPreviewNoUpgrade"},
		{"4.22", twoNodes},
		{"4.22", edit("redfish:", "ipmi:"), credentials + "[0].address invalid-value"},
		{"4.22", edit("replicas: 2", "replicas: 3"), credentials + " conflict"},
		{"4.22", edit("hostName: b", "hostName: a"), credentials + "[1].hostName duplicate-value"},
		{"4.22", edit("username: u, ", ""), credentials + "[0].username missing-field"},
		{"4.22", edit("hostName: b", "macAddress: '02:00:00:00:00:0b'"),
			credentials + "[1].macAddress not-supported", credentials + "[1].hostName missing-field"},
		{"4.23", edit("hostName: b", "macAddress: '02:00:00:00:00:0b'")},
		{"5.0", "compute: [{name: worker, management: ClusterAPI}]", "error compute[0].management not-supported"},
		{"4.21", arbiter, "error arbiter not-supported"},
		{"4.22", arbiter},
		{"4.22", "arbiter: {}", "error arbiter.replicas invalid-value"},
		{"4.22", "controlPlane: {replicas: 1}\narbiter: {replicas: 1}", "error arbiter.replicas conflict"},
	} {
		in := sdktest.Input{Config: "apiVersion: v1\nbaseDomain: example.com\nmetadata: {name: a.b}\nplatform: {none: {}}\n" + row[1]}
		in.Release = sdktest.Release(t, row[0])
		result := h.Generate(t, in)
		if result.WantFindings(t, row[2:]...); len(result.Objects) > 0 {
			t.Errorf("got objects:\n%s", result.Stdout())
		}
	}
}
