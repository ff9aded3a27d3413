package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

// An outcome is a run's diagnostics, one on each line, and some fields of its objects.
type outcome struct {
	diagnostics string
	fields      fields
}

func says(diagnostics ...string) outcome {
	return outcome{diagnostics: strings.Join(diagnostics, "\n")}
}

func gives(want fields) outcome { return outcome{fields: want} }

func (want outcome) check(t *testing.T, h *sdktest.Harness, c cluster) {
	t.Helper()
	result := h.Run(t, c)
	h.Want(t, result, want.diagnostics)
	want.fields.check(t, result)
}

// history maps a release to the outcome from it on. Earlier releases are not run.
type history map[string]outcome

type releaseCases map[string]struct {
	cluster cluster
	want    history
}

// run is [sdktest.Harness.CheckReleases] for cases that also want fields.
func (cases releaseCases) run(t *testing.T, h *sdktest.Harness) {
	t.Helper()
	for name, c := range cases {
		var want *outcome
		for _, release := range sdk.Releases() {
			c.cluster.Release = release.String()
			if next, changes := c.want[c.cluster.Release]; changes {
				want = &next
			}
			if want != nil {
				cluster, want := c.cluster, *want
				t.Run(name+" at "+cluster.Release, func(t *testing.T) {
					t.Parallel()
					want.check(t, h, cluster)
				})
			}
		}
		if want == nil {
			t.Errorf("%s names no release", name)
		}
	}
}

const (
	vnet = "virtualNetwork: shared, networkResourceGroupName: net-rg"
	// listed has three node subnets, which sort as Web, apps, workers around masters.
	listed = vnet + ", subnets: [{name: workers, role: node}, {name: masters, role: control-plane}, " +
		"{name: apps, role: node}, {name: Web, role: node}]"
	ranges = "addressPrefixes: [10.0.0.0/17, 10.0.128.0/17], " +
		"subnets: {Masters: [10.0.0.0/24, 10.0.9.0/24], workers: [10.0.1.0/24], apps: [10.0.2.0/24], Web: [10.0.3.0/24]}"
	rangeFacts = "virtualNetwork: {id: /the/id, internalLoadBalancerIP: 10.0.0.7, " + ranges + "}"
	natZones   = "natGatewayZones: ['3', '1', '2']"

	singleZone = "outboundType: NATGatewaySingleZone"
	multiZone  = "outboundType: NATGatewayMultiZone"
	deprecated = "warning $platform.controlPlaneSubnet deprecated-field\nwarning $platform.computeSubnet deprecated-field"
	rules      = "network subnets[0].securityGroup.securityRules"
	address    = "network apiServerLB.frontendIPs[0].privateIP"
)

