package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	machineSpec = "spec.providerSpec.value."
	setSpec     = "spec.template.spec.providerSpec.value."
	cpms        = "spec.template.machines_v1beta1_machine_openshift_io."
)

func uuid(id string) string { return `{"type":"uuid","uuid":"` + id + `"}` }

func TestFields(t *testing.T) {
	t.Parallel()
	type field struct{ kind, file, path, json string }
	spread := func(release, workers string) cluster {
		c := inDomains("a", "b", "c", "d")
		c.Release, c.WorkerPool, c.Worker = release, "replicas: "+workers, domainList("d", "b", "a")
		return c
	}
	h := serve(t)
	for name, c := range map[string]struct {
		in   cluster
		want []field
	}{
		"defaults": {cluster{WorkerPool: "replicas: 0"}, []field{
			{"NutanixMachine", "master-0", "spec.vcpuSockets", "8"},
			{"NutanixMachine", "master-0", "spec.bootType", ""},
			{"NutanixMachine", "bootstrap", "spec.vcpusPerSocket", "4"},
			{"Machine", "10_machine_test-abcde-master-1", "spec.bootstrap.dataSecretName", `"test-abcde-master-1"`},
			{"MachineSet", "", "metadata.name", `"test-abcde-worker"`},
			{"MachineSet", "", setSpec + "vcpuSockets", "4"},
			{"MachineSet", "", setSpec + "image", `{"name":"test-abcde-rhcos","type":"name"}`},
			{"ControlPlaneMachineSet", "", cpms + "failureDomains", ""},
		}},
		"merging": {
			cluster{
				Platform: "preloadedOSImageName: gold",
				Defaults: "cpus: 6, memoryMiB: 20000, osDisk: {diskSizeGiB: 1024}, bootType: SecureBoot, categories: [{key: a, value: b}]",
				Master:   "cpus: 0, categories: []",
				Worker:   "bootType: Legacy, categories: [{key: c, value: d}]",
			},
			[]field{
				{"NutanixMachine", "master-0", "spec.vcpuSockets", "6"},
				{"NutanixMachine", "master-0", "spec.bootType", `"uefi"`},
				{"NutanixMachine", "bootstrap", "spec.image.name", `"gold"`},
				{"NutanixMachine", "bootstrap", "spec.additionalCategories[1]", `{"key":"a","value":"b"}`},
				{"Machine", "master-machines-0", machineSpec + "bootType", `"SecureBoot"`},
				{"MachineSet", "", setSpec + "memorySize", `"20000Mi"`},
				{"MachineSet", "", setSpec + "systemDiskSize", `"1Ti"`},
				{"MachineSet", "", setSpec + "categories", `[{"key":"c","value":"d"}]`},
			},
		},
		"failure domains": {spread("4.19", "4"), []field{
			{"NutanixMachine", "bootstrap", "spec.cluster", uuid("pe-a")},
			{"NutanixMachine", "master-2", "spec.subnet", "[" + uuid("net-c") + "]"},
			{"NutanixCluster", "", "spec.failureDomains[3].cluster", uuid("pe-d")},
			{"MachineSet", "machineset-0", setSpec + "failureDomain.name", `"d"`},
			{"MachineSet", "machineset-0", "spec.replicas", "2"},
			{"MachineSet", "machineset-2", "metadata.name", `"test-abcde-worker-2"`},
			{"ControlPlaneMachineSet", "", cpms + "failureDomains.nutanix[3].name", `"d"`},
			{"ControlPlaneMachineSet", "", cpms + machineSpec + "cluster", `{"type":""}`},
		}},
		"domains as objects, and one worker": {spread("4.20", "1"), []field{
			{"NutanixCluster", "", "spec.failureDomains", ""},
			{"NutanixCluster", "", "spec.controlPlaneFailureDomains[2].name", `"c"`},
			{"NutanixFailureDomain", "failureDomain-2.yaml", "metadata.name", `"c"`},
			{"NutanixFailureDomain", "failureDomain.yaml", "spec.prismElementCluster", uuid("pe-d")},
			{"MachineSet", "", "spec.replicas", "1"},
		}},
		"projects": {
			cluster{
				Master: "project: {type: name, name: Apps, uuid: ignored}", Worker: "project: {type: uuid, uuid: own, name: ignored}",
				Facts: "projects: [{name: Apps, uuid: found}]",
			},
			[]field{{"NutanixMachine", "bootstrap", "spec.project", uuid("found")}, {"MachineSet", "", setSpec + "project", uuid("own")}},
		},
		"an assumed project": {
			cluster{Defaults: "project: {type: name, name: Apps}", Options: sdktest.Options{Assume: true}},
			[]field{{"MachineSet", "", setSpec + "project", `{"name":"Apps","type":"name"}`}},
		},
		"disks": {
			cluster{
				Platform: domainList(
					domain("a", "storageContainers: [{referenceName: r, uuid: in-a}], dataSourceImages: [{referenceName: r, uuid: of-a, name: x}]"),
					domain("b", "storageContainers: [{referenceName: r, uuid: in-b}], dataSourceImages: [{referenceName: r, name: tools}]")),
				Worker: domainList("a", "b") + `, dataDisks: [
  {diskSize: 1.5Gi, storageConfig: {diskMode: Flash, storageContainer: {referenceName: r}}, dataSourceImage: {referenceName: r, name: x}},
  {diskSize: 3000000000, dataSourceImage: {referenceName: r, uuid: own}},
  {diskSize: 1Gi, dataSourceImage: {name: tools}}]`,
				Facts: "images: [{name: tools, uuid: found}]",
			},
			[]field{
				{"MachineSet", "machineset-0", setSpec + "dataDisks[0].diskSize", `"1536Mi"`},
				{"MachineSet", "machineset-0", setSpec + "dataDisks[0].dataSource", uuid("of-a")},
				{"MachineSet", "machineset-1", setSpec + "dataDisks[0].dataSource", uuid("found")},
				{"MachineSet", "machineset-1", setSpec + "dataDisks[0].storageConfig.storageContainer", uuid("in-b")},
				{"MachineSet", "machineset-1", setSpec + "dataDisks[1]", `{"dataSource":` + uuid("own") + `,"diskSize":"3G"}`},
				{"MachineSet", "machineset-0", setSpec + "dataDisks[2].dataSource", uuid("found")},
			},
		},
		"a GPU keeps both keys": {
			cluster{Worker: "gpus: [{type: Name, name: T4, deviceID: 7}]"},
			[]field{{"MachineSet", "", setSpec + "gpus", `[{"deviceID":7,"name":"T4","type":"Name"}]`}},
		},
		"the OS stream": {
			cluster{Release: "5.0"},
			[]field{{"NutanixMachine", "bootstrap", `metadata.labels["machineconfiguration.openshift.io/osstream"]`, `"rhel-10"`}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := h.Run(t, c.in)
			for _, want := range c.want {
				sdktest.WantField(t, result.Object(t, want.kind, want.file), want.path, want.json)
			}
		})
	}
}
