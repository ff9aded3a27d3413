package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

type cluster = sdktest.Cluster

// items returns a YAML list of n items, each made from its number.
func items(n int, format string) string {
	list := make([]string, n)
	for i := range list {
		list[i] = fmt.Sprintf(format, i)
	}
	return "[" + strings.Join(list, ", ") + "]"
}

func TestCommonFields(t *testing.T) {
	t.Parallel()
	networks := func(list string) string { return "networking: {machineNetwork: [" + list + "]}" }
	newHarness(t).Check(t, map[string]sdktest.Case{
		"nothing wrong": {cluster{}, ""},
		"no project or region": {
			cluster{Platform: "projectID: null, region: null"}, "error $platform.projectID missing-field; error $platform.region missing-field",
		},
		"a digit first": {cluster{Name: "1st"}, "error metadata.name invalid-value"},
		"goog first":    {cluster{Name: "goog-a"}, "error metadata.name invalid-value"},
		"a look-alike":  {cluster{Name: "my-g0ogle"}, "error metadata.name invalid-value"},
		"goog inside":   {cluster{Name: "my-goog"}, ""},
		"publish Mixed": {cluster{Top: "publish: Mixed"}, "error publish conflict; error publish not-supported"},
		"an edge pool":  {cluster{Edge: "tags: [a]"}, "error compute[1].name not-supported"},
		"s390x":         {cluster{WorkerPool: "architecture: s390x"}, "error compute[0].architecture not-supported"},
		"one address":   {cluster{Top: networks("{cidr: 10.0.0.1/32}")}, "error networking.machineNetwork invalid-value"},
		"two addresses": {cluster{Top: networks("{cidr: 10.0.0.0/31}")}, ""},
	})
}

func TestNetwork(t *testing.T) {
	t.Parallel()
	const noNetwork = "error $platform.network missing-field"
	newHarness(t).With(cluster{Release: "4.21", Facts: subnetFacts}).Check(t, map[string]sdktest.Case{
		"an existing one": {cluster{Platform: existingNetwork}, ""},
		"no subnets": {
			cluster{Platform: "network: vpc"}, "error $platform.controlPlaneSubnet missing-field; error $platform.computeSubnet missing-field",
		},
		"only a subnet":    {cluster{Platform: "computeSubnet: nodes"}, noNetwork},
		"only Unmanaged":   {cluster{Platform: "firewallRulesManagement: Unmanaged"}, noNetwork},
		"only an endpoint": {cluster{Platform: "endpoint: {name: psc, clusterUseOnly: true}"}, noNetwork},
		"only its project": {
			cluster{Top: "credentialsMode: Manual", Platform: "networkProjectID: host, firewallRulesManagement: Managed"}, noNetwork,
		},
		"shared, with no mode": {cluster{Platform: sharedVPC + ", firewallRulesManagement: Managed"}, "error credentialsMode conflict"},
		"a private zone, not shared": {
			cluster{Platform: "dns: {privateZone: {name: internal}}"}, "error $platform.dns.privateZone conflict",
		},
		"an endpoint for whom": {
			cluster{Platform: existingNetwork + ", endpoint: {name: psc}"}, "warning $platform.endpoint.clusterUseOnly risky-setting",
		},
		"an endpoint and own DNS": {
			cluster{Platform: existingNetwork + ", endpoint: {name: psc, clusterUseOnly: true}, userProvisionedDNS: Enabled"},
			"error $platform.userProvisionedDNS conflict",
		},
	})
}

