package randomconfig

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

// poolSettings returns a platform's section that suits any of its bases, and may be empty.
func (c Cluster) poolSettings(r *rand.Rand, needsImage bool) Object {
	var all Object
	var image string
	switch c.platform() {
	case "aws":
		all, image = c.awsPoolSettings(r), "amiID"
	case "azure":
		all, image = azurePoolSettings(r), "osImage"
	case "baremetal":
		all, image = bareMetalPoolSettings(r), "hostSelector" // which stands in for an image
	case "gcp":
		all, image = c.gcpPoolSettings(r), "osImage"
	case "nutanix":
		all, image = nutanixPoolSettings(r), "image"
	case "openstack":
		all, image = openStackPoolSettings(r), "image"
	case "vsphere":
		all, image = vSpherePoolSettings(r), "template"
	}
	settings := Object{}
	if !oneIn(r, 3) {
		for _, key := range slices.Sorted(maps.Keys(all)) {
			maybe(r, settings, key, all[key])
		}
	}
	if needsImage {
		settings[image] = all[image]
	}
	if needsImage && c.platform() == "gcp" {
		settings["type"], settings["confidentialCompute"] = "t2a-standard-4", "Disabled"
	}
	if settings["cpus"] != nil {
		settings["coresPerSocket"] = pick(r, 1, 2)
	}
	if section, _ := c.Config["platform"].(Object)["vsphere"].(Object); section["hosts"] != nil {
		settings["providerSpec"] = Object{"network": Object{"devices": []Object{{"networkName": "dhcp"}}}}
	}
	return settings
}

func (c Cluster) awsPoolSettings(r *rand.Rand) Object {
	volume := pick(r, Object{"size": 100 + r.IntN(900)}, Object{"type": "io2", "iops": 5000}, Object{"type": "gp2", "iops": 0})
	if volume["type"] != nil && c.Release >= 21 {
		volume["throughput"] = 0
	}
	return Object{
		"type":                       pick(r, "r6i.2xlarge", "g6.xlarge", "m7g.xlarge"),
		"amiID":                      fmt.Sprintf("ami-%017x", r.Int64()),
		"rootVolume":                 volume,
		"additionalSecurityGroupIDs": some(r, []string{"sg-0aaaaaaaaaaaaaaa1", "sg-0aaaaaaaaaaaaaaa2"}),
		"spot":                       pick(r, Object{}, Object{"maxPrice": "0.25"}),
		"userTags":                   Object{"team": "search", "backup": pick(r, "daily", "true", "")},
		"dataVolumes":                []Object{{"deviceName": "/dev/sdb", "size": 125 + r.IntN(900), "type": pick(r, "gp3", "st1")}},
		"metadataService":            Object{"authentication": pick(r, "Required", "Optional")},
		"providerSpec": pick(r, Object{"networkInterfaceType": "EFA"}, Object{"publicIp": nil, "keyName": "break-glass"},
			Object{"placementGroupName": "racks", "placementGroupPartition": 1 + r.IntN(7)}),
	}
}

func azurePoolSettings(r *rand.Rand) Object {
	return Object{
		"type":   pick(r, "Standard_E8s_v5", "Standard_NC4as_T4_v3", "Standard_D4ps_v5"),
		"osDisk": pick(r, Object{"diskSizeGB": 128 + r.IntN(800)}, Object{"diskType": "Standard_LRS"}),
		"osImage": Object{
			"publisher": "example", "offer": "nodes", "sku": "pool", "version": fmt.Sprint("9.6.", r.IntN(1000)),
			"plan": pick(r, "NoPurchasePlan", "WithPurchasePlan"),
		},
		"spot":      pick(r, Object{}, Object{"maxPrice": "0.25"}, Object{"maxPrice": "-1"}),
		"userTags":  Object{"team": "data"},
		"subnet":    "pool",
		"dataDisks": []Object{{"nameSuffix": "pool", "diskSizeGB": 4 + r.IntN(500)}},
		"providerSpec": pick(r, Object{"acceleratedNetworking": false}, Object{"tags": Object{"owner": "search"}},
			Object{"dataDisks": []Object{}}),
	}
}

func openStackPoolSettings(r *rand.Rand) Object {
	return Object{
		"type":                       pick(r, "m1.xxlarge", "gpu.large"),
		"image":                      fmt.Sprint("rhcos-pool-", r.IntN(1000)),
		"rootVolume":                 Object{"size": 100 + r.IntN(900), "types": []string{pick(r, "fast", "bulk")}},
		"additionalNetworkIDs":       []string{uuid(r)},
		"additionalSecurityGroupIDs": []string{uuid(r), uuid(r)},
		"providerSpec": pick(r, Object{"configDrive": true},
			Object{"ports": []Object{{"networkID": uuid(r), "vnicType": "direct", "portSecurity": false}}}),
	}
}

func vSpherePoolSettings(r *rand.Rand) Object {
	return Object{
		"cpus":     2 * (1 + r.IntN(16)),
		"memoryMB": 8192 * (1 + r.IntN(8)),
		"osDisk":   Object{"diskSizeGB": 120 + r.IntN(900)},
		"template": fmt.Sprint("rhcos-pool-", r.IntN(1000)),
		"providerSpec": pick(r, Object{"cloneMode": "fullClone"},
			Object{"tagIDs": []string{"urn:vmomi:InventoryServiceTag:" + uuid(r) + ":GLOBAL"}}),
	}
}
