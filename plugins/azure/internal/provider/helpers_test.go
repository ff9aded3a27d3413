package provider_test

import (
	"os"
	"path/filepath"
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

type cluster = sdktest.Cluster

var (
	assume         = sdktest.Options{Assume: true}
	onlyClusterAPI = sdktest.Options{Only: sdktest.ClusterAPI}
	onlyMachineAPI = sdktest.Options{Only: sdktest.MachineAPI}
)

// homeless returns the provider, and a small valid cluster with the facts [sizes], on a machine with no credentials.
func homeless(t *testing.T) *sdktest.Harness {
	t.Helper()
	home := t.TempDir()
	return sdktest.New(t, provider.New()).With(cluster{
		Name: "demo", Platform: "region: eastus, baseDomainResourceGroupName: dns", Facts: sizes,
		Options: sdktest.Options{WorkingDir: home, Environ: []string{"HOME=" + home}},
	})
}

// azure is [homeless] with a login.
func azure(t *testing.T) *sdktest.Harness {
	t.Helper()
	return homeless(t).With(cluster{Options: login(t, servicePrincipal)})
}

// login returns the options of a machine whose credentials file has this text.
func login(t *testing.T, file string) sdktest.Options {
	t.Helper()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "login.json"), file)
	return sdktest.Options{WorkingDir: dir, Environ: []string{"AZURE_AUTH_LOCATION=login.json"}}
}

// writeFile writes a file, and any directory that it needs.
func writeFile(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	must(tb, os.WriteFile(path, []byte(text), 0o600))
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
	networkFacts = "virtualNetwork: {id: /the/id, internalLoadBalancerIP: 10.0.0.7}"

	keySet   = "{subscriptionId: " + subscription + ", resourceGroup: keys, name: disks}"
	keySetID = `"/subscriptions/` + subscription + `/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks"`
	image    = "publisher: acme, offer: os, sku: gen2, version: 1.2.3"

	confidential = "type: Standard_DC8as_v5, settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {secureBoot: Enabled, " +
		"virtualizedTrustedPlatformModule: Enabled}}}"
	encryptsDisk = "osDisk: {securityProfile: {securityEncryptionType: DiskWithVMGuestState}}"
	forceCAPI    = "featureSet: CustomNoUpgrade\nfeatureGates: [ClusterAPIInstall=false, ClusterAPIInstall=1]"
)
