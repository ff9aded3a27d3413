package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	risky        = " risky-setting"
	cannotWork   = " cannot-work"
	notAsWritten = " not-as-written"
	byAPIServer  = " refused-by-api-server"

	elsewhere = "bbbbbbbb-0000-0000-0000-000000000001"
)

// withSize returns a cluster whose facts have the size.
func withSize(name string) cluster {
	return cluster{Facts: strings.Replace(sizes, "vmSizes: {", "vmSizes: {"+name+": "+modern+", ", 1)}
}

func TestVMSizeChecks(t *testing.T) {
	t.Parallel()
	cases := map[string]sdktest.Case{}
	add := func(pool, want string, names ...string) {
		for _, name := range names {
			c := cases[pool+name]
			c.Cluster, c.Want = withSize("Standard_"+name), want
			switch section := "type: Standard_" + name + ", osDisk: {diskType: StandardSSD_LRS}"; pool {
			case "master":
				c.Cluster.Master = section
			case "arm64":
				c.Cluster.Worker, c.Cluster.MasterPool, c.Cluster.WorkerPool = section, "architecture: arm64", "architecture: arm64"
			default:
				c.Cluster.Worker = section
			}
			cases[pool+name] = c
		}
	}
	add("master", "", "D4ads_v5", "D8ls_v5", "E4s_v5", "E8-4ds_v5", "F8s_v2", "F4as_v6", "B4ms", "D4_v2", "DS12_v2", "GS2", "NC4as_T4_v3")
	add("master", "warning $master.type"+risky, "D2s_v5", "D4ls_v5", "E2s_v5", "E8-2ds_v5", "F4s_v2", "D3_v2", "D11_v2")
	add("master", "warning $master.type cannot-work", "D8pds_v5")
	add("worker", "", "D2s_v3", "d2s_V5", "B2ms", "B2s_v2", "D3_v2_Promo", "A4_v2", "A3")
	add("worker", "warning $worker.type"+risky, "B2s", "B2ats_v2", "D2_v2", "DS1_v2", "F2s_v2", "A2_v2")
	add("worker", "warning $worker.type cannot-work", "E4ps_v5")
	add("arm64", "", "D2ps_v6", "D4plds_v5")
	add("arm64", "warning $worker.type"+risky, "D2pls_v5")
	add("arm64", "warning $worker.type cannot-work", "D4s_v5")
	azure(t).Check(t, cases)
}

func TestMachineWarnings(t *testing.T) {
	t.Parallel()
	disk := func(gb string) string { return "osDisk: {diskSizeGB: " + gb + "}" }
	const ultra = "ultraSSDCapability: Enabled"
	azure(t).Check(t, map[string]sdktest.Case{
		"disks at the limits":    {cluster{Defaults: disk("100"), Master: disk("2048"), Worker: disk("4095")}, ""},
		"small disks":            {cluster{Defaults: disk("99")}, "warning $defaults.osDisk.diskSizeGB" + risky},
		"too large for a master": {cluster{Master: disk("2049")}, "warning $master.osDisk.diskSizeGB" + byAPIServer},
		"too large for Azure":    {cluster{Worker: disk("32767")}, "warning $worker.osDisk.diskSizeGB" + cannotWork},
		"too large for a worker": {cluster{Worker: disk("32768")}, "warning $worker.osDisk.diskSizeGB" + byAPIServer},
		"no premium disks": {
			cluster{Worker: "type: Standard_D4_v5", Facts: withSize("Standard_D4_v5").Facts}, "warning $worker.osDisk.diskType" + cannotWork},

		"ultra disks":               {cluster{Defaults: ultra}, ""},
		"ultra disks without zones": {cluster{Defaults: ultra, Worker: "type: Old"}, "warning $defaults.ultraSSDCapability" + cannotWork},
		"ultra disks in no zone":    {cluster{Master: ultra + ", zones: ['']"}, "warning $master.ultraSSDCapability" + cannotWork},

		"trusted launch on generation 1": {cluster{Worker: "type: Old, " + trustedLaunch}, "warning $worker.settings.securityType" + cannotWork},
		"trusted launch with no settings": {
			cluster{Worker: "settings: {securityType: TrustedLaunch, trustedLaunch: {}}"}, "warning $worker.settings.trustedLaunch" + byAPIServer},
		"confidential on an ordinary size": {
			cluster{Defaults: confidential + ", " + encryptsDisk, Worker: "type: Standard_D4s_v3"},
			"warning $defaults.settings.securityType" + cannotWork},
		"key of the guest state": {
			cluster{Defaults: confidential + ", osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly, diskEncryptionSet: " +
				keySet + "}}"},
			"warning $defaults.osDisk.securityProfile.diskEncryptionSet" + byAPIServer},
		"encrypted disk under trusted launch": {cluster{Defaults: trustedLaunch + ", " + encryptsDisk}, `
			warning $defaults.osDisk.securityProfile.securityEncryptionType refused-by-api-server
			warning $defaults.osDisk.securityProfile.securityEncryptionType cannot-work`},
	})
}

