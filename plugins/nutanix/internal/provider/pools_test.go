package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// equipped has workers with something in each list.
var equipped = cluster{
	Release: "5.0",
	Worker:  "categories: [{key: a, value: b}], gpus: [{type: Name, name: T4}], dataDisks: [{diskSize: 10Gi}]",
}

// pool returns a case with these settings, and either a change or findings, or both.
func pool(settings, change string, findings ...string) sdktest.PoolCase {
	return sdktest.PoolCase{Pool: "platform: {nutanix: {" + settings + "}}", Change: change, Findings: findings}
}

// refused returns a case whose patch the webhook would refuse at that field.
func refused(patch, field string) sdktest.PoolCase {
	return pool("providerSpec: {"+patch+"}", "", "error $.providerSpec."+field+" refused-by-api-server")
}

func TestPoolSettings(t *testing.T) {
	t.Parallel()
	h := serve(t)
	h.CheckPools(t, h.Input(t, equipped), map[string]sdktest.PoolCase{
		"sizes": pool("cpus: 2, coresPerSocket: 8, memoryMiB: 65536, osDisk: {diskSizeGiB: 200}",
			`{"vcpuSockets": 2, "vcpusPerSocket": 8, "memorySize": "64Gi", "systemDiskSize": "200Gi"}`),
		"an image":    pool("image: {type: uuid, uuid: x}", `{"image": {"type": "uuid", "uuid": "x", "name": null}}`),
		"a boot type": pool("bootType: SecureBoot", `{"bootType": "SecureBoot"}`),
		"a project":   pool("project: {type: name, name: Apps, uuid: x}", `{"project": {"type": "name", "name": "Apps"}}`),
		"categories": pool("categories: [{key: a, value: c}, {key: a, value: b}]",
			`{"categories": [{"key": "a", "value": "b"}, {"key": "a", "value": "c"}]}`),
		"GPUs": pool("gpus: [{type: DeviceID, deviceID: 7}]", `{"gpus": [{"type": "DeviceID", "deviceID": 7}]}`),
		"disks": pool(
			"dataDisks: [{diskSize: 2048Mi, storageConfig: {diskMode: Flash, storageContainer: {uuid: c}}, dataSourceImage: {name: i}}]",
			`{"dataDisks": [{"diskSize": "2Gi", "storageConfig": {"diskMode": "Flash", "storageContainer": {"type": "uuid", "uuid": "c"}},
			"dataSource": {"type": "name", "name": "i"}}]}`),

		"gigabytes":       pool("memoryMiB: 64", `{"memorySize": "64Mi"}`, "warning $.memoryMiB risky-setting"),
		"no sockets":      pool("providerSpec: {vcpuSockets: 0}", `{"vcpuSockets": 0}`, "warning $.providerSpec.vcpuSockets cannot-work"),
		"half an image":   pool("image: {type: name}", "", "error $.image.name missing-field"),
		"a small disk":    pool("dataDisks: [{diskSize: 1G}]", "", "error $.dataDisks[0].diskSize invalid-value"),
		"an empty source": pool("dataDisks: [{diskSize: 1Gi, dataSourceImage: {}}]", "", "error $.dataDisks[0].dataSourceImage missing-field"),
		"a reference": pool("dataDisks: [{diskSize: 1Gi, dataSourceImage: {name: i, referenceName: r}}]", "",
			"error $.dataDisks[0].dataSourceImage.referenceName unknown-field"),
		"arm64": {
			Pool:   "architecture: arm64, platform: {nutanix: {image: {type: name, name: arm}}}",
			Change: `{"image": {"name": "arm"}}`, Findings: []string{"warning pools[0].architecture cannot-work"},
		},
	})
}

func TestAnEmptyListRemovesTheBases(t *testing.T) {
	t.Parallel()
	c := equipped
	c.Settings = "pools: [{name: plain, replicas: 1, platform: {nutanix: {gpus: [], dataDisks: []}}}]"
	set := serve(t).Run(t, c).Object(t, "MachineSet", "plain")
	sdktest.WantField(t, set, setSpec+"gpus[0]", "")
	sdktest.WantField(t, set, setSpec+"dataDisks[0]", "")
}

