package discover_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	providerPath = "/subscriptions/" + subscription + "/providers/Microsoft.Network"
	accountPath  = "/resourceGroups/logs-rg/providers/Microsoft.Storage/storageAccounts/logs"
	identityPath = "/subscriptions/other/resourceGroups/ids/providers/Microsoft.ManagedIdentity/userAssignedIdentities/nodes"

	// oldImages is a fact that only a stream replaces.
	oldImages   = "rhcosImages: {amd64: {V2: 'old:old:old:old'}}"
	staleImages = oldImages + ", imageRecords: {amd64: {image: 'old:old:old:old', release: '4.20'}}"
	listed      = "virtualNetwork: shared, networkResourceGroupName: net-rg, " +
		"subnets: [{name: masters, role: control-plane}, {name: workers, role: node}]"

	stream = `{"stream": "rhcos-4.21", "architectures": {
		"x86_64": {"artifacts": {"metal": {"release": "9.6.1"}}, "rhel-coreos-extensions": {"marketplace": {"azure": {
			"ocp": {"hyperVGen2": {"publisher": "paid", "offer": "paid", "sku": "paid", "version": "1"}},
			"no-purchase-plan": {
				"hyperVGen1": {"publisher": "rh", "offer": "cos", "sku": "one", "version": "9.6.1"},
				"hyperVGen2": {"publisher": "rh", "offer": "cos", "sku": "two", "version": "9.6.1"}}}}}},
		"aarch64": {"artifacts": {"metal": {"release": "9.6.1"}}}}}`
	streamImages = "  rhcosImages:\n    amd64:\n      V1: rh:cos:one:9.6.1\n      V2: rh:cos:two:9.6.1\n"
)

func TestNetworkRanges(t *testing.T) {
	t.Parallel()
	server := azure(t, routes{networkPath: network(`"addressPrefix": "10.0.0.0/24", "addressPrefixes": ["10.0.9.0/24"]`)})
	if facts := check(t, server, cluster{Platform: existingNetwork}).NewFacts; strings.Contains(string(facts), "10.0.9.0") {
		t.Errorf("4.17 has no use for the ranges in:\n%s", facts)
	}
	for _, c := range []cluster{{Release: "4.18", Platform: existingNetwork}, {Release: "4.21", Platform: listed, Facts: oldImages}} {
		result := check(t, server, c)
		sdktest.WantText(t, string(result.NewFacts),
			"addressPrefixes:\n    - 10.0.128.0/17\n    - 10.0.0.0/17\n",
			"masters:\n      - 10.0.9.0/24\n      - 10.0.0.0/24\n      workers:\n      - fd00::/64\n      - 10.0.128.0/24\n")
	}
}

func TestStreamImages(t *testing.T) {
	t.Parallel()
	const (
		madeUp = "rhcosImages: {amd64: {V1: 'made-up:rhcos:gen1:9.8.0', V2: 'made-up:rhcos:gen2:9.8.0'}}"
		record = "  imageRecords:\n    amd64:\n      image: rh:cos:two:9.6.1\n      osImageStream: rhel-9\n      release: \"4.21\"\n"
	)
	const noReplacement = "warning $platform missing-fact; error azure.rhcosImages.amd64 stale-facts"
	for name, c := range map[string]struct {
		release, facts, stream string
		pools                  string // more keys of both
		diagnostics, want      string
	}{
		"replaced":               {release: "4.21", facts: oldImages, stream: stream, want: streamImages},
		"kept":                   {release: "4.21", facts: oldImages, want: "old:old:old:old"},
		"missing":                {release: "4.21", diagnostics: "warning platform.azure missing-fact"},
		"not in the marketplace": {release: "4.21", stream: stream, pools: "architecture: arm64", want: "rhcosImages:\n    arm64: {}\n"},
		"not in the stream": {
			release: "4.21", facts: oldImages, stream: `{"architectures": {"s390x": {}}}`,
			diagnostics: "warning platform.azure not-found", want: "old:old:old:old",
		},
		"stale":              {release: "4.21", facts: staleImages, stream: stream, want: record},
		"stale, no stream":   {release: "4.21", facts: staleImages, diagnostics: noReplacement},
		"made up":            {release: "4.21", facts: madeUp, stream: stream, want: record + streamImages},
		"made up, no stream": {release: "4.21", facts: madeUp, diagnostics: noReplacement},
	} {
		for _, offline := range []bool{false, true} {
			if offline && c.stream == "" { // --offline needs --stream
				continue
			}
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				server := azure(t, routes{skusPath: ok(`{"value": [` + sku{name: "any",
					capabilities: map[string]string{"CpuArchitectureType": ""}}.String() + `]}`)})
				h := against(t, server)
				in := h.Input(t, cluster{Release: c.release, Facts: c.facts, Defaults: "type: any", MasterPool: c.pools, WorkerPool: c.pools})
				in.Stream, in.Offline = c.stream, offline
				result := h.Discover(t, in)
				h.Want(t, result, c.diagnostics)
				sdktest.WantText(t, string(result.NewFacts), c.want)
				if asked := len(server.Requests("")) > 0; asked == offline && !result.Refused() {
					t.Errorf("Azure was asked: %t, offline: %t", asked, offline)
				}
			})
		}
	}
}

