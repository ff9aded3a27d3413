package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// withLists returns a cluster whose workers have two tags and a data disk.
func withLists() cluster {
	return cluster{
		Release: "4.22", Top: preview, Platform: "userTags: {team: web, env: prod}", Facts: accountFacts,
		Worker: "dataDisks: [{nameSuffix: logs, diskSizeGB: 8, lun: 0}]",
	}
}

func TestPoolSettingsAddToTheBase(t *testing.T) {
	t.Parallel()
	disk := func(name, size, lun, more string) string {
		return `{"nameSuffix": "` + name + `", "diskSizeGB": ` + size + `, "lun": ` + lun + `, "deletionPolicy": "Delete", ` +
			`"managedDisk": {"storageAccountType": "` + more + `"}}`
	}
	disks := func(list ...string) string { return `{"dataDisks": [` + strings.Join(list, ", ") + `]}` }
	logs := disk("logs", "8", "0", "")
	checkPools(t, withLists(), map[string]sdktest.PoolCase{
		"subnet":                 pool("subnet: gpus", `{"subnet": "gpus"}`),
		"tag":                    pool("userTags: {cost center: a b}", `{"tags": {"cost center": "a b"}}`),
		"tag in another case":    pool("userTags: {Team: db}", `{"tags": {"team": null, "Team": "db"}}`),
		"tag that Azure refuses": pool("userTags: {a/b: c}", "", `error $.userTags["a/b"] invalid-value`),
		"one tag twice":          pool("userTags: {A: b, a: c}", "", "error $.userTags.a duplicate-value"),

		"disks take free luns": pool("dataDisks: [{nameSuffix: a, diskSizeGB: 16}, {nameSuffix: b, diskSizeGB: 32, lun: 1}]",
			disks(logs, disk("a", "16", "2", ""), disk("b", "32", "1", ""))),
		"the base's disk": pool("dataDisks: [{nameSuffix: logs, managedDisk: {storageAccountType: Premium_LRS}}]",
			disks(disk("logs", "8", "0", "Premium_LRS"))),
		"unknown storage": pool("dataDisks: [{nameSuffix: logs, managedDisk: {storageAccountType: Fast}}]",
			disks(disk("logs", "8", "0", "Fast")), "warning $.dataDisks[0].managedDisk.storageAccountType cannot-work"),
		"a patch loses the base's": pool("providerSpec: {dataDisks: [{nameSuffix: a, diskSizeGB: 8, deletionPolicy: Detach}]}",
			disks(`{"nameSuffix": "a", "diskSizeGB": 8, "deletionPolicy": "Detach"}`), "warning $.providerSpec.dataDisks not-as-written"),
		"a patch removes all": pool("providerSpec: {dataDisks: null}", `{"dataDisks": null}`),
		"no size":             pool("dataDisks: [{nameSuffix: a}]", "", "error $.dataDisks[0].diskSizeGB missing-field"),
		"one disk twice":      pool("dataDisks: [{nameSuffix: logs}, {nameSuffix: logs}]", "", "error $.dataDisks[1].nameSuffix duplicate-value"),
		"the base's lun":      pool("dataDisks: [{nameSuffix: a, diskSizeGB: 8, lun: 0}]", "", "error $.dataDisks refused-by-api-server"),
		"key of another subscription": pool("osDisk: {diskEncryptionSet: "+strings.Replace(keySet, subscription, elsewhere, 1)+"}",
			`{"osDisk": {"managedDisk": {"diskEncryptionSet": {"id": `+strings.Replace(keySetID, subscription, elsewhere, 1)+`}}}}`,
			"warning $.osDisk.diskEncryptionSet cannot-work"),
	})
}

func TestPoolSettingsAreImported(t *testing.T) {
	t.Parallel()
	h := azure(t)
	h.CheckImports(t, h.Input(t, withLists()),
		"type: Standard_E8s_v5",
		"osDisk: {diskSizeGB: 512, diskType: StandardSSD_LRS}",
		"osDisk: {diskEncryptionSet: "+keySet+"}",
		"osImage: {version: 9.7}",
		"osImage: {publisher: redhat, offer: rh-ocp-worker, sku: rh-ocp-worker, version: 4.18.1, plan: NoPurchasePlan}",
		"spot: {}",
		"spot: {maxPrice: 0.25}",
		"subnet: gpus",
		"userTags: {Team: db, cost center: a b}",
		"dataDisks: [{nameSuffix: logs, diskSizeGB: 64}]",
		"dataDisks: [{nameSuffix: a, diskSizeGB: 16, cachingType: None, deletionPolicy: Detach}, "+
			"{nameSuffix: b, diskSizeGB: 4, lun: 9, managedDisk: {storageAccountType: Premium_LRS, "+keyed(keySetID)+"}}]",
	)
	h.CheckImports(t, h.Input(t, cluster{Worker: confidential + ", osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly}}"}),
		"osDisk: {securityProfile: {securityEncryptionType: DiskWithVMGuestState, diskEncryptionSet: "+keySet+"}}")
}