func TestWhatTheWebhookRefuses(t *testing.T) {
	t.Parallel()
	disk := func(keys, field string) sdktest.PoolCase {
		return refused("dataDisks: [{diskSize: 1Gi, "+keys+"}]", "dataDisks[0]."+field)
	}
	h := serve(t)
	h.CheckPools(t, h.Input(t, cluster{}), map[string]sdktest.PoolCase{
		"cluster":        refused("cluster: {type: name}", "cluster.name"),
		"image":          refused("image: {type: id}", "image.type"),
		"project":        refused("project: {type: uuid}", "project.uuid"),
		"no subnet":      refused("subnets: []", "subnets"),
		"a subnet twice": refused("subnets: [{type: uuid, uuid: a}, {type: uuid, uuid: a}]", "subnets[1]"),
		"Secret":         refused("credentialsSecret: {name: ''}", "credentialsSecret.name"),
		"boot type":      refused("bootType: uefi", "bootType"),
		"category":       refused("categories: [{key: a}]", "categories[0].value"),
		"GPU":            refused("gpus: [{type: DeviceID}]", "gpus[0].deviceID"),
		"disk size":      refused("dataDisks: [{diskSize: 1G}]", "dataDisks[0].diskSize"),
		"CD-ROM":         disk("deviceProperties: {deviceType: CDRom, adapterType: PCI}", "deviceProperties.adapterType"),
		"disk mode":      disk("storageConfig: {}", "storageConfig.diskMode"),
		"container":      disk("storageConfig: {diskMode: Flash, storageContainer: {type: name}}", "storageConfig.storageContainer"),
		"source":         disk("dataSource: {type: uuid}", "dataSource.uuid"),
	})
}

func TestPoolZonesAreFailureDomains(t *testing.T) {
	t.Parallel()
	h := serve(t)
	c := inDomains("a", "b")
	c.Settings = "pools: [{name: infra, replicas: 2, zones: [b]}]"
	set := h.Run(t, c).Object(t, "MachineSet", "infra")
	sdktest.WantField(t, set, "metadata.name", `"test-abcde-infra-1"`)
	sdktest.WantField(t, set, setSpec+"cluster", uuid("pe-b"))

	c.WorkerPool = "replicas: 0"
	h.Want(t, h.Run(t, c), "error pools[0].name not-supported; warning compute[0].replicas no-effect")
}

func TestPoolSettingsSurviveAnImport(t *testing.T) {
	t.Parallel()
	h := serve(t)
	spread := inDomains("a", "b")
	spread.Release = "5.0"
	h.CheckImports(t, h.Input(t, spread),
		"cpus: 2", "coresPerSocket: 4", "memoryMiB: 20000", "osDisk: {diskSizeGiB: 1024}", "bootType: UEFI",
		"image: {type: uuid, uuid: x}", "project: {type: name, name: Apps}", "categories: [{key: a, value: b}]",
		"gpus: [{type: Name, name: T4}, {type: DeviceID, deviceID: 0}]",
		"dataDisks: [{diskSize: 2G, deviceProperties: {deviceType: CDRom, adapterType: IDE, deviceIndex: 1}, dataSourceImage: {name: i}}]",
		"dataDisks: [{diskSize: 1Ti, storageConfig: {diskMode: Flash, storageContainer: {uuid: c}}, dataSourceImage: {uuid: i}}]")
	h.CheckImports(t, h.Input(t, equipped), "dataDisks: [{diskSize: 20Gi}]", "gpus: [{type: Name, name: L40}]")
}

func TestOddSetsAreImportedExactly(t *testing.T) {
	t.Parallel()
	h := serve(t)
	live := h.Run(t, cluster{
		Release:  "5.0",
		Settings: "pools: [{name: odd, replicas: 1, platform: {nutanix: {memoryMiB: 32768, bootType: UEFI, dataDisks: [{diskSize: 5Gi}]}}}]",
		Options:  sdktest.Options{Only: sdktest.Workers},
	}).Stdout()
	dump := strings.NewReplacer("32Gi", "32G", "bootType: UEFI", "bootType: uefi", "5Gi", "5Mi").Replace(live)
	imported := h.Import(t, dump, sdktest.Release(t, "5.0"))
	sdktest.WantText(t, imported.Settings, "refused-by-api-server:", `memorySize: "32G"`)
	h.Want(t, h.Generate(t, imported), "")
	if drift := h.Drift(t, imported, dump); len(drift) > 0 {
		t.Errorf("the import differs from its dump: %q", drift)
	}
}

func TestWhatTheWebhookRewritesIsNoDrift(t *testing.T) {
	t.Parallel()
	h := serve(t)
	in := h.Input(t, cluster{Settings: "pools: [{name: p, replicas: 1}]", Options: sdktest.Options{Only: sdktest.Workers}})
	live := h.Generate(t, in).Stdout()
	in.Settings = "pools: [{name: p, replicas: 1, platform: {nutanix: {providerSpec: " +
		"{memorySize: 16384Mi, userDataSecret: null, credentialsSecret: null, bootType: null, project: null}}}}]"
	if drift := h.Drift(t, in, live); len(drift) > 0 {
		t.Errorf("got the drift %q", drift)
	}
}
