package e2e

import (
	"slices"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// capigen's own objects stand in for the installer's, and are then changed as chance or a mistake would.
func TestWhatTheInstallerLeavesToChanceIsNoDifference(t *testing.T) {
	t.Parallel()
	const (
		awsCluster = "cluster-api/02_infra-cluster.yaml"
		awsMachine = "cluster-api/machines/10_inframachine_" + runningID
		master     = "openshift/99_openshift-cluster-api_master-machines-0.yaml"
		firstSet   = "openshift/99_openshift-cluster-api_worker-machineset-0.yaml"
	)
	set := func(file, path string, value any) func(*sandbox.Sandbox) {
		return func(s *sandbox.Sandbox) { s.Edit("work/"+file, path, value) }
	}
	reverse := func(file, parent, key string) func(*sandbox.Sandbox) {
		return func(s *sandbox.Sandbox) {
			o := s.ReadYAML("work/" + file)
			slices.Reverse(o.At(parent)[key].([]any))
			s.WriteYAML("work/"+file, o)
		}
	}
	swapNumbers := func(s *sandbox.Sandbox) {
		s.Shell(0, "sed -i.old 's/-worker-0/-worker-X/; s/-worker-1/-worker-0/; s/-worker-X/-worker-1/' work/openshift/*machineset*.yaml")
		s.Shell(0, "rm work/openshift/*.old")
	}
	for name, c := range map[string]struct {
		example, release string
		change           func(*sandbox.Sandbox)
		status           int
	}{
		"the order of subnets":    {"aws-existing-vpc", "4.20", reverse(awsCluster, "spec.network", "subnets"), 0},
		"another subnet":          {"aws-existing-vpc", "4.20", set(awsCluster, "spec.network.subnets.0.id", "other"), 1},
		"the bootstrap subnet":    {"aws-existing-vpc", "4.20", set(awsMachine+"-bootstrap.yaml", "spec.subnet.id", "other"), 0},
		"that in a managed VPC":   {"aws", "4.20", set(awsMachine+"-bootstrap.yaml", "spec.subnet", object.Object{"id": "other"}), 1},
		"a master's subnet":       {"aws-existing-vpc", "4.20", set(awsMachine+"-master-0.yaml", "spec.subnet.id", "other"), 1},
		"that at 4.17":            {"aws-existing-vpc", "4.17", set(awsMachine+"-master-0.yaml", "spec.subnet.id", "other"), 0},
		"a master's zone":         {"aws-existing-vpc", "4.20", set(master, providerSpec+".placement.availabilityZone", "other"), 1},
		"a master's zone at 4.17": {"aws-existing-vpc", "4.17", set(master, providerSpec+".placement.availabilityZone", "other"), 0},
		"the order of zones":      {"gcp", "5.0", reverse("cluster-api/02_gcp-cluster.yaml", "spec", "failureDomains"), 0},
		"the numbers of sets":     {"nutanix-failure-domains", "5.0", swapNumbers, 0},
		"those where they count":  {"vsphere-zones", "5.0", swapNumbers, 1},
		"a numbered set's size":   {"nutanix-failure-domains", "5.0", set(firstSet, setProviderSpec+".vcpuSockets", 9), 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			logIn(s, markers{})
			s.Copy(sandbox.Repo("examples/"+c.example), "prod")
			if c.release == "4.17" { // which has no roles
				s.Edit(configIn("prod"), "platform.aws.vpc", nil)
				s.Edit(configIn("prod"), "platform.aws.subnets", []string{"subnet-0000000000000000b", "subnet-0000000000000000c"})
			}
			if c.example == "gcp" { // so that its cluster lists them
				s.Edit(configIn("prod"), "platform.gcp.defaultMachinePlatform.zones", []string{"us-central1-a", "us-central1-b"})
			}
			generate := func(status int) string {
				return s.Capigen(status, "generate", "prod", "-o", "work", "--force",
					"--infra-id", runningID, "--release", c.release, "--accept", "cannot-work").Stderr
			}
			generate(0)
			s.Remove("work/.capigen-state.json")
			s.Write("work/manifests/cluster-infrastructure-02-config.yml", "status: {infrastructureName: "+runningID+"}")
			for _, role := range []string{"master", "worker"} {
				s.Write("work/openshift/99_openshift-cluster-api_"+role+"-user-data-secret.yaml", "")
			}
			c.change(s)
			if stderr := generate(c.status); c.status != 0 {
				wantText(t, stderr, "has other values than capigen's")
			}
		})
	}
}
