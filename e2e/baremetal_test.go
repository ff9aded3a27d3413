package e2e

import (
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// checkHosts checks that each host of the config is written once, and that each Machine has one.
func (c *cluster) checkHosts() {
	written, hosts := c.config.All("platform.baremetal.hosts"), ofKind(c.objects, "BareMetalHost")
	if len(hosts) != len(written) {
		c.faultf("there are %d BareMetalHosts for %d hosts", len(hosts), len(written))
	}
	consumers := map[string]int{}
	for _, host := range hosts {
		entry := where(written, "name", host.Name())
		if fields := []string{"bmc.address", "bootMACAddress"}; host.At("spec").Text(fields...) != entry.Text(fields...) {
			c.faultf("%s has another host's addresses", host)
		}
		for _, secret := range host.Texts("spec.bmc.credentialsName", "spec.preprovisioningNetworkDataName") {
			c.follow(host, "Secret", object.Object{"name": secret})
		}
		ref := host.At("spec.consumerRef")
		if _, paused := host.At("metadata.annotations")["baremetalhost.metal3.io/paused"]; paused != (ref == nil) {
			c.faultf("%s should be paused or have a Machine, and not both", host)
		}
		if ref == nil {
			continue
		}
		consumers[ref.Text("name")]++
		machine := c.follow(host, "Machine", ref)
		if role := entry.Text("role"); role != "" && role != machine.Label(roleLabel) {
			c.faultf("%s has the role %s, and belongs to %s", host, role, machine)
		}
		if host.Text("spec.userData.name") != machine.At(providerSpec).Text("userData.name") {
			c.faultf("%s boots from other user data than %s", host, machine)
		}
	}
	for _, machine := range ofKind(c.objects, "Machine") {
		if n := consumers[machine.Name()]; n != 1 {
			c.faultf("%s has %d hosts", machine, n)
		}
	}
}

// Hosts boot what the release has, so a refresh has only the release to take.
func TestARefreshOfBareMetalTakesTheRelease(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	sets := s.Capigen(0, "generate", sandbox.Repo("examples/baremetal"), "--only", "workers", "--infra-id", "demo-x7k2p").Stdout
	runs := func(version string) {
		s.Write("live.yaml", sets+"---\n{apiVersion: config.openshift.io/v1, kind: ClusterVersion, status: {desired: {version: "+version+"}}}\n")
	}
	runs("4.20.1")
	s.Capigen(0, "import", "live.yaml", "prod")
	runs("4.21.3")
	s.Capigen(0, "import", "live.yaml", "prod", "--refresh")
	wantText(t, s.Read(settingsIn("prod")), `release: "4.21"`)
}
