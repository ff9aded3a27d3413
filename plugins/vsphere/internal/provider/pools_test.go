package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

// pool returns a case with these settings, and either a change or findings, or both.
func pool(settings, change string, findings ...string) sdktest.PoolCase {
	return sdktest.PoolCase{Pool: "platform: {vsphere: {" + settings + "}}", Change: change, Findings: findings}
}

// refused returns a case whose patch the webhook would refuse at that field.
func refused(patch, field string) sdktest.PoolCase {
	return pool("providerSpec: {"+patch+"}", "", "error $.providerSpec."+field+" refused-by-api-server")
}

func TestPoolSettings(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).CheckPools(t, cluster{release: "4.22"}.input(t), map[string]sdktest.PoolCase{
		"all": pool("cpus: 6, coresPerSocket: 3, memoryMB: 65536, osDisk: {diskSizeGB: 200}, template: gpu",
			`{"numCPUs": 6, "numCoresPerSocket": 3, "memoryMiB": 65536, "diskGiB": 200, "template": "gpu"}`),
		"cpus alone":       pool("cpus: 16", `{"numCPUs": 16}`),
		"gigabytes":        pool("memoryMB: 64", `{"memoryMiB": 64}`, "warning $.memoryMB risky-setting"),
		"small disk":       pool("providerSpec: {diskGiB: 20}", `{"diskGiB": 20}`, "warning $.providerSpec.diskGiB risky-setting"),
		"the base's cores": pool("cpus: 6", "", "error $.cpus conflict"),
		"the base's cpus":  pool("coresPerSocket: 3", "", "error $.coresPerSocket conflict"),
		"no image for arm": {Pool: "architecture: arm64",
			Findings: []string{"error pools[0].architecture missing-field", "warning pools[0].architecture risky-setting"}},
		"no template":       refused("template: null", "template"),
		"folder":            refused("workspace: {folder: /other/vm/f}", "workspace.folder"),
		"no network":        refused("network: {devices: []}", "network.devices"),
		"unnamed network":   refused("network: {devices: [{networkName: a}, {}]}", "network.devices[1].networkName"),
		"tag":               refused("tagIDs: ["+tag(1)+", gpu]", "tagIDs[1]"),
		"disk without size": refused("dataDisks: [{name: data}]", "dataDisks[0].sizeGiB"),
	})
}

func TestPoolZonesAreFailureDomains(t *testing.T) {
	t.Parallel()
	in := cluster{domains: domains("a", "b")}.input(t)
	in.Settings = "pools: [{name: infra, replicas: 2, zones: [b]}]"
	set := sdktest.New(t, provider.New()).Generate(t, in).Object(t, "MachineSet", "infra")
	sdktest.WantField(t, set, "metadata.name", `"test-abcde-infra-1"`)
	sdktest.WantField(t, set, "spec.template.spec.providerSpec.value.workspace.resourcePool", `"/dc1/host/b/Resources"`)
}

func TestPoolsWithStaticAddresses(t *testing.T) {
	t.Parallel()
	in := withStaticIPs(cluster{}).input(t)
	h := sdktest.New(t, provider.New())
	for pools, refused := range map[string]bool{
		"{name: worker, labels: {a: b}}":                         false,
		"{name: p, replicas: 1}":                                 true,
		"{name: p, replicas: 1, platform: {vsphere: {cpus: 8}}}": true,
		"{name: p, replicas: 1, platform: {vsphere: {providerSpec: {network: {devices: [{networkName: dhcp}]}}}}}": false,
	} {
		in.Settings = "pools: [" + pools + "]"
		if r := h.Generate(t, in); r.Refused() != refused {
			t.Errorf("%s: refused is %t\n%s", pools, r.Refused(), r.Stderr())
		}
	}
}
