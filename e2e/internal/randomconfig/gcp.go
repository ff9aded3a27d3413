package randomconfig

import (
	"fmt"
	"math/rand/v2"
)

var gcpZones = []string{"europe-west4-a", "europe-west4-b", "europe-west4-c"}

// GCP returns a cluster on Google Cloud, at 4.18 or later.
func GCP(r *rand.Rand, release Release) Cluster {
	const image = "projects/rhcos-cloud/global/images/rhcos-random-gcp-"
	section := Object{"projectID": pick(r, "shop-prod", "example-123456"), "region": "europe-west4"}
	facts := Object{"images": Object{"amd64": image + "x86-64", "arm64": image + "aarch64"}, "machineTypes": Object{}}
	for _, name := range []string{"n2-standard-4", "n2d-standard-8", "custom-6-24576", "t2a-standard-4"} {
		facts["machineTypes"].(Object)[name] = Object{"zones": gcpZones}
	}
	maybe(r, section, "userLabels", []Object{{"key": "team", "value": pick(r, "search", "1", "true")}})
	maybe(r, section, "userTags", []Object{{"parentID": pick(r, "1234", "shop-prod"), "key": "stage", "value": "a: b #1"}})
	maybe(r, section, "defaultMachinePlatform", gcpPool(r))

	master, worker := gcpPool(r), gcpPool(r)
	gcpMachineType(r, release, master)
	arm := oneIn(r, 5)
	if !arm {
		gcpMachineType(r, release, worker)
	}
	c := newCluster(r, release, "gcp", section, master, worker)
	c.Facts = Object{"gcp": facts}
	if arm {
		c.Config["compute"].([]Object)[0]["architecture"] = "arm64"
	}
	maybe(r, c.Config, "publish", "Internal")
	if oneIn(r, 2) {
		gcpExistingNetwork(r, c, section, facts)
	} else {
		maybe(r, c.Config, "networking", Object{"machineNetwork": []Object{{"cidr": pick(r, "192.168.0.0/20", "10.7.4.0/23")}}})
	}
	if (release == 19 || release == 20) && oneIn(r, 3) {
		c.Config["featureSet"] = "TechPreviewNoUpgrade"
		section["serviceEndpoints"] = []Object{{"name": pick(r, "Compute", "IAM", "DNS"), "url": "https://apis.example.com:8443/v1"}}
	}
	return c
}

func gcpExistingNetwork(r *rand.Rand, c Cluster, section, facts Object) {
	section["network"], section["controlPlaneSubnet"], section["computeSubnet"] = "backbone", "masters", pick(r, "masters", "nodes")
	facts["subnets"] = Object{"masters": "10.0.0.0/24", "nodes": "10.0.16.0/20"}
	if oneIn(r, 2) {
		section["networkProjectID"] = "shop-network"
		c.Config["credentialsMode"] = pick(r, "Passthrough", "Manual")
		facts["firewallPermissions"] = oneIn(r, 2)
	}
	if c.Release >= 21 {
		maybe(r, section, "firewallRulesManagement", pick(r, "Managed", "Unmanaged"))
		maybe(r, section, "endpoint", Object{"name": "psc", "clusterUseOnly": oneIn(r, 2)})
	}
}

// gcpPool returns settings that suit any section, and any other section's.
func gcpPool(r *rand.Rand) Object {
	pool, disk := Object{}, Object{}
	maybe(r, pool, "zones", some(r, gcpZones))
	maybe(r, pool, "tags", pick(r, []string{}, []string{"web"}, []string{"web", "no"}))
	maybe(r, pool, "serviceAccount", "nodes@shop-prod.iam.gserviceaccount.com")
	maybe(r, pool, "secureBoot", pick(r, "Enabled", "Disabled"))
	maybe(r, pool, "osDisk", disk)
	maybe(r, disk, "diskSizeGB", 100+r.IntN(900))
	maybe(r, disk, "encryptionKey", gcpKey(r))
	return pool
}

// gcpMachineType may give a pool's own section an amd64 type. The disk type goes beside it, since some releases inherit none there.
func gcpMachineType(r *rand.Rand, release Release, pool Object) {
	if oneIn(r, 2) {
		return
	}
	pool["type"] = pick(r, "n2d-standard-8", "custom-6-24576")
	if disk, ok := pool["osDisk"].(Object); ok {
		maybe(r, disk, "diskType", "pd-balanced")
	}
	maybe(r, pool, "onHostMaintenance", "Migrate")
	if pool["type"] == "n2d-standard-8" && oneIn(r, 2) {
		pool["confidentialCompute"], pool["onHostMaintenance"] = "Enabled", "Terminate"
		if release >= 19 {
			maybe(r, pool, "confidentialCompute", "AMDEncryptedVirtualizationNestedPaging")
		}
	}
}

func gcpKey(r *rand.Rand) Object {
	key := Object{"kmsKey": Object{"name": fmt.Sprint("key-", r.IntN(9)), "keyRing": "disks", "location": "global", "projectID": "shop-keys"}}
	maybe(r, key, "kmsKeyServiceAccount", "keys@shop-prod.iam.gserviceaccount.com")
	return key
}

// gcpPoolSettings never changes the type, which must suit the base's architecture and confidentialCompute.
func (c Cluster) gcpPoolSettings(r *rand.Rand) Object {
	settings := Object{
		"osDisk": pick(r, Object{"diskSizeGB": 100 + r.IntN(900)}, Object{"diskType": "pd-standard"},
			Object{"encryptionKey": gcpKey(r)}),
		"osImage":           Object{"project": "shop-images", "name": fmt.Sprint("pool-", r.IntN(1000))},
		"tags":              some(r, []string{"web", "db", "cuda"}),
		"serviceAccount":    "pool@shop-prod.iam.gserviceaccount.com",
		"secureBoot":        pick(r, "Enabled", "Disabled"),
		"onHostMaintenance": "Terminate",
		"providerSpec": pick(r, Object{"canIPForward": true}, Object{"labels": Object{"pool": "yes"}},
			Object{"onHostMaintenance": "Terminate", "gpus": []Object{{"type": "nvidia-tesla-t4", "count": 1 + r.IntN(4)}}}),
	}
	if c.Release >= 21 {
		settings["spot"] = Object{}
	} else {
		settings["preemptible"] = true
	}
	return settings
}
