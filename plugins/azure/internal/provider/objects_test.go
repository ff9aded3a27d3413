package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// fields maps "object field.path" to the JSON wanted there, or to "" for nothing.
type fields map[string]string

// objects has the short names of [fields]: kind, part of the path, and where fields start.
var objects = map[string][3]string{
	"cluster":     {"AzureCluster", "", "spec."},
	"identity":    {"AzureClusterIdentity", "", "spec."},
	"secret":      {"Secret", "", ""},
	"bootstrap":   {"AzureMachine", "bootstrap", "spec."},
	"capi0":       {"AzureMachine", "master-0", "spec."},
	"capi2":       {"AzureMachine", "master-2", "spec."},
	"master0":     {"Machine", "master-machines-0", "spec.providerSpec.value."},
	"master2":     {"Machine", "master-machines-2", "spec.providerSpec.value."},
	"cpms":        {"ControlPlaneMachineSet", "", "spec.template.machines_v1beta1_machine_openshift_io."},
	"set0":        {"MachineSet", "machineset-0", ""},
	"set2":        {"MachineSet", "machineset-2", ""},
	"thirdWorker": {"MachineSet", "machineset-2", "spec.template.spec.providerSpec.value."},
	"network":     {"AzureCluster", "", "spec.networkSpec."},
	"firstWorker": {"MachineSet", "machineset-0", "spec.template.spec.providerSpec.value."},
}

func (want fields) check(t *testing.T, result sdktest.Result) {
	t.Helper()
	for key, value := range want {
		name, path, _ := strings.Cut(key, " ")
		object := objects[name]
		sdktest.WantField(t, result.Object(t, object[0], object[1]), object[2]+path, value)
	}
}