func TestNewNetworkByRelease(t *testing.T) {
	t.Parallel()
	const (
		networks = "networking: {machineNetwork: [{cidr: 10.1.0.0/24}, {cidr: 10.2.0.0/24}, {cidr: 10.3.0.0/24}]}"
		outside  = "warning networking.machineNetwork[0].cidr refused-by-api-server"
		mixed    = "warning operatorPublishingStrategy.apiserver risky-setting"
	)
	releaseCases{
		"load balancer's address": {cluster{}, history{"4.17": gives(fields{address: ""}), "4.18": gives(fields{address: `"10.0.0.100"`})}},
		"address in another network": {cluster{Top: machineNetwork("192.168.4.0/24")}, history{
			"4.17": says(outside), "4.18": gives(fields{address: `"192.168.4.4"`}),
		}},
		"address in the workers' half": {cluster{Top: machineNetwork("10.0.0.0/25")}, history{
			"4.18": {outside, fields{address: `"10.0.0.100"`}},
		}},
		"names and order": {cluster{Platform: "resourceGroupName: own"}, history{
			"4.20": gives(fields{
				"network subnets[0].role": `"control-plane"`, "network vnet.resourceGroup": "", "network privateDNSZone": "",
				"capi0 networkInterfaces[0].subnetName": "",
			}),
			"4.21": gives(fields{
				"network subnets[0].role": `"node"`, "network vnet.resourceGroup": `"own"`, "network privateDNSZone": `"System"`,
				"capi0 networkInterfaces[0].subnetName": `"test-abcde-master-subnet"`,
			}),
		}},
		"outbound pool": {cluster{}, history{
			"4.21": gives(fields{"network controlPlaneOutboundLB.backendPool.name": ""}),
			"4.22": gives(fields{"network controlPlaneOutboundLB.backendPool.name": `"test-abcde-outbound-lb-outboundBackendPool"`}),
		}},
		"own DNS": {cluster{Platform: "userProvisionedDNS: Enabled", Top: preview}, history{
			"4.19": says("error $platform.userProvisionedDNS not-supported"),
			"4.20": gives(fields{"network privateDNSZone": ""}),
			"4.21": gives(fields{"network privateDNSZone": `"None"`}),
		}},
		"several machine networks": {cluster{Top: networks}, history{
			"4.21": gives(fields{"network vnet.cidrBlocks": `["10.1.0.0/24"]`, "network subnets[0].cidrBlocks": `["10.1.0.128/25"]`}),
			"4.22": gives(fields{
				"network vnet.cidrBlocks": `["10.1.0.0/24","10.2.0.0/24","10.3.0.0/24"]`,
				"network subnets[0].name": `"subnet_00"`, "network subnets[0].id": `"UNKNOWN"`, "network subnets[0].cidrBlocks": `["10.3.0.0/24"]`,
				"network subnets[1].cidrBlocks": `["10.2.0.0/24"]`, "network subnets[2].cidrBlocks": `["10.1.0.0/24"]`,
				"firstWorker subnet": `"test-abcde-worker-subnet"`,
			}),
		}},
		"too many machine networks": {cluster{Top: "networking: {machineNetwork: [" + numbered(201, "{cidr: 10.0.%d.0/24}") + "]}"}, history{
			"4.21": {}, "4.22": says("error networking.machineNetwork limit-exceeded"),
		}},
		"public rules": {cluster{}, history{
			"4.20": gives(fields{rules + "[0].priority": "101", rules + "[1]": ""}),
			"4.21": gives(fields{rules + "[0].priority": "101", rules + "[1].name": `"test-abcde_ssh_in"`, rules + "[1].destinationPorts": `"22"`}),
			"4.22": gives(fields{
				rules + "[0].priority": "100", rules + "[1].name": `"ssh_in"`, rules + "[1].priority": "220", rules + "[2]": "",
			}),
			"4.23": gives(fields{rules + "[2].name": `"konnectivity_in"`, rules + "[2].priority": "230", rules + "[2].destinationPorts": `"8091"`}),
		}},
		"private API of a mixed cluster": {cluster{Top: "publish: Mixed\noperatorPublishingStrategy: {apiserver: Internal}"}, history{
			"4.17": says("warning operatorPublishingStrategy.apiserver not-as-written"),
			"4.21": {"warning operatorPublishingStrategy.apiserver not-as-written", fields{rules + "[1].source": `"*"`}},
			"4.22": {mixed, fields{rules + "[3].name": `"ssh_in_ipv4_01"`, rules + "[3].priority": "130", rules + "[3].source": `"10.0.128.0/17"`}},
			"4.23": {mixed, fields{
				rules + "[5].name": `"konnectivity_in_ipv4_01"`, rules + "[5].priority": "150", rules + "[5].source": `"10.0.128.0/17"`,
			}},
		}},
		"more rules than priorities": {
			cluster{Top: "publish: Internal\nnetworking: {machineNetwork: [" + numbered(134, "{cidr: 10.0.%d.0/24}") + "]}"}, history{
				"4.22": {}, "4.23": says("warning networking.machineNetwork refused-by-api-server"),
			}},
		"default sizes": {cluster{}, history{
			"4.22": gives(fields{"master0 vmSize": `"Standard_D8s_v3"`, "firstWorker vmSize": `"Standard_D4s_v3"`}),
			"4.23": gives(fields{"master0 vmSize": `"Standard_D8as_v5"`, "firstWorker vmSize": `"Standard_D4as_v5"`}),
		}},
		"rules precede the cut for gateways": {
			cluster{Platform: multiZone, Facts: natZones, Top: "publish: Mixed\noperatorPublishingStrategy: {apiserver: Internal}"},
			history{
				"4.22": {mixed, fields{rules + "[2].source": `"10.0.128.0/17"`, rules + "[4]": ""}},
				"4.23": {mixed, fields{rules + "[3].source": `"10.0.128.0/17"`, rules + "[6]": ""}},
			}},
	}.run(t, azure(t))
}