func TestKeySetOfAnotherSubscription(t *testing.T) {
	t.Parallel()
	foreign := "diskEncryptionSet: " + strings.Replace(keySet, subscription, elsewhere, 1)
	foreignID := keyed(strings.Replace(keySetID, subscription, elsewhere, 1))
	const own = "$worker.osDisk.diskEncryptionSet.subscriptionId" + cannotWork
	azure(t).Check(t, map[string]sdktest.Case{
		"in capitals": {cluster{Worker: "osDisk: {diskEncryptionSet: " + strings.Replace(keySet, "aaaaaaaa", "AAAAAAAA", 1) + "}"}, ""},
		"of the disk": {cluster{Worker: "osDisk: {" + foreign + "}"}, "warning " + own},
		"of the profile": {
			cluster{Defaults: confidential + ", osDisk: {securityProfile: {securityEncryptionType: DiskWithVMGuestState, " + foreign + "}}"},
			"warning $defaults.osDisk.securityProfile.diskEncryptionSet.subscriptionId" + cannotWork},
		"of a data disk": {withDataDisks("", "managedDisk: {"+foreignID+", securityProfile: {"+foreignID+"}}"), `
			warning $worker.dataDisks[0].managedDisk.diskEncryptionSet.id cannot-work
			warning $worker.dataDisks[0].managedDisk.securityProfile.diskEncryptionSet.id cannot-work`},
	})
	homeless(t).With(cluster{Worker: "osDisk: {" + foreign + "}"}).Check(t, map[string]sdktest.Case{
		"than the fact's": {cluster{Facts: accountFacts, Options: onlyMachineAPI}, "warning " + own},
		"with no account": {cluster{Options: sdktest.Options{CheckOnly: true}}, "warning $platform missing-credentials"},
	})
}

// withDataDisks gives each pool with fields one disk that has them.
func withDataDisks(master, worker string) cluster {
	section := func(fields string) string {
		if fields == "" {
			return ""
		}
		for _, field := range []string{"nameSuffix: data", "diskSizeGB: 8"} {
			if key, _, _ := strings.Cut(field, " "); !strings.Contains(fields, key) {
				fields += ", " + field
			}
		}
		return "dataDisks: [{" + fields + "}]"
	}
	return cluster{Release: "4.22", Top: preview, Master: section(master), Worker: section(worker)}
}

