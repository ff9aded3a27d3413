package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestCommonChecks(t *testing.T) {
	t.Parallel()
	ipv6First := strings.Replace(dualStack, `172.30.0.0/16, "fd02::/112"`, `"fd02::/112", 172.30.0.0/16`, 1)
	serve(t).Check(t, map[string]sdktest.Case{
		"plain":         {cluster{}, ""},
		"a dot":         {cluster{Name: "a.b"}, "error metadata.name invalid-value"},
		"internal":      {cluster{Top: "publish: Internal"}, "error publish not-supported"},
		"Manual":        {cluster{Top: "credentialsMode: Manual"}, ""},
		"Mint":          {cluster{Top: "credentialsMode: Mint"}, "error credentialsMode not-supported"},
		"an MTU":        {cluster{Top: "networking: {clusterNetworkMTU: 1400}"}, "error networking.clusterNetworkMTU not-supported"},
		"an edge pool":  {cluster{Edge: "cpus: 4"}, "error compute[1].name not-supported"},
		"arm64":         {cluster{WorkerPool: "architecture: arm64"}, "error compute[0].architecture not-supported"},
		"one master":    {cluster{MasterPool: "replicas: 1"}, "error controlPlane.replicas not-supported"},
		"IPv6 first":    {cluster{Top: ipv6First}, "error networking.serviceNetwork not-supported"},
		"VIPs anywhere": {cluster{Platform: "apiVIPs: [192.0.2.1], ingressVIPs: [192.0.2.2]"}, ""},
		"one VIP":       {cluster{Platform: "apiVIPs: [10.0.0.1]"}, "error $platform.ingressVIPs missing-field"},
		"no timeout":    {cluster{Platform: "prismAPICallTimeout: 0"}, "error $platform.prismAPICallTimeout invalid-value"},
	})
}

func TestChecksByRelease(t *testing.T) {
	t.Parallel()
	const records = "error $platform.dnsRecordsType "
	external := "dnsRecordsType: External, loadBalancer: {type: UserManaged}"
	twoSubnets := cluster{Platform: domainList(domain("a", "subnetUUIDs: [x, z]")), Defaults: domainList("a")}
	serve(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"two masters": {
			cluster{MasterPool: "replicas: 2"},
			since{"4.18": "warning controlPlane.replicas refused-by-api-server", "4.19": "error controlPlane.replicas not-supported"},
		},
		"IPv6 VIPs first": {cluster{Top: dualStack, Platform: "apiVIPs: ['fd00::5', 10.0.0.5], ingressVIPs: [10.0.0.6]"}, since{"4.18": ""}},
		"external DNS":    {cluster{Platform: external}, since{"4.20": records + "not-supported", "4.21": records + "conflict"}},
		"its gate":        {cluster{Platform: external, Top: techPreview}, since{"4.21": ""}},
		"no DNS name":     {inDomains("Hall_1"), since{"4.18": "", "4.20": "warning $domain.name refused-by-api-server"}},
		"two subnets":     {twoSubnets, since{"4.18": "warning $domain.subnetUUIDs refused-by-api-server"}},
		"their gate":      {cluster{Platform: twoSubnets.Platform, Defaults: twoSubnets.Defaults, Top: techPreview}, since{"4.18": ""}},
	})
}

func TestPrismChecks(t *testing.T) {
	t.Parallel()
	central := func(endpoint string) cluster {
		return cluster{Platform: "prismCentral: {username: admin, password: s3cr3t, endpoint: " + endpoint + "}"}
	}
	var many []string
	for i := range 33 {
		many = append(many, fmt.Sprint("net-", i))
	}
	subnets := func(ids ...string) cluster {
		return cluster{Platform: "subnetUUIDs: [" + strings.Join(ids, ", ") + "]"}
	}
	const element = "error $platform.prismElements[0]."
	serve(t).Check(t, map[string]sdktest.Case{
		"an IP address": {central("{address: '2001:db8::1', port: 65535}"), ""},
		"no endpoint":   {central("null"), "error $central.endpoint.address missing-field; error $central.endpoint.port missing-field"},
		"a URL":         {central("{address: 'https://pc.example.com', port: 1}"), "error $central.endpoint.address invalid-value"},
		"a large port":  {central("{address: pc, port: 65536}"), "error $central.endpoint.port invalid-value"},
		"no element":    {cluster{Platform: "prismElements: []"}, "error $platform.prismElements missing-field"},
		"two elements": {
			cluster{Platform: "prismElements: [{uuid: a, " + endpoint + "}, {uuid: b, " + endpoint + "}]"},
			"error $platform.prismElements invalid-value",
		},
		"an empty element": {
			cluster{Platform: "prismElements: [{}]"},
			element + "uuid missing-field;" + element + "endpoint.address missing-field;" + element + "endpoint.port missing-field",
		},
		"no subnet":       {subnets(), "error $platform.subnetUUIDs missing-field"},
		"32 subnets":      {subnets(many[:32]...), ""},
		"33 subnets":      {subnets(many...), "error $platform.subnetUUIDs invalid-value"},
		"an empty subnet": {subnets("a", "''"), "error $platform.subnetUUIDs[1] invalid-value"},
		"a subnet twice":  {subnets("a", "b", "a"), "error $platform.subnetUUIDs[2] duplicate-value"},
	})
}