func TestExistingNetworkByRelease(t *testing.T) {
	t.Parallel()
	subnets := func(entries, more string) cluster {
		return cluster{Platform: vnet + ", subnets: [" + entries + "]" + more, Facts: rangeFacts}
	}
	facts := func(fact string) cluster {
		return cluster{Platform: listed, Facts: "virtualNetwork: {" + fact + "}"}
	}
	const masters, workers = "{name: masters, role: control-plane}", "{name: workers, role: node}"
	releaseCases{
		"real ranges": {cluster{Platform: existingNetwork, Facts: rangeFacts}, history{
			"4.17": gives(fields{"network vnet.cidrBlocks": `["10.0.0.0/16"]`, "network subnets[0].cidrBlocks": `["10.0.0.0/17"]`}),
			"4.18": gives(fields{
				"network vnet.cidrBlocks": `["10.0.0.0/17","10.0.128.0/17"]`, "network subnets[1].id": `"UNKNOWN"`,
				"network subnets[0].cidrBlocks": `["10.0.0.0/24","10.0.9.0/24"]`, address: `"10.0.0.7"`,
			}),
			"4.21": {deprecated, fields{"network subnets[1].id": `"/the/id/subnets/workers"`}},
		}},
		"no facts": {cluster{Platform: existingNetwork}, history{
			"4.17": says("warning $platform.virtualNetwork missing-fact"),
			"4.18": says("error $platform.virtualNetwork missing-fact"),
			"4.21": says("error $platform.virtualNetwork missing-fact", deprecated),
		}},
		"incomplete facts": {
			facts("id: x, internalLoadBalancerIP: 10.0.0.7, subnets: {masters: [10.0.0.0], workers: [10.0.1.0/24], Web: [10.0.3.0/24]}"),
			history{"4.21": says(
				"error azure.virtualNetwork.addressPrefixes missing-field",
				"error azure.virtualNetwork.subnets.masters[0] invalid-value",
				"error azure.virtualNetwork.subnets.apps missing-field")}},
		"endless ID": {facts("id: " + strings.Repeat("x", 1025) + ", internalLoadBalancerIP: 10.0.0.7, " + ranges), history{
			"4.21": says("error azure.virtualNetwork.id invalid-value"),
		}},
		"address outside the real subnet": {facts("id: x, internalLoadBalancerIP: 10.0.1.7, " + ranges), history{
			"4.21": says("warning networking.machineNetwork[0].cidr refused-by-api-server"),
		}},
		"sets go round the sorted subnets": {cluster{Platform: listed, Facts: rangeFacts}, history{
			"4.21": gives(fields{
				"network subnets[0].name": `"Web"`, "network subnets[2].name": `"masters"`,
				"firstWorker subnet": `"Web"`, "thirdWorker subnet": `"workers"`, "master0 subnet": `"masters"`,
			}),
		}},
		"both forms": {subnets(masters, ", computeSubnet: apps"), history{
			"4.20": says("error $platform.subnets not-supported"),
			"4.21": {"warning $platform.computeSubnet deprecated-field", fields{"thirdWorker subnet": `"apps"`}},
		}},
		"one subnet for both": {cluster{Platform: strings.Replace(existingNetwork, "workers", "masters", 1), Facts: rangeFacts}, history{
			"4.17": says("warning $platform.computeSubnet refused-by-api-server"),
			"4.21": says("error $platform.computeSubnet duplicate-value", deprecated),
		}},
		"two for the control plane": {subnets(masters+", "+workers+", {name: apps, role: control-plane}", ""), history{
			"4.21": says("error $platform.subnets[2] conflict"),
		}},
		"none for the workers": {subnets(masters, ""), history{"4.21": says("error $platform.subnets missing-field")}},
		"incomplete entries": {subnets(masters+", {role: node}, {name: apps}", ""), history{
			"4.21": says("error $platform.subnets[1].name missing-field", "error $platform.subnets[2].role missing-field"),
		}},
		"subnets without a network": {cluster{Platform: "subnets: [" + masters + "]"}, history{
			"4.21": says("error $platform.virtualNetwork missing-field", "error $platform.networkResourceGroupName missing-field"),
		}},
	}.run(t, azure(t))
}

