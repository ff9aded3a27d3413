package provider_test

import (
	"cmp"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/plugins/aws/internal/provider"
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
    {id: private-e, vpc: vpc-1, zone: us-east-1e, cidr: 10.0.6.0/24},
    {id: wavelength, vpc: vpc-1, zone: us-east-1-wl1-bos-wlz-1, cidr: 10.0.7.0/24},
    {id: other-vpc, vpc: vpc-2, zone: us-east-1b, cidr: 10.0.5.0/24, public: true},
    {id: outside, vpc: vpc-1, zone: us-east-1b, cidr: 10.9.0.0/24, public: true},
    {id: edge, vpc: vpc-1, zone: us-east-1-nyc-1a, cidr: 10.9.1.0/24, public: true}]`
	testHosts = `dedicatedHosts: [{id: h-0000000a, zone: us-east-1a}, {id: h-0000001a, zone: us-east-1a},
    {id: h-0000000b, zone: us-east-1b}]`

	// inVPC is the smallest choice of existing subnets that is accepted.
	inVPC = "subnets: [private-a, public-a]"
)

// A cluster is a test's input. Its text fields are the insides of YAML mappings in braces.
type cluster struct {
	region                         string // us-east-1 by default
	platform, master, worker, edge string // the aws sections; a pool without one is not listed
	top                            string // more lines of the config
	facts                          string // all of the above by default
	release                        string // 4.17 by default
	assume, publicOnly             bool
}

func (c cluster) input(t *testing.T) sdktest.Input {
	t.Helper()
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
	in := sdktest.Input{Config: text, Facts: "aws: {" + cmp.Or(c.facts, join(testAMIs, testZones, testSubnets, testHosts)) + "}\n"}
	in.Assume = c.assume
	in.Release = sdktest.Release(t, cmp.Or(c.release, "4.17"))
	if c.publicOnly {
		in.Environ = []string{config.PublicOnlyVariable + "=false"} // any value turns it on
	}
	return in
}

func join(items ...string) string { return strings.Join(items, ", ") }

func run(t *testing.T, c cluster) sdktest.Result {
	t.Helper()
	result := sdktest.New(t, provider.New()).Generate(t, c.input(t))
	if result.Refused() {
		t.Fatalf("refused:\n%s", result.Stderr())
	}
	return result
}

// A check is a cluster and its diagnostics, with ";" between them.
type check struct {
	cluster cluster
	want    string
}

func runChecks(t *testing.T, checks map[string]check) {
	t.Helper()
	h := sdktest.New(t, provider.New())
	expand := strings.NewReplacer(
		"$aws", "platform.aws", "$defaults", "platform.aws.defaultMachinePlatform", "$network", "networking.machineNetwork[0].cidr",
		"$subnets", "platform.aws.vpc.subnets",
		"$master", "controlPlane.platform.aws", "$worker", "compute[0].platform.aws", "$edge", "compute[1].platform.aws",
	)
	for name, c := range checks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var want []string
			if c.want != "" {
				want = strings.Split(expand.Replace(c.want), "; ")
			}
			h.Generate(t, c.cluster.input(t)).WantFindings(t, want...)
		})
	}
}

// repeat returns n items, each made from the format and its index.
func repeat(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func defaults(section string) string { return "defaultMachinePlatform: {" + section + "}" }

func network(cidr string) string { return "networking: {machineNetwork: [{cidr: '" + cidr + "'}]}" }

func trustBundle(text string) string { return "additionalTrustBundle: " + strconv.Quote(text) }

func certificate(t *testing.T) string {
	t.Helper()
	key, template := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), &x509.Certificate{SerialNumber: big.NewInt(1)}
	der, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}
