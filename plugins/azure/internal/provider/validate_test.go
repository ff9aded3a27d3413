package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// numbered joins n items, each made from its number.
func numbered(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

func machineNetwork(cidr string) string {
	return "networking: {machineNetwork: [{cidr: '" + cidr + "'}]}"
}

const (
	stackWarning = "warning $platform.cloudName not-supported\n"
	china        = "cloudName: AzureChinaCloud, region: chinanorth3"
	government   = "cloudName: AzureUSGovernmentCloud, region: usgovtexas"
	preview      = "featureSet: TechPreviewNoUpgrade"
)

func TestPlatformChecks(t *testing.T) {
	t.Parallel()
	region := func(name string) cluster {
		return cluster{Platform: "region: " + name}
	}
	vault := func(fields, identity string) cluster {
		return cluster{Platform: "customerManagedKey: {keyVault: {" + fields + "}, userAssignedIdentityKey: " + identity + "}"}
	}
	azure(t).Check(t, map[string]sdktest.Case{
		"nothing wrong":               {cluster{}, ""},
		"no region":                   {region("''"), "error $platform.region missing-field"},
		"region as the portal has it": {region("East US"), "error $platform.region invalid-value"},
		"region too long for a name":  {region(strings.Repeat("a", 45)), "error $platform.region invalid-value"},
		"no DNS group": {
			cluster{Platform: "baseDomainResourceGroupName: null"}, "error $platform.baseDomainResourceGroupName missing-field"},
		"no DNS group, but private": {cluster{Platform: "baseDomainResourceGroupName: null", Top: "publish: Internal"}, ""},
		"no DNS group, and a mistyped publish": {
			cluster{Platform: "baseDomainResourceGroupName: null", Top: "publish: internal"}, "error publish invalid-value"},
		"a mistyped cloud silences what depends on it": {
			cluster{Platform: "cloudName: AzureStack, armEndpoint: x", Facts: "vmSizes: {}", Options: login(t, "broken")},
			"error $platform.cloudName invalid-value"},
		"endless group name": {
			cluster{Platform: "resourceGroupName: " + strings.Repeat("g", 257)}, "error $platform.resourceGroupName invalid-value"},

		"network alone": {cluster{Platform: "virtualNetwork: shared", Facts: networkFacts}, `
			error $platform.networkResourceGroupName missing-field
			error $platform.controlPlaneSubnet missing-field
			error $platform.computeSubnet missing-field`},
		"subnet alone": {cluster{Platform: "computeSubnet: workers"}, `
			error $platform.virtualNetwork missing-field
			error $platform.networkResourceGroupName missing-field`},
		"network group alone": {
			cluster{Platform: "networkResourceGroupName: net"}, "error $platform.networkResourceGroupName conflict"},
		"network group that is the cluster's": {cluster{Platform: "networkResourceGroupName: test-abcde-rg"}, ""},
		"network of the wrong type": {
			cluster{Platform: strings.Replace(existingNetwork, "shared", "[a]", 1) + ", outboundType: UserDefinedRouting"},
			"error $platform.virtualNetwork wrong-type"},

		"own routes in a new network": {cluster{Platform: "outboundType: UserDefinedRouting"}, "error $platform.outboundType conflict"},
		"NAT gateway in the wrong preview": {
			cluster{Platform: "outboundType: NatGateway", Top: "featureSet: DevPreviewNoUpgrade"}, "error $platform.outboundType conflict"},
		"NAT gateway in an existing network": {
			cluster{Platform: existingNetwork + ", outboundType: NatGateway", Top: preview, Facts: networkFacts},
			"error $platform.outboundType conflict"},

		"ten tags":    {cluster{Platform: "userTags: {" + numbered(10, "k%d: '_+,-./:;<=>?@'") + "}"}, ""},
		"eleven tags": {cluster{Platform: "userTags: {" + numbered(11, "k%d: v") + "}"}, "error $platform.userTags invalid-value"},
		"tags in a sovereign cloud": {
			cluster{Platform: china + ", userTags: {a: b}"}, "error $platform.userTags not-supported"},
		"bad tags": {cluster{Platform: "userTags: {Team: a, team: b, _x: c, x-: d, NAME: e, names: f, WindowsKey: g, empty: '', spaced: a b}"}, `
			error $platform.userTags.team duplicate-value
			error $platform.userTags._x invalid-value
			error $platform.userTags.x- invalid-value
			error $platform.userTags.NAME invalid-value
			error $platform.userTags.WindowsKey invalid-value
			error $platform.userTags.empty invalid-value
			error $platform.userTags.spaced invalid-value`},

		"good key": {vault("resourceGroup: 'a(b).c', name: my-vault, keyName: k", "1_d"), ""},
		"malformed key": {vault("resourceGroup: a., name: my--vault, keyName: k_1", "_id"), `
			error $platform.customerManagedKey.keyVault.resourceGroup invalid-value
			error $platform.customerManagedKey.keyVault.name invalid-value
			error $platform.customerManagedKey.keyVault.keyName invalid-value
			error $platform.customerManagedKey.userAssignedIdentityKey invalid-value`},
		"empty key": {cluster{Platform: "customerManagedKey: {}"}, `
			error $platform.customerManagedKey.keyVault.resourceGroup missing-field
			error $platform.customerManagedKey.keyVault.name missing-field
			error $platform.customerManagedKey.keyVault.keyName missing-field
			error $platform.customerManagedKey.userAssignedIdentityKey missing-field`},
	})
}

func TestStackChecks(t *testing.T) {
	t.Parallel()
	azure(t).Check(t, map[string]sdktest.Case{
		"no Cluster API objects":     {cluster{Platform: stack, Top: "credentialsMode: Manual", Options: login(t, "never read")}, stackWarning},
		"forced Cluster API objects": {cluster{Platform: stack, Top: forceCAPI}, "warning $platform.cloudName risky-setting"},
		"a preview forces nothing":   {cluster{Platform: stack, Top: preview}, stackWarning},
		"only the Cluster API":       {cluster{Platform: stack, Options: onlyClusterAPI}, "error $platform.cloudName not-supported"},
		"only the Machine API":       {cluster{Platform: stack, Options: onlyMachineAPI}, ""},
		"no endpoint": {
			cluster{Platform: "cloudName: AzureStackCloud"}, stackWarning + "error $platform.armEndpoint missing-field"},
		"its fields on another cloud": {cluster{Platform: "armEndpoint: x, clusterOSImage: x"}, `
			error $platform.armEndpoint conflict
			error $platform.clusterOSImage conflict`},
		"all that it lacks": {
			cluster{
				Top: "credentialsMode: Passthrough",
				Platform: stack + ", outboundType: NatGateway, customerManagedKey: {keyVault: {resourceGroup: g, name: vault, keyName: k}, " +
					"userAssignedIdentityKey: key}",
				Defaults: "encryptionAtHost: true, settings: {}, osDisk: {diskType: StandardSSD_LRS, diskEncryptionSet: " + keySet + "}",
			}, stackWarning + `error credentialsMode not-supported
			error $platform.outboundType not-supported
			error $platform.customerManagedKey not-supported
			error $defaults.encryptionAtHost not-supported
			error $defaults.settings not-supported
			error $defaults.osDisk.diskType not-supported
			error $defaults.osDisk.diskEncryptionSet not-supported`},
		"disk sizes": {
			cluster{Platform: stack, Defaults: "osDisk: {diskSizeGB: 127}", Master: "osDisk: {diskSizeGB: 1023}",
				Worker: "osDisk: {diskSizeGB: 1024}"},
			stackWarning + `error $defaults.osDisk.diskSizeGB invalid-value
			error $worker.osDisk.diskSizeGB invalid-value`},
	})
}

func TestMachineChecks(t *testing.T) {
	t.Parallel()
	const slow = "osDisk: {diskType: Standard_LRS}"
	azure(t).Check(t, map[string]sdktest.Case{
		"negative disk": {cluster{Worker: "osDisk: {diskSizeGB: -1}"}, "error $worker.osDisk.diskSizeGB invalid-value"},
		"slow disks": {cluster{Defaults: slow, Master: slow, Worker: slow}, `
			error $defaults.osDisk.diskType invalid-value
			error $master.osDisk.diskType invalid-value`},
		"a plan is no image, even if another layer has one": {
			cluster{Defaults: "osImage: {" + image + ", plan: NoPurchasePlan}", Worker: "osImage: {plan: NoPurchasePlan}"}, `
			error $worker.osImage.publisher missing-field
			error $worker.osImage.offer missing-field
			error $worker.osImage.sku missing-field
			error $worker.osImage.version missing-field`},
		"malformed key set": {cluster{Worker: "osDisk: {diskEncryptionSet: {subscriptionId: abc, resourceGroup: a b, name: a.b}}"}, `
			error $worker.osDisk.diskEncryptionSet.subscriptionId invalid-value
			error $worker.osDisk.diskEncryptionSet.resourceGroup invalid-value
			error $worker.osDisk.diskEncryptionSet.name invalid-value`},
		"incomplete key set of a profile": {
			cluster{Worker: confidential + ", osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly, " +
				"diskEncryptionSet: {subscriptionId: x, name: a}}}"}, `
			error $worker.osDisk.securityProfile.diskEncryptionSet.subscriptionId invalid-value
			error $worker.osDisk.securityProfile.diskEncryptionSet.resourceGroup missing-field`},
		"newer fields": {cluster{Defaults: "bootDiagnostics: {type: Managed}", Worker: "identity: {userAssignedIdentities: [{name: a}]}"}, `
			error $defaults.bootDiagnostics not-supported
			error $worker.identity not-supported`},
		"empty newer fields": {cluster{Worker: "bootDiagnostics: {}, identity: {userAssignedIdentities: []}"}, ""},
		"false cannot undo true": {
			cluster{Defaults: "encryptionAtHost: true", Worker: "encryptionAtHost: false"}, "warning $worker.encryptionAtHost not-as-written"},

		"repeated zone": {cluster{Master: "zones: [1, 1]", Worker: "zones: [2, 1, 2]"}, `
			warning $master.zones[1] duplicate-value
			error $worker.zones[2] duplicate-value`},
		"refused zones are no repeats": {cluster{Worker: "zones: [[], []]"}, `
			error $worker.zones[0] wrong-type
			error $worker.zones[1] wrong-type`},
		"zone that is not offered": {cluster{Defaults: "zones: [1, 4]", Master: "zones: ['']"}, "warning $defaults.zones[1] cannot-work"},
		"zone in a region without": {cluster{Worker: "type: Old, zones: [1]"}, "warning $worker.zones[0] cannot-work"},
		"zone that spoils a name":  {cluster{Worker: "zones: [1, Zone 2]"}, "error $worker.zones[1] invalid-value"},
		"endless zone":             {cluster{Master: "zones: [" + strings.Repeat("z", 257) + "]"}, "error $master.zones[0] invalid-value"},
		"too many zones":           {cluster{Worker: "zones: [" + numbered(1001, "%d") + "]"}, "error $worker.zones limit-exceeded"},
		"acceleration not offered": {
			cluster{Defaults: "vmNetworkingType: Accelerated", Worker: "type: Old"}, "error $defaults.vmNetworkingType conflict"},
	})
}

func TestSecurityChecks(t *testing.T) {
	t.Parallel()
	uefi := func(settings string) string {
		return "type: Standard_DC8as_v5, settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {" + settings + "}}}, "
	}
	const guestOnly = "osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly}}"
	azure(t).Check(t, map[string]sdktest.Case{
		"settings in another layer": {
			cluster{Defaults: "settings: {}", Worker: "osDisk: {securityProfile: {}}"}, "error $worker.settings missing-field"},
		"encryption without a type": {cluster{Worker: "settings: {}, " + encryptsDisk}, "error $worker.settings.securityType missing-field"},
		"secure boot without a type": {
			cluster{Worker: "settings: {trustedLaunch: {uefiSettings: {secureBoot: Enabled}}}"},
			"error $worker.settings.securityType missing-field"},
		"mistyped type": {
			cluster{Worker: "settings: {securityType: trustedlaunch, trustedLaunch: {}}"}, "error $worker.settings.securityType invalid-value"},
		"trusted launch without its block": {
			cluster{Worker: "settings: {securityType: TrustedLaunch}"}, "error $worker.settings.trustedLaunch missing-field"},
		"confidential and nothing else": {cluster{Worker: "type: Standard_DC8as_v5, settings: {securityType: ConfidentialVM}"}, `
			error $worker.settings.confidentialVM missing-field
			error $worker.osDisk.securityProfile.securityEncryptionType missing-field`},
		"confidential without UEFI": {
			cluster{Worker: "type: Standard_DC8as_v5, settings: {securityType: ConfidentialVM, confidentialVM: {}}, " + guestOnly},
			"error $worker.settings.confidentialVM.uefiSettings missing-field"},
		"confidential with all disabled": {
			cluster{Worker: uefi("secureBoot: Disabled, virtualizedTrustedPlatformModule: Disabled") + encryptsDisk}, `
			error $worker.settings.confidentialVM.uefiSettings.secureBoot conflict
			error $worker.settings.confidentialVM.uefiSettings.virtualizedTrustedPlatformModule conflict`},
		"confidential with all unset": {cluster{Worker: uefi("") + encryptsDisk}, `
			warning $worker.settings.confidentialVM.uefiSettings.secureBoot refused-by-api-server
			warning $worker.settings.confidentialVM.uefiSettings.virtualizedTrustedPlatformModule refused-by-api-server`},
		"guest state alone asks for less": {
			cluster{Worker: uefi("secureBoot: Disabled, virtualizedTrustedPlatformModule: Enabled") + guestOnly + ", encryptionAtHost: true"}, ""},
		"two encryptions in one layer": {
			cluster{Worker: confidential + ", encryptionAtHost: true, " + encryptsDisk}, "error $worker.encryptionAtHost conflict"},
		"two encryptions in two layers": {
			cluster{Defaults: "encryptionAtHost: true", Worker: confidential + ", " + encryptsDisk},
			"warning $defaults.encryptionAtHost refused-by-api-server"},
		"ignored blocks": {
			cluster{Master: "settings: {securityType: TrustedLaunch, trustedLaunch: {uefiSettings: {}}, confidentialVM: {}}",
				Worker: "settings: {trustedLaunch: {}}"}, `
			warning $master.settings.confidentialVM no-effect
			warning $worker.settings.trustedLaunch no-effect`},
		"confidential without a type": {
			cluster{Worker: "settings: {confidentialVM: {uefiSettings: {secureBoot: Enabled}}}"},
			"warning $worker.settings.confidentialVM not-as-written"},
		"ignored key set": {
			cluster{Worker: "settings: {}, osDisk: {securityProfile: {diskEncryptionSet: " + keySet + "}}"},
			"warning $worker.osDisk.securityProfile.diskEncryptionSet not-as-written"},
	})
}

func TestCommonFieldChecks(t *testing.T) {
	t.Parallel()
	const network = "networking.machineNetwork[0].cidr"
	azure(t).Check(t, map[string]sdktest.Case{
		"name with a digit first": {cluster{Name: "1st"}, "error metadata.name invalid-value"},
		"minted credentials":      {cluster{Top: "credentialsMode: Mint"}, "error credentialsMode not-supported"},
		"mixed architectures":     {cluster{WorkerPool: "architecture: arm64", Top: preview}, "error compute[0].architecture conflict"},
		"mainframe":               {cluster{WorkerPool: "architecture: s390x"}, "error compute[0].architecture not-supported"},
		"IPv6": {
			cluster{Top: "networking: {machineNetwork: [{cidr: 'fd00::/64'}], clusterNetwork: [{cidr: 'fd01::/48', hostPrefix: 64}], " +
				"serviceNetwork: ['fd02::/112']}"}, `
			error networking.machineNetwork[0].cidr not-supported
			error networking.clusterNetwork[0].cidr not-supported
			error networking.serviceNetwork not-supported`},
		"one address":                     {cluster{Top: machineNetwork("10.0.0.100/32")}, "error " + network + " invalid-value"},
		"tiny network":                    {cluster{Top: machineNetwork("10.0.0.100/30")}, "warning " + network + cannotWork},
		"smallest network":                {cluster{Top: machineNetwork("10.0.0.96/27")}, ""},
		"load balancer in the upper half": {cluster{Top: machineNetwork("10.0.0.0/25")}, "warning " + network + " refused-by-api-server"},
		"an edge pool":                    {cluster{Edge: "zones: []"}, "error compute[1].name not-supported"},
		"two masters":                     {cluster{MasterPool: "replicas: 2"}, "warning controlPlane.replicas" + byAPIServer},
		"two for the Cluster API":         {cluster{MasterPool: "replicas: 2", Options: onlyClusterAPI}, ""},
	})
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	sized := func(entry string) cluster { return cluster{Defaults: "type: a", Facts: "vmSizes: {A: " + entry + "}"} }
	networked := func(fact string) cluster {
		return cluster{Platform: existingNetwork, Facts: "virtualNetwork: {" + fact + "}"}
	}
	azure(t).Check(t, map[string]sdktest.Case{
		"size of a pool with no replicas": {cluster{Worker: "type: New", WorkerPool: "replicas: 0"}, "error $worker.type missing-fact"},
		"refused type":                    {cluster{Defaults: "type: [a]", Facts: "vmSizes: {}"}, "error $defaults.type wrong-type"},
		"refused sizes":                   {cluster{Facts: "vmSizes: []"}, "error azure.vmSizes wrong-type"},
		"no generations":                  {sized("{zones: ['1']}"), "error azure.vmSizes.A.hyperVGenerations missing-field"},
		"mistyped generation": {
			sized("{hyperVGenerations: [V1, v2]}"), "warning azure.vmSizes.A.hyperVGenerations[1] not-as-written"},
		"unknown generation": {sized("{hyperVGenerations: [V2, V3]}"), "warning azure.vmSizes.A.hyperVGenerations[1] no-effect"},
		"zone that spoils a name": {
			sized("{hyperVGenerations: [V1], zones: ['2', '1!']}"), "error azure.vmSizes.A.zones[1] invalid-value"},
		"unused facts": {
			cluster{Defaults: "type: a", Facts: "vmSizes: {a: " + modern + ", b: {}}, virtualNetwork: {}, marketplaceImages: [{}]"}, ""},

		"no image":                 {cluster{Worker: "osImage: {" + image + "}"}, "warning $worker.osImage.publisher missing-fact"},
		"no image, and no plan":    {cluster{Worker: "osImage: {" + image + ", plan: NoPurchasePlan}"}, ""},
		"none for the Machine API": {cluster{Platform: existingNetwork, Facts: "virtualNetwork: {}", Options: onlyMachineAPI}, ""},
		"address in another half": {
			networked("id: x, internalLoadBalancerIP: 10.0.200.4"), "warning networking.machineNetwork[0].cidr refused-by-api-server"},
		"address elsewhere": {
			networked("id: x, internalLoadBalancerIP: 10.1.0.4"), "error azure.virtualNetwork.internalLoadBalancerIP conflict"},
		"no ID, and IPv6": {networked("internalLoadBalancerIP: 'fd00::4'"), `
			error azure.virtualNetwork.id missing-field
			error azure.virtualNetwork.internalLoadBalancerIP invalid-value`},
	})
}