func TestNATGatewaysByRelease(t *testing.T) {
	t.Parallel()
	const later, conflict = "error $platform.outboundType not-supported", "error $platform.outboundType conflict"
	const tooMany = "warning compute[0].replicas not-as-written"
	spread := func(replicas string) cluster {
		return cluster{Platform: listed + ", " + multiZone, Facts: rangeFacts + ", natGatewayZones: ['2', '1']",
			WorkerPool: "replicas: " + replicas}
	}
	releaseCases{
		"the preview's name": {cluster{Platform: "outboundType: NatGateway", Top: preview}, history{
			"4.19": gives(fields{"network subnets[1].natGateway.name": `""`}), "4.20": says(later),
		}},
		"single zone": {cluster{Platform: singleZone}, history{
			"4.19": says(later),
			"4.20": gives(fields{"network subnets[1].natGateway.name": `"test-abcde-natgw"`, "network subnets[1].id": ""}),
			"4.21": gives(fields{"network subnets[0].natGateway.name": `"test-abcde-natgw"`}),
		}},
		"single zone, existing": {cluster{Platform: existingNetwork + ", " + singleZone, Facts: rangeFacts}, history{
			"4.20": says(conflict),
			"4.21": {deprecated, fields{"network subnets[1].natGateway": `{"ip":{"name":"test-abcde-publicip-1"},"name":"test-abcde-natgw-1"}`}},
		}},
		"private router": {cluster{Platform: singleZone, Top: "publish: Mixed\noperatorPublishingStrategy: {ingress: Internal}"}, history{
			"4.20": {}, "4.21": says(conflict),
		}},
		"single zone, several subnets": {cluster{Platform: listed + ", " + singleZone, Facts: rangeFacts}, history{"4.21": says(conflict)}},
		"multi-zone, one subnet": {cluster{Platform: existingNetwork + ", " + multiZone, Facts: rangeFacts + ", " + natZones}, history{
			"4.21": says(conflict, deprecated),
		}},
		"multi-zone": {cluster{Platform: multiZone, Facts: natZones, WorkerPool: "replicas: 4"}, history{
			"4.20": says(later),
			"4.21": gives(fields{
				"network subnets[2].cidrBlocks": `["10.0.192.0/18"]`, "network subnets[3].cidrBlocks": `["10.0.0.0/18"]`,
				"network subnets[2].natGateway": `{"ip":{"name":""},"name":"test-abcde-natgw-3","zones":["3"]}`,
				"set0 spec.replicas":            "2", "thirdWorker subnet": `"test-abcde-worker-subnet-3"`,
			}),
			"4.22": gives(fields{
				"network subnets[2].cidrBlocks": `["10.0.192.0/19"]`, "network subnets[3].cidrBlocks": `["10.0.0.0/17"]`,
				"network subnets[2].natGateway.name": `"test-abcde-natgw-2"`,
			}),
		}},
		"too small to cut": {cluster{Platform: multiZone, Facts: natZones, Top: machineNetwork("10.0.0.100/31")}, history{
			"4.21": says("error networking.machineNetwork[0].cidr invalid-value"),
		}},
		"no fact":        {cluster{Platform: multiZone}, history{"4.21": says("error $platform.outboundType missing-fact")}},
		"no zones":       {cluster{Platform: multiZone, Facts: "natGatewayZones: []"}, history{"4.21": says(conflict)}},
		"no shared zone": {cluster{Platform: multiZone, Facts: "natGatewayZones: ['4']"}, history{"4.21": says(conflict)}},
		"invalid zone": {cluster{Platform: multiZone, Facts: "natGatewayZones: ['']"}, history{
			"4.21": says("error azure.natGatewayZones invalid-value"),
		}},
		"a second round": {spread("7"), history{"4.21": gives(fields{
			"set0 spec.replicas": "3", "firstWorker subnet": `"Web"`, "network subnets[3].natGateway.name": `"test-abcde-natgw-3"`,
			"set2 metadata.name": `"test-abcde-worker-eastus1-1"`, "set2 spec.replicas": "2", "thirdWorker subnet": `"workers"`,
		})}},
		"no replicas":                 {spread("0"), history{"4.21": says("warning compute[0].replicas risky-setting")}},
		"one replica gives every set": {spread("1"), history{"4.21": {tooMany, fields{"set2 spec.replicas": "1"}}}},
	}.run(t, azure(t))

	for replicas, want := range map[string]int{"0": 0, "1": 3, "2": 2, "3": 3} {
		c := spread(replicas)
		c.Release = "4.21"
		if got := strings.Count(azure(t).Run(t, c).Stdout(), "\nkind: MachineSet\n"); got != want {
			t.Errorf("%s replicas give %d MachineSets, want %d", replicas, got, want)
		}
	}
}

func TestZonesAndImagesByRelease(t *testing.T) {
	t.Parallel()
	const gallery = "/resourceGroups/test-abcde-rg/providers/Microsoft.Compute/galleries/gallery_test_abcde/images/test-abcde-gen2"
	images := func(entry string) cluster {
		return cluster{Worker: "type: Old, zones: ['']", Facts: "rhcosImages: {" + entry + "}"}
	}
	releaseCases{
		"listed zones": {cluster{Defaults: "zones: [3, 1, 2]"}, history{
			"4.20": gives(fields{"firstWorker zone": `"3"`, "master0 zone": `"3"`}),
			"4.21": gives(fields{"firstWorker zone": `"1"`, "master0 zone": `"3"`, "capi0 failureDomain": `"3"`}),
		}},
		"the control plane's zones": {cluster{Worker: "type: Old"}, history{
			"4.20": gives(fields{"firstWorker zone": ""}),
			"4.21": {"warning $worker.zones cannot-work", fields{"thirdWorker zone": `"3"`}},
		}},
		"fewer than its own": {
			cluster{Master: "type: Few", Facts: strings.Replace(sizes, "{", "{Few: {zones: ['1'], hyperVGenerations: [V2]}, ", 1)},
			history{"4.21": {"warning $worker.zones risky-setting", fields{"firstWorker zone": `"1"`}}}},
		"not if it lists them": {cluster{Master: "zones: [2]", Worker: "type: Old"}, history{"4.21": gives(fields{"firstWorker zone": ""})}},
		"nor if it has none": {
			cluster{Master: "type: Old"}, history{"4.21": gives(fields{"thirdWorker zone": `"3"`, "capi0 failureDomain": ""})}},

		"marketplace": {cluster{Master: "type: Old"}, history{
			"4.20": gives(fields{"firstWorker image.resourceID": quoted(gallery + "/versions/latest")}),
			"4.21": gives(fields{
				"capi0 image":           `{"marketplace":{"offer":"cos","publisher":"rh","sku":"gen1","thirdPartyImage":false,"version":"9.6"}}`,
				"firstWorker image.sku": `"gen2"`, "firstWorker image.type": `"MarketplaceNoPlan"`,
			}),
		}},
		"a security type needs no image": {cluster{Defaults: trustedLaunch, Facts: images("").Facts}, history{
			"4.21": gives(fields{"firstWorker image.resourceID": quoted(gallery),
				"capi0 image.id": quoted("/subscriptions/" + subscription + gallery)}),
		}},
		"a stream without images": {images("amd64: {}"), history{"4.21": gives(fields{"master0 image.resourceID": quoted(gallery)})}},
		"no fact":                 {images("arm64: {}"), history{"4.20": {}, "4.21": says("error $platform missing-fact")}},
		"no generation 1 image":   {images("amd64: {V2: 'a:b:c:d'}"), history{"4.21": says("error $worker.type missing-fact")}},
		"malformed images": {images("amd64: {V1: 'a:b::d', V2: 'a:b:c'}"), history{
			"4.20": {}, "4.21": says("error azure.rhcosImages.amd64.V1 invalid-value", "error azure.rhcosImages.amd64.V2 invalid-value"),
		}},
	}.run(t, azure(t))
}

