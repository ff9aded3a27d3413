package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestSettingsAddToTheBase(t *testing.T) {
	t.Parallel()
	const (
		owner = `{"name": "kubernetes.io/cluster/test-abcde", "value": "owned"}`
		root  = `{"ebs": {"encrypted": true, "iops": 0, "kmsKey": {"arn": ""}, "volumeSize": 120, "volumeType": "gp3"}}`
	)
	h := harness(t)
	in := h.Input(t, cluster{Release: "5.0", Platform: "userTags: {team: all, cost: '7'}", Worker: "zones: [us-east-1a]"})
	h.CheckPools(t, in, map[string]sdktest.PoolCase{
		"tags": pool("userTags: {z: '', team: db, a: b c}", `{"tags": [`+owner+`, {"name": "cost", "value": "7"},
			{"name": "team", "value": "db"}, {"name": "a", "value": "b c"}, {"name": "z", "value": ""}]}`),
		"data volume": pool("dataVolumes: [{deviceName: /dev/sdb, size: 500, type: st1}]", `{"blockDevices": [`+root+`,
			{"deviceName": "/dev/sdb", "ebs": {"encrypted": true, "kmsKey": {}, "volumeSize": 500, "volumeType": "st1"}}]}`),
		"metadata":      pool("metadataService: {authentication: Required}", `{"metadataServiceOptions": {"authentication": "Required"}}`),
		"subnet's ID":   pool("subnet: subnet-0123456789abcdef0", `{"subnet": {"filters": null, "id": "subnet-0123456789abcdef0"}}`),
		"subnet's name": pool("subnet: subnet-dmz", `{"subnet": {"filters": [{"name": "tag:Name", "values": ["subnet-dmz"]}]}}`),
	})
}

func TestPoolListChecks(t *testing.T) {
	t.Parallel()
	const (
		notAsWritten = " not-as-written"
		devices      = "warning $pool.providerSpec.blockDevices"
		root         = "{ebs: {encrypted: true, kmsKey: {arn: key}}}"
		data         = "{deviceName: /dev/sdb, ebs: {volumeSize: 9}}"
		owner        = "{name: kubernetes.io/cluster/test-abcde, value: owned}"
	)
	with := func(settings string) cluster {
		return cluster{Settings: "pools: [{name: p, replicas: 3, platform: {aws: {" + settings + "}}}]"}
	}
	patch := func(list string) cluster { return with("providerSpec: {blockDevices: [" + list + "]}") }
	volume := func(keys string) cluster { return with("dataVolumes: [{deviceName: /dev/sdb, " + keys + "}]") }
	harness(t).With(cluster{Release: "5.0", Worker: "rootVolume: {kmsKeyARN: key}"}).Check(t, map[string]sdktest.Case{
		"reserved tag":     {with("userTags: {Name: a}"), "error $pool.userTags.Name invalid-value"},
		"tag of AWS":       {with("userTags: {'aws:a': b}"), `error $pool.userTags["aws:a"] invalid-value`},
		"most tags":        {with("userTags: {" + repeat(48, "k%d: v") + "}"), ""},
		"too many tags":    {with("userTags: {" + repeat(49, "k%d: v") + "}"), "warning $pool.userTags" + cannotWork},
		"ownership kept":   {with("providerSpec: {tags: [" + owner + ", {name: a, value: b}]}"), ""},
		"ownership lost":   {with("providerSpec: {tags: [{name: a, value: b}]}"), "warning $pool.providerSpec.tags" + notAsWritten},
		"all tags removed": {with("providerSpec: {tags: null}"), "warning $pool.providerSpec.tags" + notAsWritten},
		"setting hidden":   {with("userTags: {a: b}, providerSpec: {tags: [" + owner + "]}"), "warning $pool.providerSpec.tags" + notAsWritten},

		"no size":         {volume("type: gp3"), "error $pool.dataVolumes[0].size missing-field"},
		"no IOPS":         {volume("type: io2, size: 9"), "error $pool.dataVolumes[0].iops missing-field"},
		"too small":       {volume("type: sc1, size: 124"), "warning $pool.dataVolumes[0].size" + cannotWork},
		"throughput":      {volume("type: gp2, size: 9, throughput: 125"), "error $pool.dataVolumes[0].throughput" + byAPIServer},
		"the root's name": {with("dataVolumes: [{deviceName: /dev/xvda, size: 200}]"), "error $pool.dataVolumes[0].deviceName conflict"},
		"one name twice":  {volume("size: 1}, {deviceName: /dev/sdb, size: 2"), "error $pool.dataVolumes[1].deviceName duplicate-value"},

		"root kept":        {patch(root + ", " + data), ""},
		"root lost":        {patch(data), devices + notAsWritten},
		"encryption lost":  {patch("{ebs: {volumeSize: 200}}"), devices + notAsWritten},
		"key lost":         {patch("{ebs: {encrypted: true}}"), devices + notAsWritten},
		"turned off":       {patch("{ebs: {encrypted: false}}"), ""},
		"two roots":        {patch(root + ", {ebs: {volumeSize: 500}}"), devices + "[1]" + cannotWork},
		"one device twice": {patch(root + ", " + data + ", " + data), devices + "[2]" + cannotWork},
		"volume hidden": {
			with("dataVolumes: [{deviceName: /dev/sdb, size: 9}], providerSpec: {blockDevices: [" + root + "]}"), devices + notAsWritten,
		},
	})
}

