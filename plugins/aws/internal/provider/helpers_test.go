package provider_test

import (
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

	noFacts = "amis: null, zones: null, subnets: null, dedicatedHosts: null"

	risky       = " risky-setting"
	cannotWork  = " cannot-work"
	byAPIServer = " refused-by-api-server"
	// unsupported is the warning of every cluster with [publicOnly].
	unsupported = "warning $platform" + risky

	// inVPC is the smallest choice of existing subnets that is accepted.
	inVPC = "subnets: [private-a, public-a]"
)

type cluster = sdktest.Cluster

var (
	assume         = sdktest.Options{Assume: true}
	onlyClusterAPI = sdktest.Options{Only: sdktest.ClusterAPI}
	onlyMachineAPI = sdktest.Options{Only: sdktest.MachineAPI}
	publicOnly     = sdktest.Options{Environ: []string{config.PublicOnlyVariable + "=true"}}
)

// harness lays each cluster over one in us-east-1 that has all the facts above.
func harness(t *testing.T) *sdktest.Harness {
	t.Helper()
	return sdktest.New(t, provider.New()).With(cluster{Platform: "region: us-east-1",
		Facts: join(testAMIs, testZones, testSubnets, testHosts)})
}

func join(items ...string) string { return strings.Join(items, ", ") }

func run(t *testing.T, c cluster) sdktest.Result {
	t.Helper()
	result := harness(t).Run(t, c)
	if result.Refused() {
		t.Fatalf("refused:\n%s", result.Stderr())
	}
	return result
}

// repeat returns n items, each made from the format and its index.
func repeat(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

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
