package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// pool returns a case with these settings, and either a change or findings, or both.
func pool(settings, change string, findings ...string) sdktest.PoolCase {
	return sdktest.PoolCase{Pool: "platform: {aws: {" + settings + "}}", Change: change, Findings: findings}
}

// refused returns a case whose patch the webhook would refuse at that field.
func refused(patch, field string) sdktest.PoolCase {
	return pool("providerSpec: {"+patch+"}", "", "error $.providerSpec."+field+" refused-by-api-server")
}

func volume(ebs string) string {
	return `{"blockDevices": [{"ebs": {"encrypted": true, ` + ebs + `}}]}`
}

func TestPoolSettings(t *testing.T) {
	t.Parallel()
	const (
		key    = `"kmsKey": {"arn": "key"}, `
		groups = `{"filters": [{"name": "tag:Name", "values": ["test-abcde-node"]}]},
			{"filters": [{"name": "tag:Name", "values": ["test-abcde-lb"]}]}, {"id": "sg-w"}`
	)
	c := cluster{
		Release: "4.22", Platform: "vpc: {subnets: [{id: private-a}, {id: public-a}]}",
		Worker: "rootVolume: {iops: 4000, throughput: 500, kmsKeyARN: key}, additionalSecurityGroupIDs: [sg-w]",
	}
	h := harness(t)
	h.CheckPools(t, h.Input(t, c), map[string]sdktest.PoolCase{
		"type and image": pool("type: g6.2xlarge, amiID: ami-own", `{"instanceType": "g6.2xlarge", "ami": {"id": "ami-own"}}`),
		"size keeps the rest": pool("rootVolume: {size: 300}",
			volume(key+`"iops": 4000, "throughputMib": 500, "volumeSize": 300, "volumeType": "gp3"`)),
		"another kind of volume": pool("rootVolume: {type: gp2, iops: 0, throughput: 0, kmsKeyARN: own}",
			volume(`"kmsKey": {"arn": "own"}, "iops": 0, "volumeSize": 120, "volumeType": "gp2"`)),
		"groups are added": pool("additionalSecurityGroupIDs: [sg-b, sg-w, sg-a, sg-b]",
			`{"securityGroups": [`+groups+`, {"id": "sg-a"}, {"id": "sg-b"}]}`),
		"spot":           pool("spot: {}", `{"spotMarketOptions": {}}`),
		"price as typed": pool("spot: {maxPrice: 0.50}", `{"spotMarketOptions": {"maxPrice": "0.50"}}`),
		"patch after the settings": pool("type: r6i.large, providerSpec: {instanceType: c5n.9xlarge, networkInterfaceType: EFA}",
			`{"instanceType": "c5n.9xlarge", "networkInterfaceType": "EFA"}`),
		"unknown key": pool("providerSpec: {keyname: k}", `{"keyname": "k"}`, "warning $.providerSpec.keyname not-as-written"),

		"inherited IOPS":       pool("rootVolume: {type: gp2, throughput: 0}", "", "error $.rootVolume.iops conflict"),
		"inherited throughput": pool("rootVolume: {type: io1}", "", "error $.rootVolume.throughput refused-by-api-server"),
		"no IOPS":              pool("rootVolume: {type: io2, iops: 0, throughput: 0}", "", "error $.rootVolume.iops missing-field"),
		"too few IOPS":         pool("rootVolume: {throughput: 1001}", "", "error $.rootVolume.throughput conflict"),
		"too slow":             pool("rootVolume: {throughput: 124}", "", "error $.rootVolume.throughput refused-by-api-server"),
		"volume type":          pool("rootVolume: {type: ssd}", "", "error $.rootVolume.type invalid-value"),
		"price":                pool("spot: {maxPrice: $1}", "", "error $.spot.maxPrice invalid-value"),
		"empty group": pool("additionalSecurityGroupIDs: ['']", "", "error $.additionalSecurityGroupIDs[0] invalid-value",
			"warning $.additionalSecurityGroupIDs[0] cannot-work"),
		"too many groups": pool("additionalSecurityGroupIDs: ["+repeat(11, "sg-%d")+"]", "",
			"error $.additionalSecurityGroupIDs invalid-value"),
		"spot with a reservation": pool("spot: {}, providerSpec: {capacityReservationId: cr-0123456789abcdef0}", "",
			"error $.providerSpec.capacityReservationId refused-by-api-server"),
	})
}

