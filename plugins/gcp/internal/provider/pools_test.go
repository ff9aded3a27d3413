package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func settings(keys string) string { return "platform: {gcp: {" + keys + "}}" }

func patch(keys string) string { return settings("providerSpec: {" + keys + "}") }

// disks returns the change that gives the workers' boot disk these keys, which are JSON, in place of its own.
func disks(size, diskType, image, more string) string {
	return `"disks": [{"autoDelete": true, "boot": true, "labels": {}, "sizeGb": ` + size +
		`, "type": "` + diskType + `", "image": "` + image + `"` + more + `}]`
}

func TestPoolSettings(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	h.CheckPools(t, h.Input(t, cluster{Release: "4.21"}), map[string]sdktest.PoolCase{
		"a type and a disk": {
			Pool:   settings("type: n4-standard-8, osDisk: {diskSizeGB: 300, diskType: hyperdisk-balanced}"),
			Change: `{"machineType": "n4-standard-8", ` + disks("300", "hyperdisk-balanced", amd64Image, "") + `}`,
		},
		"a type that cannot boot the base's disk": {
			Pool: settings("type: n4-standard-8"), Change: `{"machineType": "n4-standard-8"}`,
			Findings: []string{"warning $.osDisk.diskType cannot-work"},
		},
		"an image": {
			Pool:   settings("osImage: {project: p, name: i}"),
			Change: `{` + disks("128", "pd-ssd", "projects/p/global/images/i", "") + `}`,
		},
		"arm64": {
			Pool:   "architecture: arm64, " + settings("type: t2a-standard-4"),
			Change: `{"machineType": "t2a-standard-4", ` + disks("128", "pd-ssd", arm64Image, "") + `}`,
		},
		"arm64 with the base's type": {
			Pool: "architecture: arm64", Change: `{` + disks("128", "pd-ssd", arm64Image, "") + `}`,
			Findings: []string{"warning $.type cannot-work"},
		},
		"ppc64le": {Pool: "architecture: ppc64le", Findings: []string{"error pools[0].architecture not-supported"}},
		"a key with no location": {
			Pool:     settings("osDisk: {encryptionKey: {kmsKey: {name: k, keyRing: r}}}"),
			Change:   `{` + disks("128", "pd-ssd", amd64Image, `, "encryptionKey": {"kmsKey": {"name": "k", "keyRing": "r", "location": ""}}`) + `}`,
			Findings: []string{"warning $.osDisk.encryptionKey.kmsKey.location cannot-work"},
		},
		"tags":            {Pool: settings("tags: [web, test-abcde-worker, db, web]"), Change: `{"tags": ["web", "db", "test-abcde-worker"]}`},
		"a malformed tag": {Pool: settings("tags: [Web]"), Findings: []string{"error $.tags[0] invalid-value"}},
		"tags patched away": {
			Pool: patch("tags: [web]"), Change: `{"tags": ["web"]}`, Findings: []string{"warning $.providerSpec.tags not-as-written"},
		},
		"an account": {
			Pool:   settings("serviceAccount: a@example.com"),
			Change: `{"serviceAccounts": [{"email": "a@example.com", "scopes": ["https://www.googleapis.com/auth/cloud-platform"]}]}`,
		},
		"no secure boot": {Pool: settings("secureBoot: Disabled"), Change: `{"shieldedInstanceConfig": {"secureBoot": "Disabled"}}`},
		"spot":           {Pool: settings("spot: {}"), Change: `{"provisioningModel": "Spot"}`},
		"preemptible":    {Pool: settings("preemptible: true"), Change: `{"preemptible": true}`},
		"GPUs": {
			Pool:   settings("type: n1-standard-8, gpus: {type: nvidia-tesla-t4}, onHostMaintenance: Terminate"),
			Change: `{"machineType": "n1-standard-8", "gpus": [{"type": "nvidia-tesla-t4", "count": 1}], "onHostMaintenance": "Terminate"}`,
		},
		"built-in GPUs that may migrate": {
			Pool: settings("type: g2-standard-8"), Change: `{"machineType": "g2-standard-8"}`,
			Findings: []string{"warning $.onHostMaintenance risky-setting"},
		},
		"the boot disk patched away": {
			Pool: patch("disks: [{sizeGb: 300}]"), Change: `{"disks": [{"sizeGb": 300}]}`,
			Findings: []string{"warning $.providerSpec.disks cannot-work"},
		},
		"the image patched away": {
			Pool: patch("disks: [{boot: true}]"), Change: `{"disks": [{"boot": true}]}`,
			Findings: []string{"warning $.providerSpec.disks[0].image not-as-written"},
		},
	})
}