func TestDataDiskWarnings(t *testing.T) {
	t.Parallel()
	const (
		master, worker = "warning $master.dataDisks[0].", "warning $worker.dataDisks[0]."
		ultra          = "managedDisk: {storageAccountType: UltraSSD_LRS}"
		kind           = "managedDisk.storageAccountType"
	)
	named := func(length int) string { return "nameSuffix: " + strings.Repeat("n", length) }
	onStack := withDataDisks("", "lun: 0")
	onStack.Platform = stack
	twice := withDataDisks("", "")
	twice.Worker = "dataDisks: [{nameSuffix: a, diskSizeGB: 8, lun: 0}, {nameSuffix: a, diskSizeGB: 8, lun: 1}]"
	azure(t).Check(t, map[string]sdktest.Case{
		// test-abcde-master-xxxxx-0 and test-abcde-worker-eastus1-xxxxx, and "_".
		"longest names": {withDataDisks(named(54), named(48)), ""},
		"long names":    {withDataDisks(named(55), named(49)), master + "nameSuffix" + byAPIServer + "\n" + worker + "nameSuffix" + byAPIServer},
		"name's end":    {withDataDisks("", "nameSuffix: data_"), worker + "nameSuffix" + byAPIServer},
		"name twice":    {twice, "warning $worker.dataDisks[1].nameSuffix" + byAPIServer},
		"sizes": {
			withDataDisks("diskSizeGB: 32768", "diskSizeGB: 3"), master + "diskSizeGB" + byAPIServer + "\n" + worker + "diskSizeGB" + byAPIServer},
		"no kind":           {withDataDisks("managedDisk: {}", "managedDisk: {}"), master + kind + byAPIServer},
		"unknown kind":      {withDataDisks("", "managedDisk: {storageAccountType: Premium}"), worker + kind + cannotWork},
		"kind in lowercase": {withDataDisks("", "managedDisk: {storageAccountType: premium_lrs}"), ""},
		"on Stack":          {onStack, "warning $worker.dataDisks" + cannotWork},
		"key that is no ID": {withDataDisks("", "managedDisk: {"+keyed("disks")+", securityProfile: {"+keyed("disks")+"}}"), `
			warning $worker.dataDisks[0].managedDisk.diskEncryptionSet.id cannot-work
			warning $worker.dataDisks[0].managedDisk.securityProfile.diskEncryptionSet.id cannot-work`},
		"ultra":        {withDataDisks(ultra, ultra), master + kind + cannotWork},
		"cached ultra": {withDataDisks("", ultra+", cachingType: ReadOnly"), worker + "cachingType" + byAPIServer},
	})
}

func TestNetworkWarnings(t *testing.T) {
	t.Parallel()
	in := func(region string) cluster {
		return cluster{Platform: "region: " + region}
	}
	existing := func(from, to string) cluster {
		return cluster{
			Release: "4.18", Platform: strings.Replace(existingNetwork, from, to, 1), Facts: strings.Replace(rangeFacts, from, to, 1),
		}
	}
	id := func(subscription, name string) cluster {
		return existing("/the/id", "/subscriptions/"+subscription+"/resourceGroups/NET-RG/providers/Microsoft.Network/virtualNetworks/"+name)
	}
	third := cluster{Release: "4.22", Platform: listed, Facts: rangeFacts}
	third.Top = "networking: {machineNetwork: [{cidr: 10.0.0.0/17}, {cidr: 10.0.128.0/17}, {cidr: 10.1.0.0/16}]}"
	azure(t).Check(t, map[string]sdktest.Case{
		"region of AWS":          {in("us-east-1"), "warning $platform.region" + cannotWork},
		"region of government":   {in("usgovtexas"), "warning $platform.region" + cannotWork},
		"public region in China": {cluster{Platform: "cloudName: AzureChinaCloud"}, "warning $platform.region" + cannotWork},

		"group's name":          {cluster{Platform: "resourceGroupName: my group"}, "warning $platform.resourceGroupName" + byAPIServer},
		"network group's name":  {existing("net-rg", "réseau"), "warning $platform.networkResourceGroupName" + byAPIServer},
		"subnet's name":         {existing("workers", "my workers"), "warning $platform.computeSubnet" + byAPIServer},
		"outside the network":   {existing("10.0.0.0/17, ", "10.0.0.0/24, 10.0.9.0/24, "), "warning $platform.computeSubnet" + byAPIServer},
		"third machine network": {third, "warning networking.machineNetwork[2].cidr" + byAPIServer},
		"in no machine network": {existing("[10.0.1.0/24]", "[10.1.1.0/24]"), `
			warning $platform.computeSubnet refused-by-api-server
			warning $platform.computeSubnet cannot-work`},
		"its ID":                 {id(subscription, "Shared"), ""},
		"another network's ID":   {id(subscription, "other"), "warning azure.virtualNetwork.id" + notAsWritten},
		"another subscription's": {id(elsewhere, "shared"), "warning azure.virtualNetwork.id" + risky},

		"no room for bootstrap": {cluster{Top: machineNetwork("10.0.0.96/28")}, "warning networking.machineNetwork[0].cidr" + cannotWork},
		"full":                  {cluster{Top: machineNetwork("10.0.0.96/27"), WorkerPool: "replicas: 11"}, ""},
		"overfull": {
			cluster{Top: machineNetwork("10.0.0.96/27"), WorkerPool: "replicas: 12"}, "warning networking.machineNetwork[0].cidr" + cannotWork},
	})
}