func TestIdentityAndDiagnosticsByRelease(t *testing.T) {
	t.Parallel()
	const (
		two = "identity: {type: UserAssigned, userAssignedIdentities: " +
			"[{name: a, subscription: s, resourceGroup: g}, {name: b, subscription: s, resourceGroup: g}]}"
		ids      = "/subscriptions/s/resourceGroups/g/providers/Microsoft.ManagedIdentity/userAssignedIdentities/"
		own      = "bootDiagnostics: {type: UserManaged, resourceGroup: g, storageAccountName: logs}"
		disabled = "bootDiagnostics: {type: Disabled}"
		kind     = " diagnostics.boot.storageAccountType"
	)
	releaseCases{
		"empty": {cluster{Worker: "identity: {}, bootDiagnostics: {}"}, history{
			"4.18": {}, "4.19": says("error $worker.identity.type missing-field", "error $worker.bootDiagnostics.type missing-field"),
		}},
		"no identity": {cluster{Defaults: "identity: {type: None}", Worker: "identity: {type: UserAssigned}"}, history{
			"4.18": says("error $defaults.identity not-supported", "error $worker.identity not-supported"),
			"4.19": gives(fields{
				"bootstrap identity": `"None"`, "capi0 userAssignedIdentities": "", "master0 managedIdentity": "",
				"firstWorker managedIdentity": `"test-abcde-identity"`,
			}),
		}},
		"two for the masters": {cluster{Master: two, Top: preview}, history{
			"4.19": says(
				"error $master.identity.userAssignedIdentities conflict", "warning $master.identity.userAssignedIdentities[1] not-as-written"),
			"4.20": {"warning $master.identity.userAssignedIdentities[1] not-as-written", fields{
				"capi0 userAssignedIdentities[1].providerID": quoted(ids + "b"), "master0 managedIdentity": quoted(ids + "a"),
			}},
		}},
		"two for the workers": {cluster{Worker: two}, history{"4.19": says("warning $worker.identity.userAssignedIdentities[1] not-as-written")}},
		"invalid identities": {
			cluster{
				Master: "identity: {type: None, userAssignedIdentities: []}",
				Worker: "identity: {type: UserAssigned, userAssignedIdentities: [{name: a, resourceGroup: g}]}",
			},
			history{"4.19": says(
				"error $master.identity.type conflict", "error $worker.identity.userAssignedIdentities[0].subscription missing-field")}},

		"default diagnostics": {cluster{}, history{
			"4.18": gives(fields{"capi0" + kind: "", "master0" + kind: ""}),
			"4.19": gives(fields{"bootstrap" + kind: `"Managed"`, "master0" + kind: `"AzureManaged"`, "firstWorker" + kind: ""}),
		}},
		"own account": {cluster{Platform: china, Master: own, Worker: "bootDiagnostics: {type: Managed}"}, history{
			"4.19": gives(fields{
				"capi0 diagnostics.boot.userManaged.storageAccountURI": `"https://logs.blob.core.chinacloudapi.cn"`,
				"master0" + kind: `"CustomerManaged"`, "firstWorker" + kind: `"AzureManaged"`,
			}),
		}},
		"disabled, with no defaults": {cluster{Master: disabled}, history{"4.19": gives(fields{"master0" + kind: ""})}},
		"disabled in the defaults": {
			cluster{Defaults: disabled}, history{"4.19": gives(fields{"capi0" + kind: `"Disabled"`, "master0" + kind: ""})}},
		"disabled under empty defaults": {cluster{Platform: "defaultMachinePlatform: {}", Master: disabled, Worker: disabled}, history{
			"4.19": {"warning $master.bootDiagnostics.type not-as-written", fields{"master0" + kind: `"AzureManaged"`, "firstWorker" + kind: ""}},
		}},
		"disabled under an account": {cluster{Defaults: own, Worker: disabled}, history{
			"4.19": {"warning $worker.bootDiagnostics.type not-as-written", fields{
				"firstWorker diagnostics.boot.customerManaged.storageAccountURI": `"https://logs.blob.core.windows.net"`,
			}},
		}},
		"invalid diagnostics": {
			cluster{Master: "bootDiagnostics: {type: UserManaged, resourceGroup: g}", Worker: "bootDiagnostics: {type: Managed, resourceGroup: g}"},
			history{"4.19": says(
				"error $master.bootDiagnostics.storageAccountName missing-field", "error $worker.bootDiagnostics.resourceGroup conflict")}},
	}.run(t, azure(t))
}

