package provider_test

import (
	"strings"
	"testing"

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
	h := serve(t)
	h.CheckPools(t, h.Input(t, cluster{Release: "4.22"}), map[string]sdktest.PoolCase{
		"all": pool("cpus: 6, coresPerSocket: 3, memoryMB: 65536, osDisk: {diskSizeGB: 200}, template: gpu",
			`{"numCPUs": 6, "numCoresPerSocket": 3, "memoryMiB": 65536, "diskGiB": 200, "template": "gpu"}`),
		"cpus alone":       pool("cpus: 16", `{"numCPUs": 16}`),
		"gigabytes":        pool("memoryMB: 64", `{"memoryMiB": 64}`, "warning $.memoryMB risky-setting"),
		"small disk":       pool("providerSpec: {diskGiB: 20}", `{"diskGiB": 20}`, "warning $.providerSpec.diskGiB risky-setting"),
		"the base's cores": pool("cpus: 6", "", "error $.cpus conflict"),
		"the base's cpus":  pool("coresPerSocket: 3", "", "error $.coresPerSocket conflict"),
		"no image for arm": {Pool: "architecture: arm64",
			Findings: []string{"error pools[0].architecture missing-field", "warning pools[0].architecture cannot-work"}},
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
	c := cluster{Platform: domains("a", "b"), Settings: "pools: [{name: infra, replicas: 2, zones: [b]}]"}
	set := serve(t).Run(t, c).Object(t, "MachineSet", "infra")
	sdktest.WantField(t, set, "metadata.name", `"test-abcde-infra-1"`)
	sdktest.WantField(t, set, "spec.template.spec.providerSpec.value.workspace.resourcePool", `"/dc1/host/b/Resources"`)
}

func TestPoolsWithStaticAddresses(t *testing.T) {
	t.Parallel()
	h := serve(t)
	in := h.Input(t, withStaticIPs(cluster{}))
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

func TestPoolSettingsSurviveAnImport(t *testing.T) {
	t.Parallel()
	h := serve(t)
	h.CheckImports(t, h.Input(t, cluster{Release: "5.0", Platform: domains("a", "b")}),
		"cpus: 16", "coresPerSocket: 2", "memoryMB: 65536", "osDisk: {diskSizeGB: 200}", "template: gpu")
}

func TestWhatAnImportedPoolHasCanBeAccepted(t *testing.T) {
	t.Parallel()
	h := serve(t)
	live := h.Run(t, cluster{
		Release:  "5.0",
		Settings: "pools: [{name: odd, replicas: 1, platform: {vsphere: {cpus: 16, template: own}}}]",
		Options:  sdktest.Options{Only: sdktest.Workers},
	}).Stdout()
	dump := strings.NewReplacer("numCPUs: 16", "numCPUs: 6", "template: own", `template: ""`).Replace(live)
	imported := h.Import(t, dump, sdktest.Release(t, "5.0"))
	sdktest.WantText(t, imported.Settings, "acceptWarnings:", "cannot-work:", "refused-by-api-server:")
	h.Want(t, h.Generate(t, imported), "")
	if drift := h.Drift(t, imported, dump); len(drift) > 0 {
		t.Errorf("the import differs from its dump: %q", drift)
	}
}
