package discover_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestPoolsGetTheirFacts(t *testing.T) {
	t.Parallel()
	in := input(t, cluster{})
	in.Settings = "pools: [{name: p, replicas: 1, platform: {azure: {type: unused, " + image + "}}}]"
	result := run(t, azure(t, nil), in)
	result.WantFindings(t)
	sdktest.WantText(t, string(result.NewFacts), "    Unused:\n", "planPublisher: Acme")

	in.Settings = "pools: [{name: p, replicas: 1, platform: {azure: {type: Unusd}}}]"
	run(t, azure(t, nil), in).WantFindings(t, "error pools[0].platform.azure.type not-found")
}

func TestPoolsAreChecked(t *testing.T) {
	t.Parallel()
	in := input(t, cluster{})
	in.Settings = "pools: [{name: p, replicas: 1, platform: {azure: {osDisk: {" + strings.Replace(keySet, "disks", "gone", 1) + "}}}}]"
	run(t, azure(t, nil), in).WantFindings(t, "error pools[0].platform.azure.osDisk.diskEncryptionSet not-found")

	// The pool may well keep out of the zone.
	barred := skus(sku{restrictions: `{"type": "Zone", "values": ["eastus"], "restrictionInfo": {"zones": ["3"]}}`})
	in = input(t, cluster{Worker: "type: Unused"})
	in.Settings = "pools: [{name: p, replicas: 1, zones: ['1'], platform: {azure: {type: Standard_D4s_v3}}}]"
	run(t, azure(t, routes{skusPath: barred}), in).WantFindings(t, "warning pools[0].platform.azure.type does-not-fit")
}

func TestPoolOfAnotherArchitectureTakesItsImageFromTheStream(t *testing.T) {
	t.Parallel()
	in := input(t, cluster{Release: "4.20"})
	in.Settings = "pools: [{name: p, replicas: 1, architecture: arm64}]"
	run(t, azure(t, nil), in).WantFindings(t, "warning platform.azure missing-fact", "warning pools[0].platform.azure.type cannot-work")

	in.Offline, in.Stream = true, `{"stream": "rhcos-4.20", "architectures": {"aarch64": {"rhel-coreos-extensions": {"marketplace": {"azure": {
		"no-purchase-plan": {"hyperVGen2": {"publisher": "rh", "offer": "cos", "sku": "arm", "version": "9.6"}}}}}}}}`
	sdktest.WantText(t, string(run(t, azure(t, nil), in).NewFacts), "arm64:\n      V2: rh:cos:arm:9.6\n")
}

func TestPoolsSubnetsAndDataDisksAreLookedUp(t *testing.T) {
	t.Parallel()
	pool := func(settings string) cluster {
		return cluster{Platform: existingNetwork, Settings: "pools: [{name: p, replicas: 1, platform: {azure: {" + settings + "}}}]"}
	}
	disk := func(id string) string {
		return "dataDisks: [{nameSuffix: a, diskSizeGB: 8, managedDisk: {diskEncryptionSet: {id: " + id + "}}}]"
	}
	check(t, azure(t, nil), pool("subnet: WORKERS, "+disk(keySetPath)))
	check(t, azure(t, nil), pool("subnet: gone, "+disk(keySetPath+"2")),
		"error $pool.subnet not-found", "error $pool.dataDisks[0].managedDisk.diskEncryptionSet not-found")
}
