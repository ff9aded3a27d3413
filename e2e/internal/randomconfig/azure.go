package randomconfig

import (
	"fmt"
	"maps"
	"math/rand/v2"
)

// Azure returns a cluster on any Azure cloud. It has no account fact, so that any
// credentials file will do.
func Azure(r *rand.Rand, release Release) Cluster {
	cloud := pick(r, "AzurePublicCloud", "AzurePublicCloud", "AzurePublicCloud", "AzurePublicCloud", "AzureUSGovernmentCloud", "AzureChinaCloud", "AzureStackCloud")
	stack := cloud == "AzureStackCloud"
	platform := Object{"cloudName": cloud, "region": pick(r, "eastus", "westeurope", "australiasoutheast"), "baseDomainResourceGroupName": "dns"}
	maybe(r, platform, "resourceGroupName", "own-rg")
	maybe(r, platform, "defaultMachinePlatform", azureMachine(r, stack))
	if cloud == "AzurePublicCloud" {
		maybe(r, platform, "userTags", Object{"Team": "a:b/c", "cost-center": fmt.Sprint(r.IntN(100))})
	}
	master, worker := azureMachine(r, stack), azureMachine(r, stack)
	if oneIn(r, 5) {
		worker["osDisk"].(Object)["diskType"] = "Standard_LRS"
	}

	c := newCluster(r, release, "azure", platform, pick(r, master, master, nil), pick(r, worker, worker, nil))
	facts := Object{"vmSizes": azureSizes(r)}
	maybe(r, facts, "marketplaceImages", []Object{{"publisher": "acme", "offer": "os", "sku": "gen2", "planPublisher": "Acme"}})
	c.Facts = Object{"azure": facts}

	existing := azureNetwork(r, c, platform, facts)
	switch {
	case stack:
		platform["armEndpoint"] = "https://management.stack.example.com"
		if oneIn(r, 2) {
			c.Config["featureSet"], c.Config["featureGates"] = "CustomNoUpgrade", []string{"ClusterAPIInstall=true"}
		}
	case existing:
		maybe(r, platform, "outboundType", "UserDefinedRouting")
	case oneIn(r, 3):
		platform["outboundType"], c.Config["featureSet"] = "NatGateway", "TechPreviewNoUpgrade"
	}
	if c.Config["publish"] = pick(r, "External", "Internal", "Mixed"); c.Config["publish"] == "Mixed" {
		c.Config["operatorPublishingStrategy"] = Object{pick(r, "apiserver", "ingress"): "Internal"}
	}
	if oneIn(r, 5) {
		c.Config["controlPlane"].(Object)["architecture"] = "arm64"
		c.Config["compute"].([]Object)[0]["architecture"] = "arm64"
	}
	return c
}

// azureNetwork picks the machine network, and reports whether it is an existing one.
func azureNetwork(r *rand.Rand, c Cluster, platform, facts Object) bool {
	base := pick(r, "10.0.0", "10.40.0", "192.168.0")
	c.Config["networking"] = Object{"machineNetwork": []Object{{"cidr": fmt.Sprintf("%s.0/%d", base, 16+r.IntN(9))}}}
	if !oneIn(r, 3) {
		return false
	}
	maps.Copy(platform, Object{
		"virtualNetwork": "shared", "networkResourceGroupName": "net-rg",
		"controlPlaneSubnet": "masters", "computeSubnet": pick(r, "workers", "workers", "Workers_2", "masters"),
	})
	maybe(r, facts, "virtualNetwork", Object{
		"id":                     "/subscriptions/" + uuid(r) + "/resourceGroups/net-rg/providers/Microsoft.Network/virtualNetworks/shared",
		"internalLoadBalancerIP": fmt.Sprintf("%s.%d", base, 4+r.IntN(200)),
	})
	return true
}

// azureSizes describes every size that a pool can end up with. All but Standard_A8_v2
// are accelerated.
func azureSizes(r *rand.Rand) Object {
	sizes := Object{}
	for _, name := range []string{
		"Standard_D8s_v3", "Standard_D4s_v3", "Standard_D8ps_v5", "Standard_D4ps_v5", "Standard_DS4_v2", "Standard_DS3_v2", "Standard_E8s_v5", "Standard_A8_v2",
	} {
		size := Object{"hyperVGenerations": some(r, []string{"V1", "V2"}), "acceleratedNetworking": name != "Standard_A8_v2"}
		if !oneIn(r, 4) {
			size["zones"] = some(r, []string{"1", "2", "3"})
		}
		sizes[name] = size
	}
	return sizes
}

// azureMachine returns a layer that is valid over or under any other.
func azureMachine(r *rand.Rand, stack bool) Object {
	disk := Object{}
	m := Object{"osDisk": disk}
	maybe(r, disk, "diskSizeGB", 128+r.IntN(896))
	maybe(r, m, "zones", pick(r, some(r, []string{"1", "2", "3"}), some(r, []string{"1", "2", "3"}), []string{""}))
	maybe(r, m, "ultraSSDCapability", pick(r, "Enabled", "Disabled"))
	// Size and networking go together, so that no merge accelerates a size that cannot be.
	maps.Copy(m, pick(r, nil, nil,
		Object{"vmNetworkingType": "Basic"},
		Object{"type": "standard_e8s_v5"},
		Object{"type": "Standard_E8s_v5", "vmNetworkingType": "Accelerated"},
		Object{"type": "Standard_A8_v2", "vmNetworkingType": "Basic"}))
	if oneIn(r, 4) {
		image := Object{"publisher": "acme", "offer": "os", "sku": "gen2", "version": pick(r, "latest", "4.17.1")}
		maybe(r, image, "plan", pick(r, "WithPurchasePlan", "NoPurchasePlan"))
		m["osImage"] = image
	}
	if !stack {
		maybe(r, disk, "diskType", pick(r, "Premium_LRS", "StandardSSD_LRS"))
		azureSecurity(r, m, disk)
	}
	return m
}

func azureSecurity(r *rand.Rand, m, disk Object) {
	keySet := func() Object { return Object{"subscriptionId": uuid(r), "resourceGroup": "keys", "name": "disks"} }
	maybe(r, disk, "diskEncryptionSet", keySet())
	maybe(r, m, "encryptionAtHost", oneIn(r, 2))
	uefi := Object{}
	switch r.IntN(6) {
	case 0:
		m["settings"], disk["securityProfile"] = Object{}, Object{}
	case 1:
		maybe(r, uefi, "secureBoot", pick(r, "Enabled", "Disabled"))
		maybe(r, uefi, "virtualizedTrustedPlatformModule", pick(r, "Enabled", "Disabled"))
		m["settings"] = Object{"securityType": "TrustedLaunch", "trustedLaunch": pick(r, Object{}, Object{"uefiSettings": uefi})}
	case 2:
		maybe(r, uefi, "secureBoot", "Enabled")
		maybe(r, uefi, "virtualizedTrustedPlatformModule", "Enabled")
		profile := Object{"securityEncryptionType": pick(r, "VMGuestStateOnly", "DiskWithVMGuestState")}
		maybe(r, profile, "diskEncryptionSet", keySet())
		m["settings"], disk["securityProfile"] = Object{"securityType": "ConfidentialVM", "confidentialVM": Object{"uefiSettings": uefi}}, profile
		delete(m, "encryptionAtHost")
	}
}
