package discover_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// withPool returns the cluster with one pool, which has these keys besides its name and replicas.
func withPool(c cluster, keys string) cluster {
	c.Settings = "pools: [{name: p, replicas: 1, " + keys + "}]"
	return c
}

func TestPoolsGetTheirFacts(t *testing.T) {
	t.Parallel()
	result := check(t, azure(t, nil), withPool(cluster{}, "platform: {azure: {type: unused, "+image+"}}"))
	sdktest.WantText(t, string(result.NewFacts), "    Unused:\n", "planPublisher: Acme")
}

func TestPoolsAreChecked(t *testing.T) {
	t.Parallel()
	pool := func(settings string) cluster {
		return withPool(cluster{Platform: existingNetwork}, "platform: {azure: {"+settings+"}}")
	}
	disk := func(id string) string {
		return "dataDisks: [{nameSuffix: a, diskSizeGB: 8, managedDisk: {diskEncryptionSet: {id: " + id + "}}}]"
	}
	server := azure(t, nil)
	check(t, server, pool("type: Unusd"), "error $pool.type not-found")
	check(t, server, pool("osDisk: {"+strings.Replace(keySet, "disks", "gone", 1)+"}"), "error $pool.osDisk.diskEncryptionSet not-found")
	check(t, server, pool("subnet: WORKERS, "+disk(keySetPath)))
	check(t, server, pool("subnet: gone, "+disk(keySetPath+"2")),
		"error $pool.subnet not-found", "error $pool.dataDisks[0].managedDisk.diskEncryptionSet not-found")

	// The pool may well keep out of the zone.
	barred := skus(sku{restrictions: `{"type": "Zone", "values": ["eastus"], "restrictionInfo": {"zones": ["3"]}}`})
	inZone1 := withPool(cluster{Worker: "type: Unused"}, "zones: ['1'], platform: {azure: {type: Standard_D4s_v3}}")
	check(t, azure(t, routes{skusPath: barred}), inZone1, "warning $pool.type does-not-fit")
}

func TestPoolOfAnotherArchitectureTakesItsImageFromTheStream(t *testing.T) {
	t.Parallel()
	h := against(t, azure(t, nil))
	in := h.Input(t, withPool(cluster{Release: "4.20"}, "architecture: arm64"))
	h.Want(t, h.Discover(t, in), "warning $platform missing-fact; warning $pool.type cannot-work")

	in.Offline, in.Stream = true, `{"stream": "rhcos-4.20", "architectures": {"aarch64": {"rhel-coreos-extensions": {"marketplace": {"azure": {
		"no-purchase-plan": {"hyperVGen2": {"publisher": "rh", "offer": "cos", "sku": "arm", "version": "9.6"}}}}}}}}`
	sdktest.WantText(t, string(h.Discover(t, in).NewFacts), "arm64:\n      V2: rh:cos:arm:9.6\n")
}