func TestPoolWebhookRules(t *testing.T) {
	t.Parallel()
	const host = "placement: {tenancy: host, host: {affinity: DedicatedHost, dedicatedHost: "
	h := harness(t)
	h.CheckPools(t, h.Input(t, cluster{}), map[string]sdktest.PoolCase{
		"image":           refused("ami: {id: null, arn: a}", "ami.id"),
		"interface":       refused("networkInterfaceType: efa", "networkInterfaceType"),
		"metadata":        refused("metadataServiceOptions: {authentication: v2}", "metadataServiceOptions.authentication"),
		"cpu":             refused("cpuOptions: {}", "cpuOptions.confidentialCompute"),
		"partition":       refused("placementGroupName: g, placementGroupPartition: 8", "placementGroupPartition"),
		"partition alone": refused("placementGroupPartition: 1", "placementGroupPartition"),
		"reservation":     refused("capacityReservationId: cr-1", "capacityReservationId"),
		"block":           refused("marketType: CapacityBlock", "capacityReservationId"),
		"on demand":       refused("marketType: OnDemand, spotMarketOptions: {}", "marketType"),
		"tenancy":         refused("placement: {tenancy: shared}", "placement.tenancy"),
		"host alone":      refused("placement: {host: {affinity: AnyAvailable}}", "placement.host"),
		"no host":         refused(host+"null}}", "placement.host.dedicatedHost"),
		"host ID":         refused(host+"{id: h-1}}}", "placement.host.dedicatedHost.id"),
		"dynamic with ID": refused(host+"{allocationStrategy: Dynamic, id: h-01234567}}}", "placement.host.dedicatedHost.id"),
		"second throughput": refused(
			"blockDevices: [{ebs: {encrypted: true}}, {deviceName: b, ebs: {volumeType: gp2, volumeSize: 9, throughputMib: 125}}]",
			"blockDevices[1].ebs.throughputMib"),
	})
}

func TestPoolArchitecture(t *testing.T) {
	t.Parallel()
	const zones = "zones: [{name: us-east-1a, instanceTypes: [m6i.xlarge]}, {name: us-east-1b, instanceTypes: [m6i.xlarge, g6.xlarge]}]"
	arm := func(c sdktest.PoolCase) sdktest.PoolCase {
		c.Pool += ", architecture: arm64"
		return c
	}
	h := harness(t)
	h.CheckPools(t, h.Input(t, cluster{Facts: zones}), map[string]sdktest.PoolCase{
		"from the facts":      arm(pool("type: m7g.large", `{"instanceType": "m7g.large", "ami": {"id": "ami-arm"}}`)),
		"own image":           arm(pool("type: im4gn.large, amiID: ami-own", `{"instanceType": "im4gn.large", "ami": {"id": "ami-own"}}`)),
		"the base's type":     arm(pool("", `{"ami": {"id": "ami-arm"}}`, "warning $.type cannot-work")),
		"type alone":          pool("type: c7gn.xlarge", `{"instanceType": "c7gn.xlarge"}`, "warning $.type cannot-work"),
		"type with its image": pool("type: m7g.large, amiID: ami-own", `{"instanceType": "m7g.large", "ami": {"id": "ami-own"}}`),
		"too small": pool("type: t3.micro, rootVolume: {size: 20}",
			`{"instanceType": "t3.micro", `+volume(`"kmsKey": {"arn": ""}, "iops": 0, "volumeSize": 20, "volumeType": "gp3"`)[1:],
			"warning $.type risky-setting", "warning $.rootVolume.size risky-setting"),
		"not offered": pool("type: g6.xlarge", `{"instanceType": "g6.xlarge"}`, "warning $.type cannot-work"),
		"mainframe":   {Pool: "architecture: s390x", Findings: []string{"error pools[0].architecture not-supported"}},
	})
	h.CheckPools(t, h.Input(t, cluster{Facts: "amis: {amd64: ami-amd}"}), map[string]sdktest.PoolCase{
		"no fact": arm(pool("type: m7g.large", "", "error pools[0].architecture missing-fact")),
	})
}

func TestPoolIsNotBlamedForAnAssumedImage(t *testing.T) {
	t.Parallel()
	run(t, cluster{Options: assume, Facts: "amis: null", Settings: "pools: [{name: p, replicas: 1, platform: {aws: {type: m6i.large}}}]"})
}

func TestEdgePools(t *testing.T) {
	t.Parallel()
	const pools = "pools: [{name: far, from: edge, replicas: 1, labels: {a: b}, taints: [{key: far, effect: NoExecute}]}]"
	set := run(t, cluster{Edge: "zones: [us-east-1-nyc-1a]", Settings: pools}).Object(t, "MachineSet", "far-us-east-1-nyc-1a")
	sdktest.WantField(t, set, "spec.template.spec.taints",
		`[{"effect":"NoSchedule","key":"node-role.kubernetes.io/edge"},{"effect":"NoExecute","key":"far"}]`)
	sdktest.WantField(t, set, `spec.template.spec.metadata.labels["machine.openshift.io/zone-type"]`, `"local-zone"`)
	sdktest.WantField(t, set, "spec.template.spec.metadata.labels.a", `"b"`)
}