func TestStaleImagesAreRefused(t *testing.T) {
	t.Parallel()
	const (
		size  = "{zones: ['1'], hyperVGenerations: [V2], acceleratedNetworking: true}"
		sizes = "vmSizes: {Standard_D8s_v3: " + size + ", Standard_D4s_v3: " + size + ", Standard_D4ps_v5: " + size + "}"
		stale = "warning azure.rhcosImages.amd64 cannot-work"
		ofArm = "rhcosImages: {amd64: {}, arm64: {V2: 'redhat:b:c:d'}}, imageRecords: {arm64: {image: 'redhat:b:c:d', release: '4.21'}}"
	)
	against(t, azure(t, nil)).With(cluster{Release: "4.22", Facts: sizes}).Check(t, map[string]sdktest.Case{
		"of another release": {cluster{Facts: staleImages}, stale},
		"none in the marketplace, for another system": {
			cluster{Facts: "rhcosImages: {amd64: {}}, imageRecords: {amd64: {image: gallery, osImageStream: rhel-10}}"}, stale},
		"a pool's": {
			withPool(cluster{Facts: ofArm}, "architecture: arm64, platform: {azure: {type: Standard_D4ps_v5}}"),
			"warning azure.rhcosImages.arm64 cannot-work"},
	})
}

func TestStreamIsUnusedBeforeMarketplaceImages(t *testing.T) {
	t.Parallel()
	h := against(t, azure(t, nil))
	in := h.Input(t, cluster{Release: "4.20"})
	in.Stream, in.Offline = strings.Replace(stream, "4.21", "4.20", 1), true
	result := h.Discover(t, in)
	result.WantFindings(t, "warning platform.azure no-effect")
	if strings.Contains(string(result.NewFacts), "rhcosImages") {
		t.Errorf("want no images in:\n%s", result.NewFacts)
	}
}

func TestNATGatewayZones(t *testing.T) {
	t.Parallel()
	c := cluster{Release: "4.21", Platform: "outboundType: NATGatewayMultiZone", Facts: oldImages}
	const types = `{"resourceTypes": [
		{"resourceType": "publicIPAddresses", "zoneMappings": [{"location": "East US", "zones": ["9"]}]},
		{"resourceType": "natGateways", "zoneMappings": [{"location": "East US 2", "zones": ["8"]},
{"location": "East US", "zones": ["3", "1"]}]}]}`
	server := azure(t, routes{providerPath: ok(types)})
	result := check(t, server, c)
	sdktest.WantText(t, string(result.NewFacts), "natGatewayZones:\n  - \"1\"\n  - \"3\"\n  rhcos")
	sdktest.WantText(t, server.Requests(providerPath)[0].Query, "api-version=2021-04-01")

	for code, handler := range map[string]http.HandlerFunc{
		"does-not-fit":      ok(strings.Replace(types, `"3", "1"`, "", 1)),
		"permission-denied": refuse(http.StatusForbidden, "AuthorizationFailed"),
		"cloud-failure":     ok(`{"resourceTypes": [`),
	} {
		check(t, azure(t, routes{providerPath: handler}), c, "error $platform.outboundType "+code)
	}
}

