package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	setSpec      = "spec.template.spec.providerSpec.value."
	controlPlane = "spec.template.machines_v1beta1_machine_openshift_io."
)

func TestFields(t *testing.T) {
	t.Parallel()
	type field struct{ kind, file, path, json string }
	h := serve(t)
	for name, c := range map[string]struct {
		in   cluster
		want []field
	}{
		"defaults": {cluster{Top: "networking: {machineNetwork: [{cidr: 192.0.2.128/25}, {cidr: 10.0.0.0/24}]}"}, []field{
			{"OpenStackCluster", "", "spec.managedSubnets", `[{"cidr":"192.0.2.128/25"}]`},
			{"OpenStackCluster", "", "spec.disableExternalNetwork", `true`},
			{"OpenStackMachine", "master-2", "spec.ports[0].allowedAddressPairs", `[{"ipAddress":"192.0.2.133"},{"ipAddress":"192.0.2.135"}]`},
			{"ControlPlaneMachineSet", "", controlPlane + "failureDomains", ``},
		}},
		"VIPs as written": {cluster{Top: dualStack, Platform: `apiVIPs: [192.0.2.9, "2001:DB8:0::9"]`}, []field{
			{"OpenStackCluster", "", "spec.apiServerFixedIP", `"192.0.2.9"`},
			{
				"OpenStackMachine",
				"bootstrap",
				"spec.ports[0].allowedAddressPairs",
				`[{"ipAddress":"192.0.2.9"},{"ipAddress":"2001:DB8:0::9"},{"ipAddress":"2001:db8::7"}]`,
			},
		}},
		"the user's balancer": {cluster{Platform: "loadBalancer: {type: UserManaged}"}, []field{
			{"OpenStackMachine", "bootstrap", "spec.ports[0].allowedAddressPairs", ``},
		}},
		"an ID hides a name in Cluster API only": {
			cluster{Platform: "controlPlanePort: {network: {id: " + idA + ", name: net}, fixedIPs: [{subnet: {id: " + idB + ", name: sub}}]}"},
			[]field{
				{"OpenStackCluster", "", "spec.network", `{"id":"` + idA + `"}`},
				{"OpenStackCluster", "", "spec.subnets", `[{"id":"` + idB + `"}]`},
				{
					"MachineSet",
					"",
					setSpec + "networks",
					`[{"filter":{"id":"` + idA + `","name":"net"},"subnets":[{"filter":{"id":"` + idB + `","name":"sub"}}]}]`,
				},
			},
		},
		"deprecated fields": {
			cluster{
				Platform: "computeFlavor: old, machinesSubnet: " + idA,
				Defaults: "type: null, rootVolume: {size: 100, types: [a, b]}",
				Worker:   "rootVolume: {size: 200, type: c}",
			},
			[]field{
				{"MachineSet", "", setSpec + "flavor", `"old"`},
				{"MachineSet", "", setSpec + "primarySubnet", `"` + idA + `"`},
				{"MachineSet", "", setSpec + "rootVolume", `{"diskSize":200,"sourceUUID":"test-abcde-rhcos","volumeType":"c"}`},
			},
		},
		"empty lists": {
			cluster{
				Defaults: "zones: [a], additionalSecurityGroupIDs: [" + idA + "]",
				Master:   "zones: [], additionalSecurityGroupIDs: null",
				Worker:   `zones: [""], additionalSecurityGroupIDs: []`,
			},
			[]field{
				{"Machine", "10_machine_test-abcde-master-0", "spec.failureDomain", `"a"`},
				{"OpenStackMachine", "master-0", "spec.securityGroups[1]", `{"id":"` + idA + `"}`},
				{"MachineSet", "", setSpec + "availabilityZone", ``},
				{"MachineSet", "", setSpec + "serverGroupName", `"test-abcde-worker"`},
				{"MachineSet", "", setSpec + "securityGroups[1]", ``},
			},
		},
		"volume zones are inherited into a pool's own volume": {
			cluster{Defaults: "rootVolume: {size: 100, types: [a], zones: [z]}", Master: "rootVolume: {size: 150, types: [b]}"},
			[]field{
				{"OpenStackMachine", "master-1", "spec.rootVolume", `{"availabilityZone":{"from":"Name","name":"z"},"sizeGiB":150,"type":"b"}`},
			},
		},
		"volume types alone make domains": {cluster{Defaults: "rootVolume: {size: 100, types: [a, b]}"}, []field{
			{"OpenStackMachine", "master-2", "spec.rootVolume.type", `"a"`},
			{"MachineSet", "machineset-1", setSpec + "rootVolume.volumeType", `"b"`},
			{
				"ControlPlaneMachineSet",
				"",
				controlPlane + "failureDomains.openstack",
				`[{"rootVolume":{"volumeType":"a"}},{"rootVolume":{"volumeType":"b"}}]`,
			},
		}},
		"more zones than machines": {cluster{Defaults: "zones: [a, b, c, D, a]"}, []field{
			{"MachineSet", "machineset-3", setSpec + "serverGroupName", `"test-abcde-worker-D"`},
			{"MachineSet", "machineset-3", "spec.replicas", `1`},
			{"MachineSet", "machineset-4", "spec.replicas", `0`},
			{"ControlPlaneMachineSet", "", controlPlane + "failureDomains.openstack[4]", `{"availabilityZone":"a"}`},
		}},
		"an image's name": {
			cluster{Platform: `clusterOSImage: "RHCOS 4.17: gold"`},
			[]field{{"MachineSet", "", setSpec + "image", `"RHCOS 4.17: gold"`}},
		},
		"an image's URL": {
			cluster{Platform: `clusterOSImage: "file:///rhcos"`},
			[]field{{"MachineSet", "", setSpec + "image", `"test-abcde-rhcos"`}},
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
