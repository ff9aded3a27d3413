package discover_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk/sdktest"
)

const twoDomains = `failureDomains: [
  {name: a, prismElement: {uuid: home}, subnetUUIDs: [home-net]}, {name: b, prismElement: {uuid: far}, subnetUUIDs: [far-net]}]`

func TestFacts(t *testing.T) {
	t.Parallel()
	p := newPrism(t)
	c := cluster{
		Platform: `preloadedOSImageName: gold, failureDomains: [
  {name: a, prismElement: {uuid: home}, subnetUUIDs: [home-net], dataSourceImages: [{referenceName: r, name: tools}]}]`,
		Defaults: "project: {type: name, name: 'a;b==c'}",
		Worker: `failureDomains: [a], project: {type: name, name: Apps}, dataDisks: [
  {diskSize: 1Gi, dataSourceImage: {referenceName: r, name: unused}}, {diskSize: 1Gi, dataSourceImage: {name: data}}]`,
		Facts:    "projects: [{name: Apps, uuid: stale}, {name: Gone, uuid: x}]",
		Settings: "pools: [{name: p, replicas: 1, platform: {nutanix: {project: {type: name, name: Old Apps}}}}]",
	}
	result := p.discover(t, c, "")
	const want = `nutanix:
  images:
  - name: data
    uuid: data-id
  - name: tools
    uuid: tools-id
  projects:
  - name: Apps
    uuid: apps
  - name: a;b==c
    uuid: odd
`
	if diff := cmp.Diff(want, string(result.NewFacts)); diff != "" {
		t.Errorf("the facts (-want +got):\n%s", diff)
	}
	in := p.trusting(t, c)
	in.Facts = string(result.NewFacts)
	p.Want(t, p.Generate(t, in), "")
}

func TestRequests(t *testing.T) {
	t.Parallel()
	p := newPrism(t)
	p.discover(t, cluster{
		Defaults: "project: {type: name, name: Apps}",
		Worker:   "categories: [{key: Cost center, value: 'R/D?'}], gpus: [{type: Name, name: T4}, {type: Name, name: T4}]",
	}, "warning $worker.gpus[0] does-not-fit; warning $worker.gpus[1] does-not-fit")
	want := []string{
		"GET /clusters/home",
		"GET /subnets/home-net",
		`POST /projects/list {"kind":"project","filter":"name==Apps","offset":0,"length":100}`,
		`POST /projects/list {"kind":"project","filter":"name==Apps","offset":2,"length":100}`,
		"GET /categories/Cost%20center/R%2FD%3F",
		`POST /hosts/list {"kind":"host"}`,
	}
	if diff := cmp.Diff(want, p.seen()); diff != "" {
		t.Errorf("the requests (-want +got):\n%s", diff)
	}
}

func TestChecks(t *testing.T) {
	t.Parallel()
	p := newPrism(t)
	gpu := func(domains, gpu string) cluster {
		return cluster{Platform: twoDomains, Worker: "failureDomains: [" + domains + "], gpus: [" + gpu + "]"}
	}
	pool := func(settings string) cluster {
		return cluster{
			Platform: twoDomains, Worker: "failureDomains: [a, b]",
			Settings: "pools: [{name: p, replicas: 1, platform: {nutanix: {" + settings + "}}}]",
		}
	}
	for name, c := range map[string]sdktest.Case{
		"an element": {
			cluster{Platform: "prismElements: [{uuid: gone, " + p.endpoint() + "}]"}, "error $platform.prismElements[0].uuid not-found",
		},
		"subnets": {
			cluster{Platform: "subnetUUIDs: [overlay, gone, far-net]"},
			"error $platform.subnetUUIDs[1] not-found; warning $platform.subnetUUIDs[2] does-not-fit",
		},
		"a domain": {
			cluster{
				Platform: "failureDomains: [{name: a, prismElement: {uuid: x}, subnetUUIDs: [x], dataSourceImages: [{referenceName: r, uuid: x}]}]",
				Master:   "failureDomains: [a]",
			},
			`error $platform.failureDomains[0].prismElement.uuid not-found; error $platform.failureDomains[0].subnetUUIDs[0] not-found
			error $platform.failureDomains[0].dataSourceImages[0].uuid not-found`,
		},
		"projects by UUID": {
			cluster{Master: "project: {type: uuid, uuid: apps}", Worker: "project: {type: uuid, uuid: x}"}, "error $worker.project.uuid not-found",
		},
		"projects by name": {
			cluster{Master: "project: {type: name, name: APPS}", Worker: "project: {type: name, name: Twin}"},
			"error $master.project.name not-found; error $worker.project.name conflict",
		},
		"a boot image": {cluster{Platform: "preloadedOSImageName: gol"}, "error $platform.preloadedOSImageName not-found"},
		"a disk's image": {
			cluster{Worker: "dataDisks: [{diskSize: 1Gi, dataSourceImage: {uuid: x, name: tools}}]"},
			"error $worker.dataDisks[0].dataSourceImage.uuid not-found",
		},
		"a category":           {cluster{Defaults: "categories: [{key: Cost center, value: x}]"}, "error $defaults.categories[0] not-found"},
		"a free GPU":           {gpu("b", "{type: DeviceID, deviceID: 9913}"), ""},
		"a GPU in use":         {gpu("a, b", "{type: DeviceID, deviceID: 7864}"), "warning $worker.gpus[0] does-not-fit"},
		"a GPU in one element": {gpu("a, b", "{type: Name, name: L40}"), "error $worker.gpus[0] not-found"},

		"a pool's GPU in one element": {pool("gpus: [{type: Name, name: L40}]"), "warning $pool.gpus[0] not-found"},
		"a pool's unknown GPU":        {pool("gpus: [{type: Name, name: H100}]"), "error $pool.gpus[0] not-found; error $pool.gpus[0] not-found"},
		"a pool's mistake":            {pool("gpus: [{type: DeviceID}]"), "error $pool.gpus[0].deviceID missing-field"},
		"a pool's other settings": {
			pool("image: {type: name, name: x}, project: {type: uuid, uuid: x}, categories: [{key: a, value: b}], " +
				"dataDisks: [{diskSize: 1Gi, dataSourceImage: {name: x}}]"),
			`error $pool.image.name not-found; error $pool.project.uuid not-found
			error $pool.categories[0] not-found; error $pool.dataDisks[0].dataSourceImage.name not-found`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p.discover(t, c.Cluster, c.Want)
		})
	}
}