func TestLabelsAndTags(t *testing.T) {
	t.Parallel()
	labels := func(list string) cluster { return cluster{Platform: "userLabels: " + list} }
	tags := func(list string) cluster { return cluster{Platform: "userTags: " + list} }
	newHarness(t).Check(t, map[string]sdktest.Case{
		"32 labels":      {labels(items(32, "{key: k%d, value: 0_-}")), ""},
		"33 labels":      {labels(items(33, "{key: k%d, value: v}")), "error $platform.userLabels invalid-value"},
		"a reserved key": {labels("[{key: openshift-io-a, value: v}]"), "error $platform.userLabels[0].key invalid-value"},
		"a key twice":    {labels("[{key: k, value: a}, {key: k, value: b}]"), "warning $platform.userLabels[1].key duplicate-value"},
		"a malformed label": {
			labels("[{key: 1k, value: V}]"), "error $platform.userLabels[0].key invalid-value; error $platform.userLabels[0].value invalid-value",
		},
		"50 tags": {tags(items(50, `{parentID: "123", key: K_.-%d, value: "a @%%=+:,*#&()[]{} b"}`)), ""},
		"51 tags": {tags(items(51, "{parentID: a-project, key: k%d, value: v}")), "error $platform.userTags invalid-value"},
		"a malformed tag": {tags(`[{parentID: "012", key: "k k", value: "v-"}]`), `error $platform.userTags[0].parentID invalid-value
			error $platform.userTags[0].key invalid-value; error $platform.userTags[0].value invalid-value`},
	})
}

func TestMachines(t *testing.T) {
	t.Parallel()
	const (
		confidential = "confidentialCompute: AMDEncryptedVirtualizationNestedPaging, onHostMaintenance: Terminate, "
		key          = "osDisk: {encryptionKey: {kmsKey: {name: k, keyRing: r, location: global%s}%s}}"
	)
	newHarness(t).With(cluster{Release: "4.19"}).Check(t, map[string]sdktest.Case{
		"a zone of a like-named region": {cluster{Worker: "zones: [asia-east10-a]"}, "error $worker.zones[0] invalid-value"},
		"an overridden mistake": {
			cluster{Defaults: "tags: [A]", Master: "tags: []", Worker: "tags: [a]"}, "error $defaults.tags[0] invalid-value",
		},
		"a zone twice": {
			cluster{Master: "zones: [asia-east1-a, asia-east1-a]", Worker: "zones: [asia-east1-b, asia-east1-b]"},
			"warning $master.zones[1] duplicate-value; error $worker.zones[1] duplicate-value",
		},
		"a zone without the type": {cluster{Worker: "zones: [asia-east1-c]"}, "warning $worker.zones[0] cannot-work"},
		"a tiny disk":             {cluster{Worker: "osDisk: {diskSizeGB: 15}"}, "error $worker.osDisk.diskSizeGB invalid-value"},
		"a small disk":            {cluster{Worker: "osDisk: {diskSizeGB: 16}"}, "warning $worker.osDisk.diskSizeGB risky-setting"},
		"a slow worker":           {cluster{Worker: "osDisk: {diskType: pd-standard}"}, ""},
		"a slow default":          {cluster{Defaults: "osDisk: {diskType: pd-standard}"}, "error $defaults.osDisk.diskType invalid-value"},
		"half an image":           {cluster{Worker: "osImage: {name: mine}"}, "error $worker.osImage.project missing-field"},

		"a3":                {cluster{Worker: typed("a3-highgpu-8g")}, ""},
		"a3 ultra":          {cluster{Worker: typed("a3-ultragpu-8g")}, "error $worker.osDisk.diskType conflict"},
		"an unknown family": {cluster{Worker: typed("q9-standard-4")}, "warning $worker.type risky-setting"},
		"with a disk type":  {cluster{Worker: typed("q9-standard-4") + ", osDisk: {diskType: pd-ssd}"}, ""},
		"arm64 on amd64":    {cluster{Worker: "type: t2a-standard-4"}, "warning $worker.type cannot-work"},
		"few CPUs":          {cluster{Defaults: typed("e2-standard-2")}, "warning $defaults.type risky-setting"},
		"enough memory":     {cluster{Master: typed("custom-4-15360")}, ""},
		"little memory":     {cluster{Master: typed("n2-custom-4-15104-ext")}, "warning $master.type risky-setting"},

		"confidential":          {cluster{Worker: confidential + typed("n2d-standard-4")}, ""},
		"confidential, not n2d": {cluster{Worker: confidential + typed("c3d-standard-4")}, "error $worker.type conflict"},
		"confidential, migrates": {
			cluster{Worker: "confidentialCompute: Enabled, " + typed("c2d-standard-4")}, "error $worker.onHostMaintenance conflict",
		},

		"no key": {cluster{Defaults: "osDisk: {encryptionKey: {}}"}, "error $defaults.osDisk.encryptionKey.kmsKey missing-field"},
		"a key with no ring": {
			cluster{Worker: "osDisk: {encryptionKey: {kmsKey: {name: k, location: global}}}"},
			"error $worker.osDisk.encryptionKey.kmsKey.keyRing missing-field",
		},
		"a key of a scoped project": {
			cluster{Defaults: fmt.Sprintf(key, `, projectID: "example.com:keys"`, "")},
			"warning $defaults.osDisk.encryptionKey.kmsKey.projectID refused-by-api-server",
		},
		"a key's odd account": {
			cluster{Master: fmt.Sprintf(key, "", ", kmsKeyServiceAccount: 1-compute@developer.gserviceaccount.com")},
			"warning $master.osDisk.encryptionKey.kmsKeyServiceAccount refused-by-api-server",
		},
		"a worker's may be odd": {cluster{Worker: fmt.Sprintf(key, "", ", kmsKeyServiceAccount: a@b.c")}, ""},
	})
}