func keyed(id string) string { return "diskEncryptionSet: {id: " + id + "}" }

func TestDisksByRelease(t *testing.T) {
	t.Parallel()
	otherKeySetID := strings.Replace(keySetID, "/disks", "/other", 1)
	const (
		disk  = "{nameSuffix: a, diskSizeGB: 8}"
		setup = "diskSetup: [{type: user-defined, userDefined: {platformDiskID: a, mountPath: /a}}]"
	)
	disks := func(list, pool string) cluster {
		return cluster{Top: preview, Worker: "dataDisks: [" + list + "]", WorkerPool: pool}
	}
	managed := func(settings string) cluster {
		return disks("{nameSuffix: a, diskSizeGB: 8, managedDisk: {"+settings+"}}", "")
	}
	from420 := func(diagnostics ...string) history { return history{"4.20": says(diagnostics...)} }
	const keys, differ = "firstWorker dataDisks[0].managedDisk.diskEncryptionSet",
		"warning $worker.dataDisks[0].managedDisk.diskEncryptionSet not-as-written"
	releaseCases{
		"masters": {cluster{Top: preview, Master: "dataDisks: [" + disk + "]"}, history{
			"4.19": says("error $master.dataDisks not-supported"),
			"4.20": gives(fields{
				"capi0 dataDisks": `[{"diskSizeGB":8,"nameSuffix":"a"}]`, "bootstrap dataDisks": "", "firstWorker dataDisks": "",
				"master0 dataDisks[0].lun": "0", "master0 dataDisks[0].deletionPolicy": `"Delete"`,
			}),
		}},
		"closed gate":     {cluster{Worker: "dataDisks: [" + disk + "]"}, from420("error $worker.dataDisks conflict")},
		"in the defaults": {cluster{Top: preview, Defaults: "dataDisks: [" + disk + "]"}, from420("error $defaults.dataDisks not-supported")},
		"set up":          {disks("{nameSuffix: a, diskSizeGB: 8, lun: 3}, {nameSuffix: b, diskSizeGB: 8, lun: 0}", setup), from420()},
		"set up, absent":  {disks("", setup), from420("error $worker.dataDisks missing-field")},
		"set up, another": {disks("{nameSuffix: b, diskSizeGB: 8}", setup), from420(
			"error $worker.dataDisks[0].nameSuffix conflict", "error $worker.dataDisks[0].lun missing-field")},
		"no name or size": {disks("{lun: 64}", ""), from420("error $worker.dataDisks[0].nameSuffix missing-field",
			"error $worker.dataDisks[0].diskSizeGB invalid-value", "error $worker.dataDisks[0].lun invalid-value")},
		"one lun twice": {
			disks(numbered(2, "{nameSuffix: d%d, diskSizeGB: 8, lun: 0}"), ""), from420("error $worker.dataDisks[1].lun duplicate-value")},
		"no lun beside 0": {
			disks("{nameSuffix: b, diskSizeGB: 8, lun: 0}, "+disk, ""), from420("warning $worker.dataDisks[1].lun refused-by-api-server")},
		"more than the luns": {disks(numbered(65, "{nameSuffix: d%d, diskSizeGB: 8}"), ""), from420("error $worker.dataDisks limit-exceeded")},
		"key without a profile": {
			managed("diskEncryptionSet: {id: x}"), from420("error $worker.dataDisks[0].managedDisk.diskEncryptionSet conflict")},
		"one key": {managed(keyed(keySetID) + ", securityProfile: {" + keyed(keySetID) + "}"), history{
			"4.20": gives(fields{keys + ".id": keySetID}),
		}},
		"two keys": {managed(keyed(keySetID) + ", securityProfile: {" + keyed(otherKeySetID) + "}"), history{
			"4.20": {differ, fields{keys + ".id": otherKeySetID}},
		}},
		"the profile's key alone": {managed("securityProfile: {" + keyed(keySetID) + "}"), history{"4.20": {differ, fields{keys: ""}}}},

		"key set in the cluster's subscription": {cluster{Defaults: "osDisk: {diskEncryptionSet: {resourceGroup: keys, name: disks}}"}, history{
			"4.21": says("error $defaults.osDisk.diskEncryptionSet.subscriptionId missing-field"),
			"4.22": gives(fields{"capi0 osDisk.managedDisk.diskEncryptionSet.id": keySetID,
				"firstWorker osDisk.managedDisk.diskEncryptionSet.id": keySetID}),
		}},
		"but not a profile's": {
			cluster{Worker: confidential + ", osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly, " +
				"diskEncryptionSet: {resourceGroup: g, name: a}}}"},
			history{"4.22": says("error $worker.osDisk.securityProfile.diskEncryptionSet.subscriptionId missing-field")}},
	}.run(t, azure(t))
}