func TestPoolsAgainstTheBase(t *testing.T) {
	t.Parallel()
	pool := func(keys string) string { return "pools: [{name: pool, replicas: 2, " + keys + "}]" }
	h := newHarness(t)
	h.CheckReleases(t, map[string]sdktest.ReleaseCase{
		"spot": {cluster{Settings: pool(settings("spot: {}"))}, sdktest.Since{"4.18": "warning $pool.spot not-as-written", "4.21": ""}},
	})
	arm := pool("architecture: arm64, " + settings("type: t2a-standard-4"))
	onlyAMD64 := "images: {amd64: " + amd64Image + "}"
	const (
		key      = "osDisk: {encryptionKey: {kmsKey: {name: a, keyRing: r, location: global}}}"
		bootDisk = "{boot: true, image: i, type: pd-ssd}"
		lost     = "warning $pool.providerSpec.disks not-as-written"
	)
	h.Check(t, map[string]sdktest.Case{
		"a key patched away": {cluster{Worker: key, Settings: pool(patch("disks: [" + bootDisk + "]"))}, lost},
		"a size patched away": {
			cluster{Settings: pool(settings("osDisk: {diskSizeGB: 300}, providerSpec: {disks: [" + bootDisk + "]}"))}, lost,
		},
		"a data disk with no image": {
			cluster{Settings: pool(patch("disks: [" + bootDisk + ", {sizeGb: 500}]"))}, "warning $pool.providerSpec.disks[1].image risky-setting",
		},
		"no account": {cluster{Settings: pool(patch("serviceAccounts: []"))}, "warning $pool.providerSpec.serviceAccounts risky-setting"},
		"no image":   {cluster{Settings: arm, Facts: onlyAMD64}, "error pools[0].architecture missing-fact"},
		"an assumed image": {
			cluster{Settings: arm, Facts: onlyAMD64, Options: sdktest.Options{Assume: true}}, "warning pools[0].architecture assumed",
		},
		"a zone without the type": {
			cluster{Settings: arm, Facts: "machineTypes: {n2-standard-4: " + twoZones + ", t2a-standard-4: {zones: [asia-east1-a]}}"},
			"warning $pool.type cannot-work",
		},
	})

	result := h.Run(t, cluster{
		Worker:   key,
		Settings: pool(settings("osDisk: {encryptionKey: {kmsKey: {name: b}}}")),
	})
	sdktest.WantField(t, result.Object(t, "MachineSet", "pool-a"), specPath+".disks[0].encryptionKey",
		`{"kmsKey":{"keyRing":"r","location":"global","name":"b"}}`)
}

func TestWebhookRefusals(t *testing.T) {
	t.Parallel()
	const boot, module = "{boot: true, image: i, type: pd-ssd}", "virtualizedTrustedPlatformModule"
	cases := map[string]sdktest.Case{}
	for keys, path := range map[string]string{
		settings("spot: {}, preemptible: true"):                                        "spot",
		settings("osDisk: {diskSizeGB: 65537}"):                                        "osDisk.diskSizeGB",
		settings("type: a2-highgpu-1g, onHostMaintenance: Migrate"):                    "onHostMaintenance",
		settings("type: n2d-standard-4, confidentialCompute: Enabled"):                 "onHostMaintenance",
		settings("confidentialCompute: Enabled, onHostMaintenance: Terminate"):         "type",
		settings("gpus: {type: nvidia-tesla-a100}, onHostMaintenance: Terminate"):      "gpus.type",
		settings("type: a2-highgpu-1g, gpus: {type: t}, onHostMaintenance: Terminate"): "gpus",
		patch("gpus: [{type: a}, {type: b}], onHostMaintenance: Terminate"):            "providerSpec.gpus",
		patch("restartPolicy: Sometimes"):                                              "providerSpec.restartPolicy",
		patch("provisioningModel: Standard"):                                           "providerSpec.provisioningModel",
		patch("confidentialCompute: Yes please"):                                       "providerSpec.confidentialCompute",
		patch("disks: [" + boot + ", {type: local-ssd, image: i}]"):                    "providerSpec.disks[1].type",
		patch("networkInterfaces: [{network: vpc}]"):                                   "providerSpec.networkInterfaces[0].subnetwork",
		patch("serviceAccounts: [{email: a@example.com}]"):                             "providerSpec.serviceAccounts[0].scopes",
		patch(`credentialsSecret: {name: ""}`):                                         "providerSpec.credentialsSecret.name",
		patch("shieldedInstanceConfig: {" + module + ": Disabled}"):                    "providerSpec.shieldedInstanceConfig." + module,
	} {
		cases[keys] = sdktest.Case{
			Cluster: cluster{Release: "4.21", Settings: "pools: [{name: pool, replicas: 1, " + keys + "}]"},
			Want:    "error $pool." + path + " refused-by-api-server",
		}
	}
	newHarness(t).Check(t, cases)
}

func TestPoolSettingsSurviveAnImport(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	h.CheckImports(t, h.Input(t, cluster{Release: "4.21"}),
		"type: n1-standard-8, gpus: {type: nvidia-tesla-t4, count: 2}, onHostMaintenance: Terminate",
		"osDisk: {diskSizeGB: 300, diskType: pd-balanced, encryptionKey: {kmsKey: {name: k, keyRing: r, location: global}}}",
		"tags: [web], serviceAccount: a@example.com, secureBoot: Enabled, osImage: {project: p, name: i}",
		"spot: {}, type: n2d-standard-4, confidentialCompute: Enabled, onHostMaintenance: Terminate",
		"preemptible: true",
	)
}

func TestDrift(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	in := h.Input(t, cluster{Release: "4.20", Worker: "zones: [asia-east1-a]", Options: sdktest.Options{Only: sdktest.Workers}})
	dump := h.Generate(t, in).Stdout()
	if drift := h.Drift(t, in, strings.ReplaceAll(dump, amd64Image, amd64Image+"-newer")); len(drift) > 0 {
		t.Errorf("the cluster's own update of the boot image is drift: %v", drift)
	}
	want := []string{"MachineSet/test-abcde-worker-a " + specPath + ".disks[0].sizeGb"}
	if drift := h.Drift(t, in, strings.ReplaceAll(dump, "sizeGb: 128", "sizeGb: 256")); !slices.Equal(drift, want) {
		t.Errorf("drift is %v, want %v", drift, want)
	}
}
