package randomconfig

import (
	"fmt"
	"maps"
	"math/rand/v2"
)

// azureSizes describes every size that a pool can end up with. All but Standard_A8_v2
// are accelerated.
func azureSizes(r *rand.Rand) Object {
	sizes := Object{}
	for _, name := range []string{
		"Standard_D8s_v3", "Standard_D4s_v3", "Standard_D8ps_v5", "Standard_D4ps_v5", "Standard_DS4_v2", "Standard_DS3_v2",
		"Standard_D8as_v5", "Standard_D4as_v5", "Standard_E8s_v5", "Standard_A8_v2",
	} {
		size := Object{"hyperVGenerations": some(r, []string{"V1", "V2"}), "acceleratedNetworking": name != "Standard_A8_v2"}
		if !oneIn(r, 4) {
			size["zones"] = some(r, []string{"1", "2", "3"})
		}
		sizes[name] = size
	}
	return sizes
}

// machine returns a layer that is valid over or under any other.
func (a *azure) machine() Object {
	r, disk := a.r, Object{}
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
	if !a.stack {
		maybe(r, disk, "diskType", pick(r, "Premium_LRS", "StandardSSD_LRS"))
		a.addSecurity(m, disk)
	}
	if a.release >= 19 {
		maybe(r, m, "identity", a.identity())
		maybe(r, m, "bootDiagnostics", a.bootDiagnostics())
	}
	return m
}

func (a *azure) addSecurity(m, disk Object) {
	r := a.r
	keySet := func() Object { return Object{"subscriptionId": uuid(r), "resourceGroup": "keys", "name": "disks"} }
	own := keySet()
	if a.release >= 22 && oneIn(r, 2) {
		delete(own, "subscriptionId")
	}
	maybe(r, disk, "diskEncryptionSet", own)
	maybe(r, m, "encryptionAtHost", a.atHost && oneIn(r, 2))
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
		profile := Object{"securityEncryptionType": "VMGuestStateOnly"}
		if a.release < 21 || !a.atHost {
			maybe(r, profile, "securityEncryptionType", "DiskWithVMGuestState")
		}
		maybe(r, profile, "diskEncryptionSet", keySet())
		m["settings"] = Object{"securityType": "ConfidentialVM", "confidentialVM": Object{"uefiSettings": uefi}}
		disk["securityProfile"] = profile
		delete(m, "encryptionAtHost")
	}
}

func (a *azure) identity() Object {
	named := func(name string) Object {
		return Object{"name": name, "resourceGroup": "identities", "subscription": uuid(a.r)}
	}
	list := []Object{named("nodes")}
	if a.release >= 20 && a.preview && oneIn(a.r, 2) {
		list = append(list, named("backups"))
	}
	return pick(a.r, Object{"type": "None"}, Object{"type": "UserAssigned"}, Object{"type": "UserAssigned", "userAssignedIdentities": list})
}

func (a *azure) bootDiagnostics() Object {
	if !a.stack && oneIn(a.r, 3) {
		return Object{"type": "Managed"}
	}
	return pick(a.r, Object{"type": "Disabled"}, Object{"type": "UserManaged", "resourceGroup": "logs", "storageAccountName": "bootlogs"})
}

// addDataDisks gives a pool disks, and perhaps a use for the first.
func (a *azure) addDataDisks(pool Object) {
	r, setUp := a.r, oneIn(a.r, 2)
	var disks []Object
	for i, lun := range r.Perm(4)[:1+r.IntN(3)] {
		disk := Object{"nameSuffix": fmt.Sprint("data", i), "diskSizeGB": 4 + r.IntN(500)}
		if setUp || !oneIn(r, 5) {
			disk["lun"] = lun
		}
		maybe(r, disk, "cachingType", pick(r, "None", "ReadOnly", "ReadWrite"))
		managed := Object{"storageAccountType": pick(r, "Premium_LRS", "StandardSSD_LRS", "UltraSSD_LRS")}
		if oneIn(r, 3) {
			keySet := Object{"id": "/subscriptions/" + uuid(r) + "/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/data"}
			managed["diskEncryptionSet"], managed["securityProfile"] = keySet, Object{"diskEncryptionSet": keySet}
		}
		maybe(r, disk, "managedDisk", managed)
		disks = append(disks, disk)
	}
	azureSection(pool)["dataDisks"] = disks
	switch {
	case setUp && pool["name"] == "master":
		pool["diskSetup"] = []Object{{"type": "etcd", "etcd": Object{"platformDiskID": "data0"}}}
	case setUp:
		pool["diskSetup"] = []Object{{"type": "user-defined", "userDefined": Object{"platformDiskID": "data0", "mountPath": "/var/data"}}}
	}
}