func TestChecksByRelease(t *testing.T) {
	t.Parallel()
	const secure = confidential + ", " + encryptsDisk
	cases := releaseCases{
		"inherited settings": {
			cluster{Defaults: secure, Worker: "osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly}}"}, history{
				"4.20": says("error $worker.settings missing-field"), "4.21": {},
			}},
		"two encryptions": {cluster{Defaults: "encryptionAtHost: true", Master: secure, Worker: secure}, history{
			"4.20": says("warning $defaults.encryptionAtHost refused-by-api-server", "warning $defaults.encryptionAtHost refused-by-api-server"),
			"4.21": says("error $defaults.encryptionAtHost conflict"),
		}},
		"cleared settings": {cluster{Defaults: secure, Worker: "settings: {}"}, history{
			"4.17": says("warning $defaults.osDisk.securityProfile.securityEncryptionType refused-by-api-server"),
			"4.21": says("error $worker.settings.securityType missing-field"),
		}},
		"invalid defaults are reported once": {cluster{Defaults: confidential}, history{
			"4.20": says("error $defaults.osDisk.securityProfile.securityEncryptionType missing-field"),
		}},
		"government tags": {cluster{Platform: government + ", userTags: {a: b}"}, history{
			"4.21": says("error $platform.userTags not-supported"), "4.22": {},
		}},
		"own DNS": {
			cluster{Platform: "userProvisionedDNS: Enabled"}, history{"4.20": says("error $platform.userProvisionedDNS conflict"), "4.22": {}}},
		"a reserved word in a name": {cluster{Name: "my-azure-login"}, history{"4.21": {}}},
	}
	for _, name := range []string{"my-windows", "microsoft1", "login2", "office365"} {
		c := cases[name]
		c.cluster.Name = name
		c.want = history{"4.21": says("warning metadata.name cannot-work"), "4.22": says("error metadata.name invalid-value")}
		cases[name] = c
	}
	cases.run(t, azure(t))
}

func TestStackByRelease(t *testing.T) {
	t.Parallel()
	const (
		uri = "capi0 diagnostics.boot.userManaged.storageAccountURI"
		own = "bootDiagnostics: {type: UserManaged, resourceGroup: g, storageAccountName: logs}"
	)
	releaseCases{
		"objects": {cluster{Platform: stack}, history{
			"4.18": {stackWarning, fields{"master0 availabilitySet": `"test-abcde-cluster"`}},
			"4.19": gives(fields{
				"firstWorker availabilitySet": `"test-abcde_control-plane-as"`, "master0 managedIdentity": "", "capi0 identity": `"None"`,
				"capi0 image.id": quoted("/subscriptions/" + subscription +
					"/resourceGroups/test-abcde-rg/providers/Microsoft.Compute/images/test-abcde"),
				uri: `"https://testabcdesa.blob.example.com"`, "network privateDNSZone": "",
			}),
		}},
		"own diagnostics": {cluster{Platform: stack, Master: own}, history{
			"4.21": {"warning $master.bootDiagnostics not-as-written", fields{uri: `"https://testabcdesa.blob.example.com"`}},
			"4.22": gives(fields{uri: `"https://logs.blob.example.com"`}),
		}},
		"managed diagnostics": {cluster{Platform: stack, Worker: "bootDiagnostics: {type: Managed}"}, history{
			"4.19": says("error $worker.bootDiagnostics.type not-supported"),
		}},
		"existing network": {
			cluster{Platform: stack + ", " + existingNetwork, Facts: "virtualNetwork: {id: x, " + ranges + "}"}, history{
				"4.19": gives(fields{address: `"10.0.0.4"`}),
				"4.21": {deprecated, fields{address: `"10.0.0.4"`}},
				"4.22": {deprecated, fields{address: `"10.0.0.100"`}},
			}},
		"endpoint without a domain": {cluster{Platform: "cloudName: AzureStackCloud, armEndpoint: 'https://stack/'"}, history{
			"4.18": says(stackWarning), "4.19": says("error $platform.armEndpoint invalid-value"),
		}},
		"DNS": {cluster{Platform: stack + ", userProvisionedDNS: Disabled"}, history{
			"4.21": {}, "4.22": says("error $platform.userProvisionedDNS not-supported"),
		}},
		"shared key": {cluster{Platform: stack + ", allowSharedKeyAccess: false"}, history{
			"4.22": says("error $platform.allowSharedKeyAccess not-supported"),
		}},
		"a long infra ID": {cluster{Platform: stack, Options: sdktest.Options{InfraID: "a-rather-long-clusters-id-x"}}, history{
			"4.22": gives(fields{uri: `"https://aratherlongclustersidxsa.blob.example.com"`}),
		}},
	}.run(t, azure(t))
}