func TestASubnetIsInOneZone(t *testing.T) {
	t.Parallel()
	with := func(keys string) cluster { return cluster{Settings: "pools: [{name: p, replicas: 2, " + keys + "}]"} }
	subnet := func(name string) string { return "platform: {aws: {subnet: " + name + "}}" }
	base := cluster{Release: "5.0", Platform: subnetIDs("private-a", "public-a", "private-b", "public-b")}
	harness(t).With(base).Check(t, map[string]sdktest.Case{
		"one for each": {with("sets: {us-east-1a: {" + subnet("subnet-a") + "}, us-east-1b: {" + subnet("subnet-b") + "}}"), ""},
		"one for all":  {with(subnet("subnet-a")), "warning $pool.subnet not-as-written"},
		"for sets that differ": {
			with(subnet("subnet-a") + ", sets: {us-east-1b: {platform: {aws: {type: m5.xlarge}}}}"), "warning $pool.subnet not-as-written",
		},
		"the facts' of another zone": {
			with("zones: [us-east-1a], platform: {aws: {providerSpec: {subnet: {id: public-b}}}}"),
			"warning $pool.providerSpec.subnet not-as-written",
		},
		"named for another zone": {with("zones: [us-east-1a], " + subnet("dmz-us-east-1b")), "warning $pool.subnet" + cannotWork},
		"a name for all":         {with(subnet("dmz")), "warning $pool.subnet" + risky},
		"a pattern":              {with(subnet("dmz-*")), ""},
		"filters beside the ID": {
			with("platform: {aws: {providerSpec: {subnet: {filters: [{name: 'tag:Name', values: [dmz]}]}}}}"),
			"warning $pool.providerSpec.subnet.filters not-as-written",
		},
	})
}

func TestEachSettingSurvivesAnImport(t *testing.T) {
	t.Parallel()
	h := harness(t)
	h.CheckImports(t, h.Input(t, cluster{Release: "5.0", Platform: named + ", userTags: {team: all}"}),
		"type: r6i.2xlarge",
		"amiID: ami-0123456789abcdef0",
		"rootVolume: {type: io2, size: 300, iops: 5000, kmsKeyARN: alias/disks}",
		"rootVolume: {throughput: 500}",
		"additionalSecurityGroupIDs: [sg-b, sg-a]",
		"spot: {}",
		"spot: {maxPrice: '0.50'}",
		"userTags: {team: db, backup: daily}",
		"dataVolumes: [{deviceName: /dev/sdc, size: 500, type: gp3, throughput: 250}, {deviceName: /dev/sdb, size: 9, kmsKeyARN: alias/a}]",
		"dataVolumes: [{deviceName: /dev/sdb, size: 500, type: gp3, iops: 0, kmsKeyARN: ''}]",
		"metadataService: {authentication: Required}",
		"subnet: subnet-0123456789abcdef0",
		"subnet: dmz",
	)
}