func TestDomainChecks(t *testing.T) {
	t.Parallel()
	with := func(keys string) cluster {
		return cluster{Platform: domainList(domain("a", keys)), Defaults: domainList("a")}
	}
	serve(t).Check(t, map[string]sdktest.Case{
		"no name":          {with("name: ''"), "error $domain.name missing-field"},
		"capitals alone":   {inDomains("HALL"), "error $domain.name invalid-value"},
		"64 characters":    {inDomains(strings.Repeat("x", 64)), ""},
		"65 characters":    {inDomains(strings.Repeat("x", 65)), "error $domain.name invalid-value"},
		"no element":       {with("prismElement: {name: x}"), "error $domain.prismElement.uuid missing-field"},
		"any endpoint":     {with("prismElement: {uuid: x, endpoint: {address: 'https://x'}}"), ""},
		"no subnet":        {with("subnetUUIDs: []"), "error $domain.subnetUUIDs missing-field"},
		"used by no pool":  {cluster{Platform: domainList(domain("a", ""))}, "warning $platform.failureDomains no-effect"},
		"used by one pool": {cluster{Platform: domainList(domain("a", "")), Master: domainList("a")}, ""},
		"without a set":    {inDomains("a", "b", "c", "d"), "warning compute[0].replicas no-effect"},
		"an unknown name":  {cluster{Worker: domainList("a")}, "error $worker.failureDomains[0] invalid-value"},
		"twice": {
			inDomains("a", "a"), "error $platform.failureDomains[1].name duplicate-value; error $defaults.failureDomains[1] duplicate-value",
		},
		"a container": {
			with("storageContainers: [{name: x}]"),
			"error $domain.storageContainers[0].referenceName missing-field; error $domain.storageContainers[0].uuid missing-field",
		},
		"images": {
			with("dataSourceImages: [{referenceName: r}, {referenceName: r, name: x}]"),
			"error $domain.dataSourceImages[0] missing-field; error $domain.dataSourceImages[1].referenceName duplicate-value",
		},
	})
}

func TestPoolChecks(t *testing.T) {
	t.Parallel()
	serve(t).Check(t, map[string]sdktest.Case{
		"negative":      {cluster{Defaults: "cpus: -1"}, "error $defaults.cpus invalid-value"},
		"huge":          {cluster{Worker: "memoryMiB: 2147483648"}, "error $worker.memoryMiB invalid-value"},
		"any cores":     {cluster{Worker: "cpus: 1, coresPerSocket: 3"}, ""},
		"few CPUs":      {cluster{Master: "cpus: 1, coresPerSocket: 3"}, "warning $master.cpus risky-setting"},
		"little memory": {cluster{Worker: "memoryMiB: 2047"}, "warning $worker.memoryMiB risky-setting"},
		"a small disk":  {cluster{Defaults: "osDisk: {diskSizeGiB: 19}"}, "warning $defaults.osDisk.diskSizeGiB risky-setting"},
		"a boot type":   {cluster{Worker: "bootType: uefi"}, "error $worker.bootType invalid-value"},
		"Secure Boot":   {cluster{Defaults: "bootType: SecureBoot"}, "warning $defaults.bootType not-as-written"},
		"for workers":   {cluster{Worker: "bootType: SecureBoot"}, ""},
		"a project":     {cluster{Worker: "project: {type: name, uuid: x}"}, "error $worker.project.name missing-field"},
		"an unused one": {
			cluster{Defaults: "project: {type: uuid}", Master: "project: {type: uuid, uuid: a}", Worker: "project: {type: uuid, uuid: b}"},
			"error $defaults.project.uuid missing-field",
		},
		"categories": {
			cluster{Worker: "categories: [{key: k}, {key: " + strings.Repeat("é", 33) + ", value: " + strings.Repeat("v", 64) + "}]"},
			"error $worker.categories[0].value missing-field; error $worker.categories[1].key invalid-value",
		},
		"GPUs": {
			cluster{Worker: "gpus: [{type: Name, deviceID: 1}, {type: DeviceID, name: x}, {name: x}, {type: DeviceID, deviceID: 0}]"},
			"error $worker.gpus[0].name missing-field; error $worker.gpus[1].deviceID missing-field; error $worker.gpus[2].type missing-field",
		},
		"for the control plane": {
			cluster{Defaults: "gpus: [{type: Name, name: x}]", Master: "dataDisks: [{diskSize: 1Gi}]"},
			"error $defaults.gpus not-supported; error $master.dataDisks not-supported",
		},
	})
}

