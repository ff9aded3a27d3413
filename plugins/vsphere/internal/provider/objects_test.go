package provider_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	machineSpec = "spec.providerSpec.value."
	setSpec     = "spec.template.spec.providerSpec.value."
	cpmsMachine = "spec.template.machines_v1beta1_machine_openshift_io."
)

func TestPlacement(t *testing.T) {
	t.Parallel()
	h := serve(t)
	type set struct {
		domain   string
		replicas int
	}
	for name, test := range map[string]struct {
		cluster
		masters, workers string // a letter for each machine's domain
		sets             []set
		cpms             string
	}{
		"every domain in turn": {
			cluster: cluster{Platform: domains("a", "b"), WorkerPool: "replicas: 5"},
			masters: "aba", sets: []set{{"a", 3}, {"b", 2}}, cpms: `[{"name":"a"},{"name":"b"}]`,
		},
		"more domains than machines": {
			cluster: cluster{Platform: domains("a", "b", "c", "d"), WorkerPool: "replicas: 1, platform: {vsphere: {zones: [d, a]}}"},
			masters: "abc", sets: []set{{"d", 1}, {"a", 0}}, cpms: `[{"name":"a"},{"name":"b"},{"name":"c"}]`,
		},
		"a pool's section hides the default zones": {
			cluster: cluster{Platform: domains("a", "b") + ", defaultMachinePlatform: {zones: [b]}", WorkerPool: "platform: {vsphere: {}}"},
			masters: "bbb", sets: []set{{"a", 2}, {"b", 1}}, cpms: `[{"name":"b"}]`,
		},
		"a pinned host uses up its turn": {
			cluster: cluster{
				Platform: domains("a", "b", "c") + ", defaultMachinePlatform: {zones: [a, b]}, " + hosts(
					host("control-plane", 1, "failureDomain: c"), host("compute", 2, ""), host("control-plane", 3, ""),
					host("bootstrap", 4, ""), host("compute", 5, "failureDomain: c"), host("control-plane", 6, ""),
				),
				WorkerPool: "replicas: 2",
			},
			masters: "cba", workers: "ac", sets: []set{{"a", 0}, {"b", 0}}, cpms: `[{"name":"c"},{"name":"b"},{"name":"a"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := h.Run(t, test.cluster)
			pool := func(domain string) string { return `"/dc1/host/` + domain + `/Resources"` }
			sdktest.WantField(t, result.Object(t, "VSphereMachine", "bootstrap"), "spec.resourcePool", pool(test.masters[:1]))
			for i, d := range test.masters {
				sdktest.WantField(t, result.Object(t, "VSphereMachine", fmt.Sprint("master-", i)), "spec.resourcePool", pool(string(d)))
				sdktest.WantField(t, result.Object(t, "Machine", fmt.Sprint("master-machines-", i)), machineSpec+"workspace.resourcePool",
					pool(string(d)))
			}
			for i, d := range test.workers {
				sdktest.WantField(t, result.Object(t, "Machine", fmt.Sprint("worker-machines-", i)), machineSpec+"workspace.resourcePool",
					pool(string(d)))
			}
			for k, s := range test.sets {
				o := result.Object(t, "MachineSet", fmt.Sprint("machineset-", k))
				sdktest.WantField(t, o, setSpec+"workspace.resourcePool", pool(s.domain))
				sdktest.WantField(t, o, "spec.replicas", strconv.Itoa(s.replicas))
			}
			sdktest.WantField(t, result.Object(t, "ControlPlaneMachineSet", ""), cpmsMachine+"failureDomains.vsphere", test.cpms)
		})
	}
}

func TestFinalPaths(t *testing.T) {
	t.Parallel()
	h := serve(t)
	const network = "network.devices[0].networkName"
	for _, test := range []struct{ topology, field, want string }{
		{"computeCluster: /dc1/host//a/", "resourcePool", "/dc1/host/a/Resources"},
		{"computeCluster: prod/a", network, "/dc1/host/prod/a/net"},
		{"computeCluster: /dc1/host/known/", network, "/dc1/network/found"},
		{"networks: [switch//net]", network, "switch//net"},
		{"datastore: /dc1/datastore/./pod//ds", "datastore", "/dc1/datastore/pod/ds"},
		{"resourcePool: /dc1/host/a//Resources/p/", "resourcePool", "/dc1/host/a/Resources/p"},
		{"folder: /dc1/vm//f/", "folder", "/dc1/vm//f/"},
		{"folder: f//g/", "folder", "/dc1/vm/f/g"},
		{"datacenter: /dc1", "folder", "/dc1/vm/" + sdktest.InfraID},
		{"datacenter: /dc1", "datacenter", "/dc1"},
		{"template: old/../rhcos", "template", "rhcos"},
	} {
		t.Run(test.topology, func(t *testing.T) {
			t.Parallel()
			c := withTopology(test.topology)
			c.Facts = "networks: [{server: vc.example.com, computeCluster: /dc1/host/known, name: net, path: /dc1/network/found}]"
			sdktest.WantField(t, h.Run(t, c).Object(t, "VSphereMachine", "master-0"), "spec."+test.field, strconv.Quote(test.want))
		})
	}
}

func TestKernelArguments(t *testing.T) {
	t.Parallel()
	h := serve(t)
	for _, test := range []struct{ device, want string }{
		{
			"ipAddrs: [10.1.0.1/26]",
			"ip=10.1.0.1:::255.255.255.192:::none",
		},
		{
			"ipAddrs: [10.1.0.1/8, 'FD00:0::A/64'], gateway: 10.0.0.1",
			"ip=10.1.0.1::10.0.0.1:255.0.0.0:::none ip=[fd00::a]:::64:::none",
		},
		{
			"ipAddrs: ['fd00::a/64', 10.1.0.1/32], gateway: 'FD00::1'",
			"ip=[fd00::a]::[FD00::1]:64:::none ip=10.1.0.1:::255.255.255.255:::none",
		},
		{
			"ipAddrs: [10.1.0.1/24], nameservers: ['FD00::53', 10.0.0.53, 10.0.0.54]",
			"ip=10.1.0.1:::255.255.255.0:::none nameserver=[FD00::53] nameserver=10.0.0.53 nameserver=10.0.0.54",
		},
	} {
		t.Run(test.device, func(t *testing.T) {
			t.Parallel()
			master := h.Run(t, withHosts("networkDevice: {"+test.device+"}")).Object(t, "VSphereMachine", "master-0")
			sdktest.WantField(t, master, `spec.customVMXKeys["guestinfo.afterburn.initrd.network-kargs"]`, strconv.Quote(test.want))
		})
	}
}

func TestMachineSetWithNoComputeHost(t *testing.T) {
	t.Parallel()
	c := withHosts("networkDevice: {ipAddrs: [10.1.0.1/24, 10.1.0.2/24], nameservers: [10.0.0.53]}")
	set := serve(t).Run(t, c).Object(t, "MachineSet", "")
	sdktest.WantField(t, set, setSpec+"network.devices",
		`[{"addressesFromPools":[{"group":"installer.openshift.io","name":"default-0","resource":"IPPool"}],"networkName":"net"}]`)
}

func TestZoneFieldsExist(t *testing.T) {
	t.Parallel()
	c := cluster{Release: "4.22", Platform: domainList(hostGroup("a", "", ""))}
	set := serve(t).Run(t, c).Object(t, "MachineSet", "")
	if len(set.Zone) == 0 {
		t.Error("no field says where the set's machines are")
	}
	for _, path := range set.Zone {
		if set.Field(path) == "" {
			t.Errorf("the set has no field %s", path)
		}
	}
}
