package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// pool returns a case with these settings, and either a change or findings, or both.
func pool(settings, change string, findings ...string) sdktest.PoolCase {
	return sdktest.PoolCase{Pool: "platform: {azure: {" + settings + "}}", Change: change, Findings: findings}
}

// refused returns a case whose patch the webhook would refuse at that field.
func refused(patch, field string) sdktest.PoolCase {
	return pool("providerSpec: {"+patch+"}", "", "error $.providerSpec."+field+" refused-by-api-server")
}

func checkPools(t *testing.T, c cluster, cases map[string]sdktest.PoolCase) {
	t.Helper()
	h := azure(t)
	h.CheckPools(t, h.Input(t, c), cases)
}

func TestPoolSettings(t *testing.T) {
	t.Parallel()
	const acme = `{"image": {"publisher": "ACME", "offer": "os", "sku": "gen2", "version": "1.2.3", "type": "MarketplaceWithPlan"}}`
	facts := "marketplaceImages: [{publisher: acme, offer: os, sku: gen2, planPublisher: ACME}]"
	checkPools(t, cluster{Release: "4.21", Facts: facts, Worker: "osDisk: {diskEncryptionSet: " + keySet + "}"},
		map[string]sdktest.PoolCase{
			"a size with no facts": pool("type: Standard_E8s_v5", `{"vmSize": "Standard_E8s_v5"}`),
			"size keeps the key":   pool("osDisk: {diskSizeGB: 512}", `{"osDisk": {"diskSizeGB": 512}}`),
			"disk type": pool("osDisk: {diskType: StandardSSD_LRS}",
				`{"osDisk": {"managedDisk": {"storageAccountType": "StandardSSD_LRS"}}}`),
			"image as its plan spells it": pool("osImage: {"+image+"}", acme),
			"another version":             pool("osImage: {version: 9.7}", `{"image": {"version": "9.7"}}`),
			"spot":                        pool("spot: {}", `{"spotVMOptions": {}}`),
			"price":                       pool("spot: {maxPrice: 0.25}", `{"spotVMOptions": {"maxPrice": "250m"}}`),
			"regular price":               pool("spot: {maxPrice: -1}", `{"spotVMOptions": {"maxPrice": "-1"}}`),

			"price with a unit": pool("spot: {maxPrice: 5m}", "", "error $.spot.maxPrice invalid-value"),
			"half an image":     pool("osImage: {sku: other}", "", "error $.osImage.version missing-field"),
			"huge disk":         pool("osDisk: {diskSizeGB: 32768}", "", "error $.osDisk.diskSizeGB refused-by-api-server"),
			"key of no subscription": pool("osDisk: {diskEncryptionSet: {resourceGroup: g, name: n}}", "",
				"error $.osDisk.diskEncryptionSet.subscriptionId missing-field"),
			"not confidential": pool(encryptsDisk, "", "error $.osDisk.securityProfile.securityEncryptionType refused-by-api-server"),
			"spot with a reservation": pool("spot: {}, providerSpec: {capacityReservationGroupID: /subscriptions/s}",
				`{"spotVMOptions": {}, "capacityReservationGroupID": "/subscriptions/s"}`,
				"warning $.providerSpec.capacityReservationGroupID cannot-work"),
		})
	checkPools(t, cluster{}, map[string]sdktest.PoolCase{
		"in place of the gallery's": pool("osImage: {"+image+", plan: NoPurchasePlan}, osDisk: {diskEncryptionSet: "+keySet+"}",
			`{"image": {"resourceID": "", "publisher": "acme", "offer": "os", "sku": "gen2", "version": "1.2.3", "type": "MarketplaceNoPlan"},
			"osDisk": {"managedDisk": {"diskEncryptionSet": {"id": `+keySetID+`}}}}`),
	})
}

func TestPoolSizeSuitsTheBase(t *testing.T) {
	t.Parallel()
	const fits = "warning $.type cannot-work"
	for _, release := range []string{"4.17", "4.21"} { // a gallery's image, and the marketplace's
		checkPools(t, cluster{Release: release}, map[string]sdktest.PoolCase{
			"fits at " + release:        pool("type: standard_d8s_v3", `{"vmSize": "standard_d8s_v3"}`),
			"fits in no way " + release: pool("type: Old", `{"vmSize": "Old"}`, fits, fits, fits),
			"networking off " + release: pool("type: Old, providerSpec: {acceleratedNetworking: false, zone: ''}",
				`{"vmSize": "Old", "acceleratedNetworking": false, "zone": ""}`, fits),
		})
	}
}

func TestPoolArchitecture(t *testing.T) {
	t.Parallel()
	const pool = "architecture: arm64, platform: {azure: {type: Standard_D4ps_v5}}"
	change := func(image string) string { return `{"vmSize": "Standard_D4ps_v5", "image": {` + image + `}}` }
	checkPools(t, cluster{Facts: "rhcosImages: {arm64: {V2: 'p:o:s:v'}}"}, map[string]sdktest.PoolCase{
		"from the facts": {Pool: pool,
			Change: change(`"resourceID": "", "publisher": "p", "offer": "o", "sku": "s", "version": "v", "type": "MarketplaceNoPlan"`)},
		"type alone": {Pool: "platform: {azure: {type: Standard_D4ps_v5}}", Change: change(""),
			Findings: []string{"warning pools[0].platform.azure.type cannot-work"}},
		"mainframe": {Pool: "architecture: s390x", Findings: []string{"error pools[0].architecture not-supported"}},
	})
	assuming := cluster{Release: "4.21", Facts: "rhcosImages: null", Options: assume}
	checkPools(t, assuming, map[string]sdktest.PoolCase{"assumed": {
		Pool: pool, Change: change(`"sku": "420-arm"`),
		Findings: []string{"warning platform.azure assumed", "warning pools[0].architecture assumed"},
	}})
	assuming.Release = "4.17"
	checkPools(t, assuming, map[string]sdktest.PoolCase{
		"nothing to assume": {Pool: pool, Findings: []string{"error pools[0].architecture missing-fact"}},
	})
}

func TestPoolWebhookRules(t *testing.T) {
	t.Parallel()
	const disk = "{nameSuffix: a, diskSizeGB: 4, deletionPolicy: Delete"
	checkPools(t, cluster{}, map[string]sdktest.PoolCase{
		"two images":  refused("image: {publisher: p}", "image"),
		"subnet":      refused("subnet: null", "subnet"),
		"ephemeral":   refused("osDisk: {diskSettings: {ephemeralStorageLocation: Local}}", "osDisk.cachingType"),
		"reservation": refused("capacityReservationGroupID: group", "capacityReservationGroupID"),
		"no policy":   refused("dataDisks: [{nameSuffix: a, diskSizeGB: 4}]", "dataDisks[0].deletionPolicy"),
		"same name":   refused("dataDisks: ["+disk+"}, "+disk+", lun: 1}]", "dataDisks[1].nameSuffix"),
		"ultra caches": refused("dataDisks: ["+disk+", cachingType: ReadOnly, managedDisk: {storageAccountType: UltraSSD_LRS}}]",
			"dataDisks[0].cachingType"),
		"launch": refused("securityProfile: {settings: {securityType: TrustedLaunch}}", "securityProfile.settings.trustedLaunch"),
		"diagnostics": refused("diagnostics: {boot: {storageAccountType: CustomerManaged}}",
			"diagnostics.boot.customerManaged.storageAccountURI"),
	})
}