func TestCloudChecksByRelease(t *testing.T) {
	t.Parallel()
	const (
		logs         = "bootDiagnostics: {type: UserManaged, resourceGroup: logs-rg, storageAccountName: logs}"
		account      = " $defaults.bootDiagnostics.storageAccountName "
		unfitAccount = "warning" + account + "cannot-work"
		identity     = "identity: {type: UserAssigned, userAssignedIdentities: [{subscription: other, resourceGroup: ids, name: nodes}]}"
		confidential = "settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {virtualizedTrustedPlatformModule: Enabled}}}, " +
			"osDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly}}"
		ownKeySet = "osDisk: {diskEncryptionSet: {resourceGroup: keys, name: disks}}"
		dataDisk  = "dataDisks: [{nameSuffix: a, diskSizeGB: 10, lun: 0, managedDisk: {diskEncryptionSet: {id: " + keySetPath + "-gone}, " +
			"securityProfile: {diskEncryptionSet: {id: " + keySetPath + "-gone}}}}]"
	)
	storage := func(location, kind string) routes {
		return routes{accountPath: ok(`{"location": "` + location + `", "sku": {"name": "` + kind + `"}}`)}
	}
	keysIn := func(location string) routes {
		return routes{keySetPath: ok(`{"location": "` + location + `"}`)}
	}
	foreignKeySet := "osDisk: {" + strings.Replace(keySet, subscription, tenant, 1) + "}"
	foreignKeys := routes{strings.Replace(keySetPath, subscription, tenant, 1): ok(`{"location": "eastus"}`)}
	tdx := routes{skusPath: skus(sku{capabilities: map[string]string{"ConfidentialComputingType": "TDX"}})}
	elsewhere := routes{networkPath: ok(`{"id": "x", "location": "westus", "properties": {"addressSpace": {"addressPrefixes": ["10.0.0.0/16"]},
		"subnets": [{"name": "masters", "properties": {"addressPrefix": "10.0.0.0/24"}},
			{"name": "workers", "properties": {"addressPrefix": "10.0.1.0/24", "natGateway": {"id": "theirs"}}}]}}`)}

	for name, c := range map[string]struct {
		cluster cluster
		routes  routes
		want    string
	}{
		"storage account":   {cluster{Release: "4.19", Defaults: logs}, storage("eastus", "Standard_RAGRS"), ""},
		"no such account":   {cluster{Release: "4.19", Defaults: logs}, nil, "error" + account + "not-found"},
		"account elsewhere": {cluster{Release: "4.19", Defaults: logs}, storage("westus", "Standard_LRS"), unfitAccount},
		"premium account":   {cluster{Release: "4.19", Defaults: logs}, storage("eastus", "Premium_LRS"), unfitAccount},

		"TDX too early": {cluster{Release: "4.19", Worker: confidential}, tdx, "warning $worker.settings.securityType cannot-work"},
		"TDX":           {cluster{Release: "4.20", Worker: confidential}, tdx, ""},

		"network elsewhere": {
			cluster{Release: "4.20", Platform: existingNetwork}, elsewhere, "warning $platform.virtualNetwork cannot-work"},
		"a second gateway": {cluster{Release: "4.21", Platform: listed + ", outboundType: NATGatewaySingleZone"}, elsewhere, `
			warning $platform.virtualNetwork cannot-work
			warning $platform.subnets[1] does-not-fit`},

		"identity": {cluster{Release: "4.22", Defaults: identity}, routes{identityPath: ok("{}")}, ""},
		"no such identity": {
			cluster{Release: "4.19", Defaults: identity}, nil, "error $defaults.identity.userAssignedIdentities[0] not-found"},

		"own key set": {cluster{Release: "4.22", Worker: ownKeySet}, keysIn("eastus"), ""},
		"key set elsewhere": {
			cluster{Release: "4.22", Worker: ownKeySet}, keysIn("westus"), "warning $worker.osDisk.diskEncryptionSet cannot-work"},
		"foreign key set": {
			cluster{Release: "4.21", Worker: foreignKeySet}, foreignKeys, "warning $worker.osDisk.diskEncryptionSet cannot-work"},
		"no such key set of a data disk": {
			cluster{Release: "4.20", Worker: dataDisk, Top: "featureSet: TechPreviewNoUpgrade"}, nil, `
			error $worker.dataDisks[0].managedDisk.diskEncryptionSet not-found
			error $worker.dataDisks[0].managedDisk.securityProfile.diskEncryptionSet not-found`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.cluster.Facts = oldImages
			check(t, azure(t, c.routes), c.cluster, c.want)
		})
	}
}

func TestAsksForTheDefaultSizesOfTheRelease(t *testing.T) {
	t.Parallel()
	all := ok(fmt.Sprintf(`{"value": [%s, %s, %s]}`,
		sku{name: "Standard_D8as_v5"}, sku{name: "Standard_D4as_v5"}, sku{name: "Standard_D4s_v3"}))
	facts := string(check(t, azure(t, routes{skusPath: all}), cluster{Release: "4.23", Facts: oldImages}).NewFacts)
	sdktest.WantText(t, facts, "Standard_D8as_v5:", "Standard_D4as_v5:")
	if strings.Contains(facts, "Standard_D4s_v3") {
		t.Errorf("4.23 has no use for the old size in:\n%s", facts)
	}
}