func TestDataDiskChecks(t *testing.T) {
	t.Parallel()
	disk := func(keys string) cluster { return cluster{Worker: "dataDisks: [{<<: {diskSize: 1Gi}, " + keys + "}]"} }
	container := func(keys string) string { return "storageConfig: {diskMode: Flash, storageContainer: {" + keys + "}}" }
	inTwo := func(keys string) cluster {
		c := disk(keys)
		c.Defaults = domainList("a", "b")
		c.Platform = domainList(
			domain("a", "storageContainers: [{referenceName: r, uuid: in-a}], dataSourceImages: [{referenceName: r, uuid: image}]"),
			domain("b", "storageContainers: [{referenceName: r, uuid: in-b}]"))
		return c
	}
	const badSize, inContainer = "error $disk.diskSize invalid-value", " $disk.storageConfig.storageContainer."
	serve(t).Check(t, map[string]sdktest.Case{
		"no size":         {disk("diskSize: null"), "error $disk.diskSize missing-field"},
		"bytes":           {disk("diskSize: 1073741824"), ""},
		"1G":              {disk("diskSize: 1G"), badSize},
		"no quantity":     {disk("diskSize: 100GB"), badSize},
		"a huge exponent": {disk("diskSize: '1e-999999999'"), badSize},
		"a CD-ROM": {
			disk("deviceProperties: {deviceType: CDRom, adapterType: SCSI}"), "error $disk.deviceProperties.adapterType conflict",
		},
		"a device": {
			disk("deviceProperties: {deviceType: Disk, deviceIndex: -1}"),
			"error $disk.deviceProperties.adapterType missing-field; error $disk.deviceProperties.deviceIndex invalid-value",
		},
		"no mode":                 {disk("storageConfig: {}"), "error $disk.storageConfig.diskMode missing-field"},
		"a container by name":     {disk(container("name: x")), "error" + inContainer + "uuid missing-field"},
		"an empty image":          {disk("dataSourceImage: {}"), "error $disk.dataSourceImage missing-field"},
		"a reference, no domains": {disk(container("referenceName: r")), "error" + inContainer + "referenceName conflict"},
		"the same with a UUID":    {disk(container("referenceName: r, uuid: x")), ""},
		"in every domain":         {inTwo(container("referenceName: r")), ""},
		"not in every domain":     {inTwo("dataSourceImage: {referenceName: r}"), "error $disk.dataSourceImage.referenceName invalid-value"},
		"a UUID hides a domain's": {inTwo(container("referenceName: r, uuid: in-a")), "warning" + inContainer + "uuid not-as-written"},
	})
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	const project, image = "project: {type: name, name: Apps}", "dataDisks: [{diskSize: 1Gi, dataSourceImage: {name: tools}}]"
	clusterAPI := sdktest.Options{Only: sdktest.ClusterAPI}
	serve(t).Check(t, map[string]sdktest.Case{
		"no project":     {cluster{Defaults: project}, "error $defaults.project.name missing-fact"},
		"another case":   {cluster{Master: project, Facts: "projects: [{name: apps, uuid: x}]"}, "error $master.project.name missing-fact"},
		"no image":       {cluster{Worker: image}, "error $disk.dataSourceImage.name missing-fact"},
		"not wanted":     {cluster{Worker: project + ", " + image, Options: clusterAPI}, ""},
		"assumed":        {cluster{Master: project, Options: sdktest.Options{Assume: true}}, "warning $master.project.name assumed"},
		"without a UUID": {cluster{Master: project, Facts: "projects: [{name: Apps}]"}, "error nutanix.projects[0].uuid missing-field"},
		"twice":          {cluster{Facts: "images: [{name: a, uuid: x}, {name: a, uuid: z}]"}, "error nutanix.images[1].name duplicate-value"},
		"a domain's image": {
			cluster{
				Platform: domainList(domain("a", "dataSourceImages: [{referenceName: unused, name: x}, {referenceName: r, name: tools}]")),
				Worker:   domainList("a") + ", dataDisks: [{diskSize: 1Gi, dataSourceImage: {referenceName: r}}]",
			},
			"error $domain.dataSourceImages[1].name missing-fact",
		},
	})
}
