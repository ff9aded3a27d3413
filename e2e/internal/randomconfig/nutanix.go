package randomconfig

import (
	"fmt"
	"math/rand/v2"
)

// Nutanix returns a cluster on Nutanix, at 4.18 or later. Half of the configs hold a made-up login.
func Nutanix(r *rand.Rand, release Release) Cluster {
	preview := oneIn(r, 2)
	endpoint := Object{"address": pick(r, "prism.example.com", "192.0.2.40", "2001:db8::40"), "port": 9440}
	central := Object{"endpoint": endpoint}
	if oneIn(r, 2) {
		central["username"], central["password"] = `EXAMPLE\admin`, `made "up" <password>`
	}
	section := Object{
		"prismCentral":  central,
		"prismElements": []Object{{"uuid": uuid(r), "endpoint": endpoint}},
		"subnetUUIDs":   some(r, []string{uuid(r), uuid(r), uuid(r)}),
	}
	maybe(r, section, "preloadedOSImageName", "RHCOS gold")

	var names []string
	var domains []Object
	for i := range pick(r, 0, 1, 2, 3, 3, 11) {
		name := fmt.Sprint("hall-", i)
		names = append(names, name)
		domains = append(domains, nutanixDomain(r, name, preview))
	}
	if domains != nil {
		section["failureDomains"] = domains
	}
	maybe(r, section, "defaultMachinePlatform", nutanixPool(r, names))
	worker := nutanixPool(r, names)
	maybe(r, worker, "gpus", nutanixGPUs(r))
	maybe(r, worker, "dataDisks", nutanixDisks(r, worker["failureDomains"] != nil))

	c := newCluster(r, release, "nutanix", section, nutanixPool(r, names), worker)
	if c.Replicas["worker"] == 0 && domains != nil { // it might have no MachineSet for pools to start from
		c.Replicas["worker"] = 1
		c.Config["compute"].([]Object)[0]["replicas"] = 1
	}
	if preview {
		c.Config["featureSet"] = "TechPreviewNoUpgrade"
	}
	maybe(r, c.Config, "credentialsMode", "Manual")
	c.Facts = Object{"nutanix": Object{
		"projects": []Object{{"name": "Team: Apps", "uuid": uuid(r)}},
		"images":   []Object{{"name": "drivers", "uuid": uuid(r)}},
	}}
	return c
}

func nutanixDomain(r *rand.Rand, name string, severalSubnets bool) Object {
	subnets := []string{uuid(r)}
	if severalSubnets {
		subnets = some(r, append(subnets, uuid(r)))
	}
	image := pick(r, Object{"uuid": uuid(r)}, Object{"name": "drivers"})
	image["referenceName"] = "tools"
	return Object{
		"name": name, "prismElement": Object{"uuid": uuid(r)}, "subnetUUIDs": subnets,
		"storageContainers": []Object{{"referenceName": "bulk", "uuid": uuid(r)}},
		"dataSourceImages":  []Object{image},
	}
}

// nutanixPool returns settings that suit any section.
func nutanixPool(r *rand.Rand, domains []string) Object {
	pool := Object{}
	maybe(r, pool, "cpus", 4+r.IntN(12))
	maybe(r, pool, "coresPerSocket", 1+r.IntN(4))
	maybe(r, pool, "memoryMiB", pick(r, 16384, 20000, 1<<20))
	maybe(r, pool, "osDisk", Object{"diskSizeGiB": pick(r, 100, 333, 2048)})
	maybe(r, pool, "bootType", pick(r, "Legacy", "UEFI", "SecureBoot"))
	maybe(r, pool, "project", nutanixIdentifier(r, "Team: Apps"))
	maybe(r, pool, "categories", nutanixCategories(r))
	if domains != nil {
		maybe(r, pool, "failureDomains", some(r, domains))
	}
	return pool
}

func nutanixIdentifier(r *rand.Rand, name string) Object {
	return pick(r, Object{"type": "uuid", "uuid": uuid(r)}, Object{"type": "name", "name": name})
}

func nutanixCategories(r *rand.Rand) []Object {
	return some(r, []Object{{"key": "Tier", "value": "1.10"}, {"key": "Backup", "value": "true"}, {"key": "Backup", "value": "Off site"}})
}

func nutanixGPUs(r *rand.Rand) []Object {
	return some(r, []Object{{"type": "Name", "name": "Tesla T4"}, {"type": "DeviceID", "deviceID": 9913}})
}

func nutanixDisks(r *rand.Rand, byReference bool) (disks []Object) {
	container, image := Object{"uuid": uuid(r)}, pick(r, Object{"uuid": uuid(r)}, Object{"name": "drivers"})
	if byReference {
		container, image = Object{"referenceName": "bulk"}, Object{"referenceName": "tools"}
	}
	for i := range 1 + r.IntN(3) {
		disk := Object{"diskSize": pick[any](r, "100Gi", "1.5Ti", "2048Mi", 5_000_000_000)}
		maybe(r, disk, "deviceProperties", pick(r,
			Object{"deviceType": "Disk", "adapterType": "SCSI", "deviceIndex": 1 + i}, Object{"deviceType": "CDRom", "adapterType": "SATA"}))
		maybe(r, disk, "storageConfig", Object{"diskMode": pick(r, "Standard", "Flash"), "storageContainer": container})
		maybe(r, disk, "dataSourceImage", image)
		disks = append(disks, disk)
	}
	return disks
}

func nutanixPoolSettings(r *rand.Rand) Object {
	return Object{
		"cpus":         2 + r.IntN(15),
		"memoryMiB":    8192 * (1 + r.IntN(8)),
		"osDisk":       Object{"diskSizeGiB": 120 + r.IntN(900)},
		"image":        nutanixIdentifier(r, fmt.Sprint("rhcos-pool-", r.IntN(1000))),
		"bootType":     pick(r, "Legacy", "UEFI", "SecureBoot"),
		"project":      nutanixIdentifier(r, "Research"),
		"categories":   nutanixCategories(r),
		"gpus":         pick(r, nutanixGPUs(r), []Object{}),
		"dataDisks":    pick(r, nutanixDisks(r, false), []Object{}),
		"providerSpec": pick(r, Object{"userDataSecret": Object{"name": "other-user-data"}}, Object{"memorySize": "48G"}),
	}
}
