package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	idA = "aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa"
	idB = "bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb"

	dualStack = `networking:
  machineNetwork: [{cidr: "2001:db8::/64"}, {cidr: 192.0.2.0/24}]
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}, {cidr: 10.128.0.0/14, hostPrefix: 23}]
  serviceNetwork: ["fd02::/112", 172.30.0.0/16]`
	ipv6Only = `networking:
  machineNetwork: [{cidr: "2001:db8::/64"}]
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: ["fd02::/112"]`
	twoSubnets = "controlPlanePort: {fixedIPs: [{subnet: {name: six}}, {subnet: {name: four}}]}"
)

// A cluster is the parts of a config that a test cares about. All but top and
// facts are what goes between a mapping's braces.
type cluster struct {
	platform, defaults, master, worker string
	top, facts                         string
	masters                            int // 3 if 0
	noFlavor                           bool
}

// input asks for no Secret, and so needs no credentials.
func (c cluster) input() sdktest.Input {
	if !c.noFlavor {
		c.defaults = "type: big, " + c.defaults
	}
	if c.masters == 0 {
		c.masters = 3
	}
	in := sdktest.Input{Facts: c.facts, Config: fmt.Sprintf(`apiVersion: v1
baseDomain: example.com
metadata: {name: demo}
controlPlane: {replicas: %d, platform: {openstack: {%s}}}
compute: [{name: worker, replicas: 4, platform: {openstack: {%s}}}]
platform: {openstack: {defaultMachinePlatform: {%s}, %s}}
%s`, c.masters, c.master, c.worker, c.defaults, c.platform, c.top)}
	in.OmitSecrets = true
	return in
}

// wantDiagnostics takes P, D, M and W for the paths of the platform, its defaults,
// and the master's and worker's sections.
func wantDiagnostics(t *testing.T, result sdktest.Result, want ...string) {
	t.Helper()
	paths := strings.NewReplacer(" P.", " platform.openstack.", " D.", " platform.openstack.defaultMachinePlatform.",
		" M.", " controlPlane.platform.openstack.", " W.", " compute[0].platform.openstack.")
	var full []string
	for _, diagnostic := range want {
		full = append(full, paths.Replace(diagnostic))
	}
	result.WantFindings(t, full...)
}

// split takes diagnostics that are joined by "; ".
func split(diagnostics string) []string {
	if diagnostics == "" {
		return nil
	}
	return strings.Split(diagnostics, "; ")
}
