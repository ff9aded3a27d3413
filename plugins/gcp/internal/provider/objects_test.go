package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestObjects(t *testing.T) {
	t.Parallel()
	type field struct{ kind, file, path, want string }
	ofCluster := func(path, want string) field { return field{"GCPCluster", "", "spec." + path, want} }
	ofMaster := func(path, want string) field { return field{"GCPMachine", "master-0", "spec." + path, want} }
	ofWorker := func(path, want string) field { return field{"MachineSet", "machineset-0", specPath + "." + path, want} }
	assuming := func(release, top, platform string) cluster {
		return cluster{
			Release: release, Top: top, Platform: platform, WorkerPool: "architecture: arm64",
			Facts: "images: null, machineTypes: null", Options: sdktest.Options{Assume: true},
		}
	}
	const endpoints = "serviceEndpoints: [{name: Compute, url: 'https://c.example.com:8443/x'}, {name: DNS, url: 'https://d.example.com'}]"

	h := newHarness(t)
	for name, c := range map[string]struct {
		cluster cluster
		fields  []field
	}{
		"zones from the facts are sorted": {cluster{}, []field{
			ofWorker("zone", `"asia-east1-a"`),
			{"MachineSet", "machineset-0", "spec.replicas", "2"},
			{"MachineSet", "machineset-1", "metadata.name", `"test-abcde-worker-b"`},
			{"Machine", "10_machine_test-abcde-master-2", "spec.failureDomain", `"asia-east1-a"`},
			ofCluster("failureDomains", ""),
		}},
		"one pool's zones": {cluster{Master: "zones: [asia-east1-b]"}, []field{ofCluster("failureDomains", "")}},
		"overridden zones": {
			cluster{Defaults: "zones: [asia-east1-b]", Master: "zones: [asia-east1-a]", Worker: "zones: [asia-east1-a]"},
			[]field{ofCluster("failureDomains", `["asia-east1-a","asia-east1-b"]`)},
		},
		"the first IPv4 network is halved": {
			cluster{Top: `networking: {machineNetwork: [{cidr: 192.168.6.0/23}, {cidr: 10.9.0.0/16}]}`},
			[]field{ofCluster("network.subnets[0].cidrBlock", `"192.168.6.0/24"`), ofCluster("network.subnets[1].cidrBlock", `"192.168.7.0/24"`)},
		},
		"[] clears tags": {cluster{Defaults: "tags: [web]", Worker: "tags: []"}, []field{
			ofMaster("additionalNetworkTags", `["web"]`), ofWorker("tags", `["test-abcde-worker"]`),
		}},
		"secure boot stays off": {cluster{Defaults: "secureBoot: Disabled"}, []field{
			ofMaster("shieldedInstanceConfig", ""), ofWorker("shieldedInstanceConfig.secureBoot", ""),
		}},
		"an endpoint as written": {cluster{Release: "4.19", Top: preview, Platform: endpoints}, []field{
			ofCluster("serviceEndpoints", `{"compute":"https://c.example.com:8443/x"}`),
		}},
		"an endpoint with its own path": {cluster{Release: "4.20", Top: preview, Platform: endpoints}, []field{
			ofCluster("serviceEndpoints", `{"compute":"https://c.example.com:8443/compute/v1/"}`), ofCluster("network.firewall", ""),
		}},
		"a login that may not make rules": {
			cluster{Release: "4.21", Top: "credentialsMode: Manual", Platform: sharedVPC, Facts: subnetFacts + ", firewallPermissions: false"},
			[]field{ofCluster("network.firewall.defaultRulesManagement", `"Unmanaged"`)},
		},
		"the sovereign cloud": {
			cluster{Release: "4.23", Platform: `projectID: "eu0:shop"`, Defaults: "osImage: {project: p, name: i}"},
			[]field{
				ofMaster("instanceType", `"c3-standard-4"`), ofMaster("rootDeviceType", `"hyperdisk-balanced"`),
				ofWorker("serviceAccounts[0].email", `"test-abcde-w@shop.eu0.iam.gserviceaccount.com"`),
			},
		},
		"assumed at 4.18": {assuming("4.18", "", "region: us-east1"), []field{
			ofMaster("image", `"projects/rhcos-cloud/global/images/rhcos-418-94-202602022246-0-gcp-x86-64"`), ofWorker("zone", `"us-east1-b"`),
		}},
		"assumed at 5.0": {assuming("5.0", "", "region: us-central1"), []field{
			ofWorker("disks[0].image", `"projects/rhcos-cloud/global/images/rhcos-10-2-20260423-0-gcp-aarch64"`),
			{"MachineSet", "machineset-3", "metadata.name", `"test-abcde-worker-f"`},
		}},
		"assumed for RHEL 9": {assuming("5.0", "osImageStream: rhel-9", ""), []field{
			ofMaster("image", `"projects/rhcos-cloud/global/images/rhcos-9-8-20260428-0-gcp-x86-64"`),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := h.Run(t, c.cluster)
			for _, f := range c.fields {
				sdktest.WantField(t, result.Object(t, f.kind, f.file), f.path, f.want)
			}
		})
	}
}