func TestFacts(t *testing.T) {
	t.Parallel()
	const (
		none    = "images: null, machineTypes: null"
		offered = "gcp.machineTypes.n2-standard-4.zones"
	)
	zones := func(list string) cluster {
		return cluster{Facts: "machineTypes: {n2-standard-4: {zones: [" + list + "]}}"}
	}
	shared := func(options sdktest.Options) cluster {
		return cluster{Top: "credentialsMode: Manual", Platform: sharedVPC, Options: options}
	}
	newHarness(t).With(cluster{Release: "4.21"}).Check(t, map[string]sdktest.Case{
		"missing, once each": {cluster{Facts: none}, "error $master.osImage missing-fact; error $master.zones missing-fact"},
		"not needed":         {cluster{Facts: none, Defaults: "zones: [asia-east1-a], osImage: {project: p, name: i}"}, ""},
		"wrong, but unused":  {cluster{Facts: "subnets: {other: nonsense}, images: {amd64: " + amd64Image + ", arm64: nonsense}"}, ""},
		"a bare image":       {cluster{Facts: "images: {amd64: rhcos}"}, "error gcp.images.amd64 invalid-value"},
		"an image of 4.18": {
			cluster{Facts: `imageRecords: {amd64: {image: ` + amd64Image + `, release: "4.18"}}`}, "warning gcp.images.amd64 cannot-work",
		},
		"no zone":          {zones(""), "error " + offered + " missing-field"},
		"a zone twice":     {zones("asia-east1-a, asia-east1-a"), "error " + offered + "[1] duplicate-value"},
		"another region's": {zones("us-west1-a"), "error " + offered + "[0] stale-facts"},
		"odd ranges": {
			cluster{Platform: existingNetwork, Facts: `subnets: {masters: "fd00::/64", nodes: 10.1.0.0/24}`},
			"error gcp.subnets.masters invalid-value; warning $platform.computeSubnet risky-setting",
		},
		"of a shared VPC": {shared(sdktest.Options{}), `error $platform.controlPlaneSubnet missing-fact
			error $platform.computeSubnet missing-fact; error $platform.firewallRulesManagement missing-fact`},
		"assumed": {shared(sdktest.Options{Assume: true}), `warning $platform.controlPlaneSubnet assumed
			warning $platform.computeSubnet assumed; warning $platform.firewallRulesManagement assumed`},
		"only for Cluster API": {shared(sdktest.Options{Only: sdktest.MachineAPI}), ""},
	})
}