func TestObjects(t *testing.T) {
	t.Parallel()
	const (
		gallery = "/resourceGroups/test-abcde-rg/providers/Microsoft.Compute/galleries/gallery_test_abcde/images/test-abcde"
		rule    = "cluster networkSpec.subnets[1].securityGroup.securityRules[0].source"
	)
	for name, c := range map[string]struct {
		cluster cluster
		want    fields
	}{
		"zones of the facts are sorted": {cluster{WorkerPool: "replicas: 2"}, fields{
			"bootstrap failureDomain": `"1"`, "capi2 failureDomain": `"3"`, "master2 zone": `"3"`,
			"set0 metadata.name": `"test-abcde-worker-eastus1"`, "set0 spec.replicas": "1", "set2 spec.replicas": "0",
		}},
		"listed zones keep their order, and go round": {cluster{Defaults: "zones: [3, 1]", WorkerPool: "replicas: 2147483647"}, fields{
			"bootstrap failureDomain": `"3"`, "capi2 failureDomain": `"3"`, "master2 zone": `"3"`, "set0 spec.replicas": "1073741824",
			"cpms failureDomains": `{"azure":[{"zone":"3"},{"zone":"1"}],"platform":"Azure"}`, "cpms spec.providerSpec.value.zone": "",
		}},
		"one zone needs no failure domains": {cluster{Master: "zones: [2]"}, fields{
			"cpms failureDomains": "", "cpms spec.providerSpec.value.zone": `"2"`,
		}},
		"a size with nothing, found in any letter case": {cluster{Defaults: "type: OLD"}, fields{
			"capi0 vmSize": `"OLD"`, "capi0 failureDomain": "", "master0 zone": "", "cpms failureDomains": "",
			"capi0 image.id": `"/subscriptions/` + subscription + gallery + `"`, "master0 image.resourceID": `"` + gallery + `/versions/latest"`,
			"capi0 networkInterfaces": `[{"acceleratedNetworking":false}]`, "master0 acceleratedNetworking": "",
			"set0 metadata.name": `"test-abcde-worker-eastus"`, "set0 spec.replicas": "3",
		}},
		"each pool has its own generation": {cluster{Master: "type: Old"}, fields{
			"firstWorker image.resourceID": `"` + gallery + `-gen2/versions/latest"`,
		}},
		"arm64": {cluster{MasterPool: "architecture: arm64", WorkerPool: "architecture: arm64"}, fields{
			"capi0 vmSize": `"Standard_D8ps_v5"`, "firstWorker vmSize": `"Standard_D4ps_v5"`,
		}},
		"layers merge field by field": {
			cluster{
				Defaults: "encryptionAtHost: true, ultraSSDCapability: Enabled, vmNetworkingType: Basic, zones: [2], " +
					"osDisk: {diskSizeGB: 200, diskEncryptionSet: " + keySet + "}",
				Master: "zones: [], osDisk: {diskType: StandardSSD_LRS, diskSizeGB: 0}",
				Worker: "encryptionAtHost: false, ultraSSDCapability: Disabled, vmNetworkingType: Accelerated",
			}, fields{
				"capi0 osDisk.diskSizeGB":  "200",
				"capi0 osDisk.managedDisk": `{"diskEncryptionSet":{"id":` + keySetID + `},"storageAccountType":"StandardSSD_LRS"}`,
				"capi0 failureDomain":      `"2"`, "capi0 additionalCapabilities.ultraSSDEnabled": "true",
				"capi0 securityProfile":         `{"encryptionAtHost":true}`,
				"master0 acceleratedNetworking": "", "master0 osDisk.managedDisk.diskEncryptionSet.id": keySetID,
				"firstWorker securityProfile.encryptionAtHost": "true", "firstWorker ultraSSDCapability": `"Disabled"`,
				"firstWorker acceleratedNetworking": "true", "firstWorker osDisk.managedDisk.storageAccountType": `"Premium_LRS"`,
			}},
		"false is left out": {cluster{Defaults: "encryptionAtHost: false"}, fields{
			"capi0 securityProfile.encryptionAtHost": "", "master0 securityProfile.encryptionAtHost": "",
		}},
		"an image is replaced whole, and takes its plan's publisher": {
			cluster{
				Defaults: "osImage: {" + image + ", plan: NoPurchasePlan}", Master: "osImage: {}", Worker: "osImage: {" + image + "}",
				Facts: "marketplaceImages: [{publisher: acme, offer: os, sku: gen1, planPublisher: other}, {publisher: ACME, " +
					"offer: OS, sku: Gen2, planPublisher: Acme}]",
			}, fields{
				"bootstrap image":    `{"marketplace":{"offer":"os","publisher":"Acme","sku":"gen2","thirdPartyImage":false,"version":"1.2.3"}}`,
				"master0 image.type": `"MarketplaceNoPlan"`, "firstWorker image.type": `"MarketplaceWithPlan"`, "firstWorker image.publisher": `"Acme"`,
			}},
		"empty sections clear the defaults' security": {
			cluster{Defaults: confidential + ", " + encryptsDisk, Worker: "settings: {}, osDisk: {securityProfile: {}}"}, fields{
				"capi0 securityProfile": `{"securityType":"ConfidentialVM","uefiSettings":{"secureBootEnabled":true,"vTpmEnabled":true}}`,

				"firstWorker securityProfile.settings.confidentialVM": "", "firstWorker osDisk.managedDisk.securityProfile.securityEncryptionType": "",
			}},
		"unset UEFI values, and the other block": {
			cluster{
				Master: "settings: {securityType: TrustedLaunch, trustedLaunch: {uefiSettings: {}}, " +
					"confidentialVM: {uefiSettings: {secureBoot: Enabled}}}",
				Worker: "settings: {securityType: TrustedLaunch, trustedLaunch: {}}",
			}, fields{
				"capi0 securityProfile.uefiSettings":   `{"secureBootEnabled":false,"vTpmEnabled":false}`,
				"master0 securityProfile.settings":     `{"securityType":"TrustedLaunch","trustedLaunch":{"uefiSettings":{}}}`,
				"firstWorker securityProfile.settings": `{"securityType":"TrustedLaunch"}`,
			}},
		"a profile's key set needs an encryption type": {
			cluster{Master: "settings: {}, osDisk: {securityProfile: {diskEncryptionSet: " + keySet + "}}"}, fields{
				"capi0 osDisk.managedDisk.securityProfile": "", "master0 osDisk.managedDisk.securityProfile.diskEncryptionSet.id": "",
			}},
		"only the first machine network counts": {
			cluster{Top: "networking: {machineNetwork: [{cidr: 192.168.4.0/23}, {cidr: 10.0.0.0/16}]}"}, fields{
				"cluster networkSpec.vnet.cidrBlocks":       `["192.168.4.0/23"]`,
				"cluster networkSpec.subnets[0].cidrBlocks": `["192.168.4.0/24"]`, "cluster networkSpec.subnets[1].cidrBlocks": `["192.168.5.0/24"]`,
			}},
		"internal": {cluster{Top: "publish: Internal"}, fields{
			rule: `"10.0.0.0/16"`, "bootstrap allocatePublicIP": "", "firstWorker publicLoadBalancer": `"test-abcde"`,
		}},
		"mixed is external": {cluster{Top: "publish: Mixed\noperatorPublishingStrategy: {apiserver: Internal}"}, fields{
			rule: `"*"`, "bootstrap allocatePublicIP": "true", "capi0 allocatePublicIP": "",
		}},
		"NAT gateway": {cluster{Platform: "outboundType: NatGateway", Top: preview}, fields{"cluster networkSpec.subnets[1].id": ""}},
		"existing network without facts": {cluster{Platform: existingNetwork}, fields{
			"cluster networkSpec.vnet.id": `"shared"`, "cluster networkSpec.apiServerLB.frontendIPs": "",
		}},
		"government cloud": {
			cluster{Platform: "cloudName: AzureUSGovernmentCloud"}, fields{"cluster azureEnvironment": `"AzureUSGovernmentCloud"`}},
		"Stack with Cluster API objects has no gen2 image": {cluster{Platform: stack, Top: forceCAPI}, fields{
			"capi0 image.id": `"/subscriptions/` + subscription + gallery + `"`, "capi0 osDisk.diskSizeGB": "128",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.want.check(t, azure(t).Run(t, c.cluster))
		})
	}
}

func TestAssumedSizes(t *testing.T) {
	t.Parallel()
	for platform, want := range map[string]fields{
		"":    {"master2 zone": `"3"`, "master2 acceleratedNetworking": "true"},
		stack: {"master2 zone": "", "master2 acceleratedNetworking": ""},
	} {
		// An assumption is no ground to refuse the workers' acceleration, or to doubt their zone.
		in := azure(t).Input(t, cluster{Platform: platform, Worker: "vmNetworkingType: Accelerated, zones: [4]", Facts: "vmSizes: {}"})
		in.Assume, in.Only = true, "machine-api"
		result := azure(t).Generate(t, in)
		result.WantFindings(t, "warning controlPlane.platform.azure.type assumed", "warning compute[0].platform.azure.type assumed")
		want.check(t, result)
	}
}

func TestMachineSetsSayWhereTheirZoneIs(t *testing.T) {
	t.Parallel()
	set := azure(t).Run(t, cluster{}).Object(t, "MachineSet", "machineset-1")
	var got []string
	for _, path := range set.Zone {
		got = append(got, set.Field(path))
	}
	if want := []string{`"eastus"`, `"2"`}; !slices.Equal(got, want) {
		t.Errorf("the zone's fields are %s, want %s", got, want)
	}
}
