package provider

import (
	"cmp"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	testAMIs  = "amis: {amd64: ami-amd, arm64: ami-arm}"
	testZones = `zones: [{name: us-east-1c}, {name: us-east-1a}, {name: us-east-1b},
    {name: us-east-1-nyc-1a, type: local-zone, group: us-east-1-nyc-1, parent: us-east-1a, instanceTypes: [c5d.2xlarge]},
    {name: us-east-1-wl1-bos-wlz-1, type: wavelength-zone, instanceTypes: [r5.2xlarge]}]`
	testSubnets = `subnets: [
    {id: private-a, vpc: vpc-1, zone: us-east-1a, cidr: 10.0.0.0/24},
    {id: second-a, vpc: vpc-1, zone: us-east-1a, cidr: 10.0.1.0/24},
    {id: private-b, vpc: vpc-1, zone: us-east-1b, cidr: 10.0.2.0/24},
    {id: public-a, vpc: vpc-1, zone: us-east-1a, cidr: 10.0.3.0/24, public: true},
    {id: public-b, vpc: vpc-1, zone: us-east-1b, cidr: 10.0.4.0/24, public: true},
    {id: other-vpc, vpc: vpc-2, zone: us-east-1b, cidr: 10.0.5.0/24, public: true},
    {id: outside, vpc: vpc-1, zone: us-east-1b, cidr: 10.9.0.0/24, public: true},
    {id: edge, vpc: vpc-1, zone: us-east-1-nyc-1a, cidr: 10.9.1.0/24, public: true}]`

	// inVPC is the smallest choice of existing subnets that is accepted.
	inVPC = "subnets: [private-a, public-a]"
)

// A cluster is a test's input. Its text fields are the insides of YAML mappings in braces.
type cluster struct {
	region                         string // us-east-1 by default
	platform, master, worker, edge string // the aws sections; a pool without one is not listed
	top                            string // more lines of the config
	facts                          string // all of the above by default
	assume, publicOnly             bool
}

func (c cluster) input() sdktest.Input {
	text := "apiVersion: v1\nmetadata: {name: test}\nbaseDomain: example.com\n" + c.top + "\n" +
		"platform: {aws: {region: " + cmp.Or(c.region, "us-east-1") + ", " + c.platform + "}}\n"
	if c.master != "" {
		text += "controlPlane: {platform: {aws: {" + c.master + "}}}\n"
	}
	if c.worker != "" || c.edge != "" {
		text += "compute:\n- {name: worker, platform: {aws: {" + c.worker + "}}}\n"
	}
	if c.edge != "" {
		text += "- {name: edge, platform: {aws: {" + c.edge + "}}}\n"
	}
	in := sdktest.Input{Config: text, Facts: "aws: {" + cmp.Or(c.facts, join(testAMIs, testZones, testSubnets)) + "}\n"}
	in.Assume = c.assume
	if c.publicOnly {
		in.Environ = []string{config.PublicOnlyVariable + "=false"} // any value turns it on
	}
	return in
}

func join(items ...string) string { return strings.Join(items, ", ") }

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, New()).Golden(t, "testdata")
}

func TestStarter(t *testing.T) {
	t.Parallel()
	p := New()
	result := sdktest.New(t, p).Generate(t, sdktest.Input{Config: p.StarterConfig, Facts: p.StarterFacts})
	result.WantFindings(t)
	result.Object(t, "AWSCluster", "02_infra-cluster")
}

func FuzzGenerate(f *testing.F) { sdktest.New(f, New()).Fuzz(f, "testdata") }
