package provider_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

// The login in [servicePrincipal].
const (
	subscription = "aaaaaaaa-0000-0000-0000-000000000001"
	tenant       = "aaaaaaaa-0000-0000-0000-000000000002"
	clientID     = "aaaaaaaa-0000-0000-0000-000000000003"
	secret       = "made-up-secret"
)

const (
	// ids are the entries of a credentials file that every login has.
	ids = `"subscriptionId": "` + subscription + `", "tenantId": "` + tenant + `", "clientId": "` + clientID + `"`
	// servicePrincipal is a service principal's credentials file.
	servicePrincipal = `{` + ids + `, "clientSecret": "` + secret + `"}`

	// existingNetwork is the fields of [cluster.Platform] for an existing network.
	existingNetwork = "virtualNetwork: shared, networkResourceGroupName: net-rg, controlPlaneSubnet: masters, computeSubnet: workers"
	// stack is the fields of [cluster.Platform] for Azure Stack Hub.
	stack = "cloudName: AzureStackCloud, armEndpoint: 'https://stack.example.com'"
)

// A cluster is how a test's input differs from a small valid one. Unless it says
// otherwise, each field is the inside of a YAML flow mapping.
type cluster struct {
	// Release is the OpenShift release, by default 4.17.
	Release string
	// Top is more lines for the top of the install-config.
	Top string
	// Name is metadata.name.
	Name string
	// Location replaces the region and baseDomainResourceGroupName.
	Location string
	// Platform is more fields of platform.azure.
	Platform string
	// Defaults, Master and Worker are the three machine sections.
	Defaults, Master, Worker string
	// MasterPool and WorkerPool are more fields of the pools themselves.
	MasterPool, WorkerPool string
	// Facts is the facts of the platform.
	Facts string
	// Credentials is the text of the credentials file, by default [servicePrincipal].
	Credentials string
}

// Input writes the credentials file to a new working directory, and returns the cluster.
func (c cluster) Input(tb testing.TB) sdktest.Input {
	tb.Helper()
	in := sdktest.Input{Facts: "azure: " + mapping(c.Facts) + "\n"}
	in.Config = fmt.Sprintf("apiVersion: v1\nmetadata: {name: %s}\nbaseDomain: example.com\n"+
		"platform: {azure: %s}\ncontrolPlane: %s\ncompute: [%s]\n%s\n",
		cmp.Or(c.Name, "demo"),
		mapping(cmp.Or(c.Location, "region: eastus, baseDomainResourceGroupName: dns"), c.Platform,
			"defaultMachinePlatform: "+mapping(c.Defaults)),
		mapping(c.MasterPool, "platform: {azure: "+mapping(c.Master)+"}"),
		mapping("name: worker", c.WorkerPool, "platform: {azure: "+mapping(c.Worker)+"}"),
		c.Top)
	in.Release = sdktest.Release(tb, cmp.Or(c.Release, "4.17"))
	in.WorkingDir, in.Environ = tb.TempDir(), []string{"AZURE_AUTH_LOCATION=login.json"}
	writeFile(tb, filepath.Join(in.WorkingDir, "login.json"), cmp.Or(c.Credentials, servicePrincipal))
	return in
}

func mapping(entries ...string) string {
	var written []string
	for _, entry := range entries {
		if entry != "" {
			written = append(written, entry)
		}
	}
	return "{" + strings.Join(written, ", ") + "}"
}

// writeFile writes a file, and any directory that it needs.
func writeFile(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	must(tb, os.WriteFile(path, []byte(text), 0o600))
}

// expand spells out the abbreviations that keep tables of diagnostics short: a path
// may start with $platform, $defaults, $master or $worker.
func expand(diagnostics ...string) []string {
	paths := strings.NewReplacer(
		"$platform", "platform.azure",
		"$defaults", "platform.azure.defaultMachinePlatform",
		"$master", "controlPlane.platform.azure",
		"$worker", "compute[0].platform.azure")
	full := make([]string, len(diagnostics))
	for i, diagnostic := range diagnostics {
		full[i] = paths.Replace(diagnostic)
	}
	return full
}

// lines splits a text of diagnostics, and expands each.
func lines(text string) []string {
	var diagnostics []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		diagnostics = append(diagnostics, strings.TrimSpace(line))
	}
	return expand(diagnostics...)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

const (
	modern = `{zones: ["3", "1", "2"], hyperVGenerations: [V2, V1], acceleratedNetworking: true}`
	// sizes has every default size, a confidential one, Old, which offers nothing, and the amd64 boot images.
	sizes = "vmSizes: {Standard_D8s_v3: " + modern + ", Standard_D4s_v3: " + modern +
		", Standard_D8as_v5: " + modern + ", Standard_D4as_v5: " + modern +
		", Standard_D8ps_v5: " + modern + ", Standard_D4ps_v5: " + modern + ", Standard_DC8as_v5: " + modern +
		", Standard_DS4_v2: {hyperVGenerations: [V1, V2]}, Standard_DS3_v2: {hyperVGenerations: [V1]}, " +
		"Old: {hyperVGenerations: [V1]}}, rhcosImages: {amd64: {V1: 'rh:cos:gen1:9.6', V2: 'rh:cos:gen2:9.6'}}"
	networkFacts = sizes + ", virtualNetwork: {id: /the/id, internalLoadBalancerIP: 10.0.0.7}"

	keySet   = "{subscriptionId: " + subscription + ", resourceGroup: keys, name: disks}"
	keySetID = `"/subscriptions/` + subscription + `/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks"`
	image    = "publisher: acme, offer: os, sku: gen2, version: 1.2.3"

	confidential = "type: Standard_DC8as_v5, settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {secureBoot: Enabled, " +
		"virtualizedTrustedPlatformModule: Enabled}}}"
	encryptsDisk = "osDisk: {securityProfile: {securityEncryptionType: DiskWithVMGuestState}}"
	forceCAPI    = "featureSet: CustomNoUpgrade\nfeatureGates: [ClusterAPIInstall=false, ClusterAPIInstall=1]"
)

// input returns the cluster, with [sizes] for its facts if it has none.
func input(t *testing.T, c cluster) sdktest.Input {
	t.Helper()
	c.Facts = cmp.Or(c.Facts, sizes)
	return c.Input(t)
}

func generate(t *testing.T, in sdktest.Input) sdktest.Result {
	t.Helper()
	return sdktest.New(t, provider.New()).Generate(t, in)
}