func TestCredentialsByRelease(t *testing.T) {
	t.Parallel()
	const certificate = `{` + ids + `, "clientCertificate": "never-opened.pem"`
	withCertificate := gives(fields{"identity type": `"ServicePrincipalCertificate"`, "identity certPath": `"never-opened.pem"`,
		"identity clientSecret": "{}"})
	certificateFacts := strings.Replace(accountFacts, "ServicePrincipal", "ServicePrincipalCertificate, certificatePath: never-opened.pem", 1)
	releaseCases{
		"certificate": {cluster{Options: login(t, certificate+"}")}, history{"4.20": says(noCredentials), "4.21": withCertificate}},
		"certificate and secret": {cluster{Options: login(t, certificate+`, "clientSecret": "s"}`), Facts: certificateFacts}, history{
			"4.20": gives(fields{"identity type": `"ServicePrincipal"`, "identity certPath": ""}), "4.21": withCertificate,
		}},
		"another certificate": {cluster{Options: login(t, `{`+ids+`, "clientCertificate": "other.pem"}`), Facts: certificateFacts}, history{
			"4.21": says("error azure.account.certificatePath conflict"),
		}},
		"the fact alone": {cluster{Facts: certificateFacts}, history{"4.20": says(noCredentials), "4.21": withCertificate}},
	}.run(t, homeless(t))

	for _, c := range []struct {
		release, file string
		secret        bool
	}{
		{"4.20", "{" + ids + "}", true}, {"4.21", "{" + ids + "}", false}, {"4.21", certificate + "}", false}, {"4.21", servicePrincipal, true},
	} {
		result := azure(t).Run(t, cluster{Release: c.release, Options: login(t, c.file)})
		result.WantFindings(t)
		if got := slices.ContainsFunc(result.Objects, func(o *sdktest.Object) bool { return o.Kind == "Secret" }); got != c.secret {
			t.Errorf("at %s with %s, a Secret is written: %t, want %t", c.release, c.file, got, c.secret)
		}
	}
}

func TestMachineAPINeedsTheSubscriptionOfAKeySet(t *testing.T) {
	t.Parallel()
	base := cluster{Worker: "osDisk: {diskEncryptionSet: {resourceGroup: keys, name: disks}}", Options: onlyMachineAPI}
	releaseCases{
		"no fact": {cluster{}, history{"4.22": says(noCredentials)}},
		"the fact": {cluster{Facts: accountFacts}, history{
			"4.22": gives(fields{"firstWorker osDisk.managedDisk.diskEncryptionSet.id": keySetID}),
		}},
	}.run(t, homeless(t).With(base))
}

func TestAssumptionsByRelease(t *testing.T) {
	t.Parallel()
	const assumed = "warning $platform assumed"
	const noImages = "rhcosImages: null"
	releaseCases{
		"image": {cluster{Master: "type: Old", Facts: noImages}, history{
			"4.21": {
				assumed, fields{"master0 image.sku": `"aro_420"`, "firstWorker image.sku": `"420-v2"`, "master0 image.version": `"9.6.20251015"`}},
			"4.23": {
				assumed, fields{"master0 image.sku": `"aro_422"`, "firstWorker image.sku": `"aro_422-v2"`, "master0 image.version": `"9.8.20260428"`}},
		}},
		"arm64 image": {cluster{MasterPool: "architecture: arm64", WorkerPool: "architecture: arm64"}, history{
			"4.21": {assumed, fields{"master0 image.sku": `"420-arm"`}},
			"4.23": {assumed, fields{"master0 image.sku": `"aro_422-arm"`}},
		}},
		"RHEL 10 image": {cluster{Top: preview + "\nosImageStream: rhel-10", Facts: noImages}, history{
			"4.22": {
				assumed, fields{"capi0 image.marketplace": "", `set0 metadata.labels["machineconfiguration.openshift.io/osstream"]`: `"rhel-10"`}},
			"4.23": {assumed, fields{"capi0 image.marketplace.sku": `"aro_422-v2"`}},
		}},
		"NAT zones": {
			cluster{Platform: multiZone}, history{"4.21": {"warning $platform.outboundType assumed", fields{"thirdWorker zone": `"3"`}}}},
		"network ID": {cluster{Platform: listed, Facts: strings.Replace(rangeFacts, "id: /the/id, ", "", 1)}, history{
			"4.21": {"warning $platform.virtualNetwork assumed", fields{
				"network vnet.id": quoted("/subscriptions/" + subscription +
					"/resourceGroups/net-rg/providers/Microsoft.Network/virtualNetworks/shared"),
			}},
		}},
		"no addresses": {cluster{Platform: listed}, history{"4.21": says("error $platform.virtualNetwork missing-fact")}},
	}.run(t, azure(t).With(cluster{Options: assume}))
}
