package discover_test

import (
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

func wantFacts(t *testing.T, result sdktest.Result, want config.Facts) {
	t.Helper()
	var got map[string]config.Facts
	if err := yaml.UnmarshalStrict(result.NewFacts, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got["gcp"]); diff != "" {
		t.Errorf("facts (-want +got):\n%s%s", diff, result.Stderr())
	}
}

func TestFacts(t *testing.T) {
	t.Parallel()
	h, f := newHarness(t), newFake(t, nil)
	all := config.MachineType{Zones: []string{"asia-east1-a", "asia-east1-b", "asia-east1-c"}}
	images := sdk.ImageIDs{AMD64: "projects/p/global/images/typed"}
	const old = "machineTypes: {gone: {zones: [x]}}, subnets: {gone: 10.9.0.0/16}, firewallPermissions: false"

	result := f.discover(t, h, cluster{
		Top: "credentialsMode: Passthrough", Platform: sharedVPC, Worker: "type: custom-6-16384", Facts: old,
		Settings: "pools: [{name: small, replicas: 1, platform: {gcp: {type: e2-medium}}}]",
	})
	h.Want(t, result, "warning $platform.firewallRulesManagement risky-setting; warning $pool.type risky-setting")
	wantFacts(t, result, config.Facts{
		Images:              images,
		MachineTypes:        map[string]config.MachineType{"n2-standard-4": all, "custom-6-16384": all, "e2-medium": {Zones: all.Zones[:1]}},
		Subnets:             map[string]string{"masters": "10.0.0.0/24", "nodes": "10.0.8.0/21"},
		FirewallPermissions: new(true),
	})

	result = f.discover(t, h, cluster{Facts: old})
	h.Want(t, result, "")
	wantFacts(t, result, config.Facts{Images: images, MachineTypes: map[string]config.MachineType{"n2-standard-4": all}})

	f = newFake(t, map[string]fault{"host:test": answer(`{"permissions": ["compute.firewalls.create", "compute.firewalls.delete"]}`)})
	result = f.discover(t, h, cluster{Top: "credentialsMode: Manual", Platform: sharedVPC})
	sdktest.WantText(t, string(result.NewFacts), "firewallPermissions: false")
}

func TestImages(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	offline := func(c cluster) sdktest.Result {
		in := h.Input(t, c)
		in.Offline, in.Stream = true, stream
		return h.Discover(t, in)
	}
	const image = "projects/rhcos-cloud/global/images/rhcos-x86"
	result := offline(cluster{WorkerPool: "architecture: arm64"})
	h.Want(t, result, "warning $platform not-found")
	wantFacts(t, result, config.Facts{
		Images:       sdk.ImageIDs{AMD64: image},
		ImageRecords: sdk.ImageRecords{"amd64": {Image: image, Release: "4.21", OSImageStream: "rhel-9"}},
	})

	f := newFake(t, nil)
	h.Want(t, f.discover(t, h, cluster{Facts: "images: null"}), "warning $platform missing-fact")
	h.Want(t, f.discover(t, h, cluster{Facts: "images: {amd64: projects/p/global/images/made-up}"}),
		"warning $platform missing-fact; error gcp.images.amd64 stale-facts")
}

func TestChecks(t *testing.T) {
	t.Parallel()
	shared := func(platform string) cluster {
		return cluster{Top: "credentialsMode: Manual", Platform: "<<: {" + sharedVPC + "}, firewallRulesManagement: Unmanaged, " + platform}
	}
	image := func(name string) cluster { return cluster{Worker: "osImage: {project: images, name: " + name + "}"} }
	endpoint := func(name string) cluster { return shared("endpoint: {name: " + name + "}") }
	h := newHarness(t)
	for name, c := range map[string]struct {
		cluster cluster
		faults  map[string]fault
		want    string
	}{
		"no such project":     {cluster: cluster{Platform: "projectID: other"}, want: "error $platform.projectID not-found"},
		"no such region":      {cluster: cluster{Platform: "region: asia-east2"}, want: "error $platform.region not-found"},
		"no such type":        {cluster: cluster{Worker: "type: n2-standard-5"}, want: "error $worker.type not-found"},
		"only in an AI zone":  {cluster: cluster{Worker: "type: a3-highgpu-8g"}, want: "error $worker.type not-found"},
		"a zone that is down": {cluster: cluster{Worker: "zones: [asia-east1-d]"}, want: "error $worker.zones[0] not-found"},
		"a zone without it": {
			cluster: cluster{Master: "type: e2-medium, zones: [asia-east1-b]"},
			want:    "error $master.zones[0] does-not-fit; warning $master.type risky-setting",
		},
		"no such disk type": {
			cluster: cluster{Worker: "zones: [asia-east1-a, asia-east1-b], osDisk: {diskType: pd-balanced}"},
			want:    "warning $worker.osDisk.diskType not-found",
		},
		"no such image":        {cluster: image("gone"), want: "warning $worker.osImage not-found"},
		"an arm64 image":       {cluster: image("arm"), want: "warning $worker.osImage does-not-fit"},
		"an image of any kind": {cluster: image("plain")},
		"no such subnet":       {cluster: shared("computeSubnet: gone"), want: "error $platform.computeSubnet not-found"},
		"a subnet far away":    {cluster: shared("computeSubnet: far"), want: "error $platform.computeSubnet does-not-fit"},
		"another network's": {
			cluster: shared("network: pc, computeSubnet: masters"), want: "error $platform.controlPlaneSubnet does-not-fit",
		},
		"an endpoint":            {cluster: endpoint("psc")},
		"no such endpoint":       {cluster: endpoint("gone"), want: "warning $platform.endpoint.name not-found"},
		"an endpoint of another": {cluster: endpoint("foreign"), want: "warning $platform.endpoint.name does-not-fit"},

		"no firewall permissions": {
			faults: map[string]fault{":test": answer("{}")}, want: "warning $platform.firewallRulesManagement risky-setting",
		},
		"which 4.20 does not ask": {cluster: cluster{Release: "4.20"}, faults: map[string]fault{":test": deny()}},

		"zones denied": {faults: map[string]fault{"/zones": deny()}, want: "error $platform.projectID permission-denied"},
		"types denied": {faults: map[string]fault{"/machineTypes": deny()}, want: "error $master.type permission-denied"},
		"subnets denied": {
			cluster: shared("computeSubnet: masters"), faults: map[string]fault{"/subnetworks": deny()},
			want: "error $platform.controlPlaneSubnet permission-denied",
		},
		"the firewall fact denied": {
			cluster: cluster{Top: "credentialsMode: Manual", Platform: sharedVPC}, faults: map[string]fault{":test": deny()},
			want: "error $platform.firewallRulesManagement permission-denied",
		},
		"checks denied": {
			cluster: image("arm"), faults: map[string]fault{"/images/": deny(), "/diskTypes": deny(), ":test": deny()},
			want: `warning $worker.osImage permission-denied; warning $master.osDisk.diskType permission-denied
				warning $platform.firewallRulesManagement permission-denied`,
		},

		"failures that pass": {faults: map[string]fault{
			"/zones":      refuse(2, http.StatusServiceUnavailable, "backendError"),
			"/aggregated": refuse(2, http.StatusForbidden, "rateLimitExceeded"),
			":test":       refuse(2, http.StatusTooManyRequests, "quota"),
		}},
		"throttled for good": {
			faults: map[string]fault{"/zones": refuse(100, http.StatusForbidden, "rateLimitExceeded")},
			want:   "error $platform.projectID cloud-failure",
		},
		"pages without end": {
			faults: map[string]fault{"/zones": answer(`{"nextPageToken": "1"}`)}, want: "error $platform.projectID cloud-failure",
		},
		"a portal's page": {faults: map[string]fault{"/zones": answer("<html>")}, want: "error $platform.projectID cloud-failure"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h.Want(t, newFake(t, c.faults).discover(t, h, c.cluster), c.want)
		})
	}
}

func TestDenialIsNotRetried(t *testing.T) {
	t.Parallel()
	f := newFake(t, map[string]fault{"/zones": deny()})
	sdktest.WantText(t, f.discover(t, newHarness(t), cluster{}).Stderr(), "403: It is forbidden.", "compute.zones.list")
	if n := len(f.seen("/zones")); n != 1 {
		t.Errorf("the call was made %d times", n)
	}
}
