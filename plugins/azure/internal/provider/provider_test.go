package provider_test

import (
	"cmp"
	"testing"

	"github.com/capigen/capigen/plugins/azure/internal/azuretest"
	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

type cluster = azuretest.Cluster

const (
	modern = `{zones: ["3", "1", "2"], hyperVGenerations: [V2, V1], acceleratedNetworking: true}`
	// sizes has every default size, and Old, which offers nothing.
	sizes = "vmSizes: {Standard_D8s_v3: " + modern + ", Standard_D4s_v3: " + modern +
		", Standard_D8ps_v5: " + modern + ", Standard_D4ps_v5: " + modern +
		", Standard_DS4_v2: {hyperVGenerations: [V1, V2]}, Standard_DS3_v2: {hyperVGenerations: [V1]}, Old: {hyperVGenerations: [V1]}}"
	networkFacts = sizes + ", virtualNetwork: {id: /the/id, internalLoadBalancerIP: 10.0.0.7}"

	keySet   = "{subscriptionId: " + azuretest.Subscription + ", resourceGroup: keys, name: disks}"
	keySetID = `"/subscriptions/` + azuretest.Subscription + `/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks"`
	image    = "publisher: acme, offer: os, sku: gen2, version: 1.2.3"

	confidential = "settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}}"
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

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func TestStarterNeedsNoCredentials(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: provider.New().StarterConfig, Facts: provider.New().StarterFacts}
	in.OmitSecrets = true
	result := generate(t, in)
	result.WantFindings(t)
	if len(result.Objects) != 20 || result.OmittedSecrets != 1 {
		t.Errorf("got %d objects and %d Secrets left out, want 20 and 1", len(result.Objects), result.OmittedSecrets)
	}
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}
