package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// pool returns a case with these settings, and either a change or findings, or both.
func pool(settings, change string, findings ...string) sdktest.PoolCase {
	return sdktest.PoolCase{Pool: "platform: {openstack: {" + settings + "}}", Change: change, Findings: findings}
}

func TestPoolSettings(t *testing.T) {
	t.Parallel()
	const (
		first  = `{"filter": {}, "subnets": [{"filter": {"tags": "openshiftClusterID=test-abcde"}}]}`
		groups = `{"filter": {}, "name": "test-abcde-worker"}, {"filter": {}, "uuid": "` + idA + `"}`
	)
	h := serve(t)
	in := h.Input(t, cluster{Worker: "additionalSecurityGroupIDs: [" + idA + "]"})
	h.CheckPools(t, in, map[string]sdktest.PoolCase{
		"flavor and image": pool("type: gpu, image: own", `{"flavor": "gpu", "image": "own"}`),
		"a root volume": pool("rootVolume: {size: 200, types: [fast]}",
			`{"image": "", "rootVolume": {"sourceUUID": "test-abcde-rhcos", "diskSize": 200, "volumeType": "fast"}}`),
		"a network": pool("additionalNetworkIDs: ["+idB+"]",
			`{"networks": [`+first+`, {"filter": {}, "noAllowedAddressPairs": true, "uuid": "`+idB+`"}]}`),
		"groups are added": pool("additionalSecurityGroupIDs: ["+idB+", "+idA+"]",
			`{"securityGroups": [`+groups+`, {"filter": {}, "uuid": "`+idB+`"}]}`),

		"no size":        pool("rootVolume: {types: [fast]}", "", "error $.rootVolume.size missing-field"),
		"a name for ID":  pool("additionalNetworkIDs: [storage]", "", "error $.additionalNetworkIDs[0] invalid-value"),
		"too many types": pool("rootVolume: {size: 100, types: [a, b]}", "", "error $.rootVolume.types conflict"),
		"no flavor":      pool("providerSpec: {flavor: null}", "", "error $.providerSpec.flavor missing-field"),
		"the base's image in a volume": {
			Pool: "architecture: arm64, platform: {openstack: {rootVolume: {size: 100}}}", Findings: []string{"error $.image missing-field"},
		},
	})
}

func TestPoolRootVolumes(t *testing.T) {
	t.Parallel()
	h := serve(t)
	in := h.Input(t, cluster{Worker: "zones: [x, 'y', z], rootVolume: {size: 100, types: [slow], zones: [cx, cy, cz]}"})
	h.CheckPools(t, in, map[string]sdktest.PoolCase{
		"size alone":    pool("rootVolume: {size: 300}", `{"rootVolume": {"diskSize": 300}}`),
		"image":         pool("image: own", `{"rootVolume": {"sourceUUID": "own"}}`),
		"ignored image": pool("providerSpec: {image: own}", `{"image": "own"}`, "warning $.providerSpec.image not-as-written"),
	})

	in.Settings = `pools:
- name: p
  replicas: 2
  zones: [z, x]
  platform: {openstack: {rootVolume: {types: [for-z, for-x]}}}
  sets: {z: {platform: {openstack: {type: other}}}}`
	r := h.Generate(t, in)
	for set, want := range map[string]string{"p-0": `"for-x"`, "p-2": `"for-z"`} {
		sdktest.WantField(t, r.Object(t, "MachineSet", set), "spec.template.spec.providerSpec.value.rootVolume.volumeType", want)
	}
}

func TestPoolSettingsSurviveAnImport(t *testing.T) {
	t.Parallel()
	h := serve(t)
	h.CheckImports(t, h.Input(t, cluster{Release: "5.0"}),
		"type: gpu", "image: own", "rootVolume: {size: 200, types: [fast], zones: [cinder]}",
		"additionalNetworkIDs: ["+idA+", "+idB+"]", "additionalSecurityGroupIDs: ["+idB+"]")
	h.CheckImports(t, h.Input(t, cluster{Release: "5.0", Worker: "rootVolume: {size: 100, types: [slow]}"}),
		"image: for-the-volume", "rootVolume: {size: 300}", "rootVolume: {types: [fast]}")
}
