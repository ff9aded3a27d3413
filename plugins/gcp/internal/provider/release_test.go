package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestChecksByRelease(t *testing.T) {
	t.Parallel()
	const (
		custom    = "featureSet: CustomNoUpgrade\nfeatureGates: "
		endpoints = "error $platform.serviceEndpoints not-supported"
		ownDNS    = "error $platform.userProvisionedDNS conflict"
	)
	endpoint := func(top, entries string) cluster {
		return cluster{Top: top, Platform: "serviceEndpoints: [" + entries + "]"}
	}
	newHarness(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"mixed architectures with no gate": {
			cluster{Top: custom + "[Other=true]", WorkerPool: "architecture: arm64"},
			sdktest.Since{"4.18": "error compute[0].architecture conflict", "4.20": ""},
		},
		"own DNS": {cluster{Platform: "userProvisionedDNS: Enabled"}, sdktest.Since{"4.18": ownDNS, "4.21": ""}},
		"own DNS with the first gate": {
			cluster{Top: custom + "[GCPClusterHostedDNS=true]", Platform: "userProvisionedDNS: Enabled"},
			sdktest.Since{"4.18": "", "4.20": ownDNS, "4.21": ""},
		},
		"endpoints with no gate": {
			endpoint("", "{name: IAM, url: 'https://iam.example.com'}"),
			sdktest.Since{"4.18": endpoints, "4.19": "error $platform.serviceEndpoints conflict", "4.21": endpoints},
		},
		"TagManager at a bare host": {endpoint(preview, "{name: TagManager, url: tags.example.com}"), sdktest.Since{
			"4.19": "error $platform.serviceEndpoints[0].url invalid-value",
			"4.20": "error $platform.serviceEndpoints[0].name not-supported",
			"4.21": endpoints,
		}},
		"an endpoint twice, and over HTTP": {
			endpoint(preview, "{name: DNS, url: 'https://a.example.com'}, {name: DNS, url: 'http://b.example.com'}"),
			sdktest.Since{
				"4.19": "error $platform.serviceEndpoints[1].name duplicate-value; error $platform.serviceEndpoints[1].url invalid-value",
				"4.21": endpoints,
			},
		},
		"confidential across sections": {
			cluster{Defaults: "onHostMaintenance: Terminate", Worker: "confidentialCompute: Enabled, " + typed("n2d-standard-4")},
			sdktest.Since{"4.18": "error $worker.onHostMaintenance conflict", "4.19": ""},
		},
		"a pool's type that needs a Hyperdisk": {
			cluster{Worker: typed("n4-standard-4")}, sdktest.Since{"4.18": "error $worker.osDisk.diskType conflict", "4.20": ""},
		},
		"a default type that needs a Hyperdisk": {
			cluster{Defaults: typed("n4-standard-4")},
			sdktest.Since{"4.18": "error $master.osDisk.diskType conflict; error $worker.osDisk.diskType conflict", "4.23": ""},
		},
		"a disk type that a pool's type hides": {
			cluster{Defaults: "osDisk: {diskType: pd-balanced}", Worker: "type: n2-standard-4"},
			sdktest.Since{"4.18": "", "4.20": "warning $defaults.osDisk.diskType not-as-written", "4.23": ""},
		},
		"a location that a pool's key hides": {
			cluster{
				Defaults: "osDisk: {encryptionKey: {kmsKey: {name: a, keyRing: r, location: global}}}",
				Worker:   "osDisk: {encryptionKey: {kmsKey: {name: b}}}",
			},
			sdktest.Since{"4.18": "", "4.20": "warning $defaults.osDisk.encryptionKey.kmsKey.location not-as-written", "4.23": ""},
		},
		"a key with no location": {
			cluster{Worker: "osDisk: {encryptionKey: {kmsKey: {name: a, keyRing: r}}}"},
			sdktest.Since{"4.18": "error $worker.osDisk.encryptionKey.kmsKey.location missing-field", "4.20": ""},
		},
		"a sovereign project": {cluster{Platform: `projectID: "eu0:shop"`}, sdktest.Since{
			"4.18": "warning $platform.projectID cannot-work",
			"4.23": "error $master.osImage missing-field; error $worker.osImage missing-field",
		}},
	})
}

func TestServiceEndpointsNameTheirSuccessor(t *testing.T) {
	t.Parallel()
	result := newHarness(t).Run(t, cluster{Release: "4.21", Platform: "serviceEndpoints: [{name: IAM, url: iam.example.com}]"})
	sdktest.WantText(t, result.Stderr(), "use endpoint")
}
