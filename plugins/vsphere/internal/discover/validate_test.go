package discover_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vmware/govmomi/simulator"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestFacts(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.addPortGroup(t, "100%25")
	in := v.input(
		domain("a", "networks: [VM Network], resourcePool: /DC0/host/DC0_C0/Resources/DC0_C0_RP1, folder: /DC0/vm/, template: DC0_C0_RP1_VM0"),
		domain("b", "computeCluster: /DC0/host/DC0_C0/"),
		domain("c", ""),
		domain("d", "networks: [100%]"),
		domain("e", "networks: [/DC0/network/DC0_DVPG0]"),
	)
	v.addTag(t, "openshift-region", "east", "/DC0")
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		v.addTag(t, "openshift-zone", "zone-"+name, "/DC0/host/DC0_C0")
	}
	in.Facts = "vsphere: {networks: [{server: gone, computeCluster: /c, name: stale, path: not-a-path}]}"

	result := discover(t, in)
	wantFindings(t, result)
	const want = `vsphere:
  networks:
  - computeCluster: /DC0/host/DC0_C0
    name: "100%"
    path: /DC0/network/100%25
    server: 127.0.0.1
  - computeCluster: /DC0/host/DC0_C0
    name: DC0_DVPG0
    path: /DC0/host/DC0_C0/DC0_DVPG0
    server: 127.0.0.1
  - computeCluster: /DC0/host/DC0_C0
    name: VM Network
    path: /DC0/host/DC0_C0/VM Network
    server: 127.0.0.1
`
	if got := string(result.NewFacts); got != want {
		t.Errorf("got the facts\n%s\nwant\n%s", got, want)
	}
	if soap, rest := v.count("Logout"), v.count("DELETE /rest/com/vmware/cis/session"); soap != 1 || rest != 1 {
		t.Errorf("logged out of SOAP %d times and of REST %d times, want once each", soap, rest)
	}
}

func TestLookups(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.addPortGroup(t, "NSX-twin")
	v.addPortGroup(t, "NSX-twin")
	team := must(must(v.finder().Folder(t.Context(), "/DC0/vm"))(t).CreateFolder(t.Context(), "team"))(t)
	must(team.CreateFolder(t.Context(), "lab"))(t)
	tag := v.addTag(t, "cost", "lab", "/DC0")
	const unknownTag = "urn:vmomi:InventoryServiceTag:00000000-0000-4000-8000-000000000000:GLOBAL"

	for _, test := range []struct{ keys, finding, text string }{
		{"computeCluster: /DC0/host/prod/DC0_C0", "computeCluster not-found", " /DC0/host/DC0_C0\n"},
		{"computeCluster: /DC0/host/DC0_H0", "computeCluster does-not-fit", "stand-alone host"},
		{"datastore: /DC0/datastore/pod/LocalDS_0", "datastore not-found", " /DC0/datastore/LocalDS_0\n"},
		{"folder: /DC0/vm/lab", "folder not-found", " /DC0/vm/team/lab\n"},
		{"resourcePool: /DC0/host/DC0_C0/Resources/none", "resourcePool not-found", "no resource pool"},
		{"template: none", "template not-found", "no template"},
		{"template: 'DC0_C0_RP1_VM*'", "template does-not-fit", "more than one template"},
		{"networks: [none]", "networks[0] not-found", " DC0_DVPG0\n"},
		{"networks: [/DC0/network/none]", "networks[0] not-found", " DC0_DVPG0\n"},
		{"networks: [NSX-twin]", "networks[0] does-not-fit", " /DC0/network/NSX-twin\n"},
		{fmt.Sprintf("tagIDs: [%q, %q]", tag, unknownTag), "tagIDs[1] not-found", "no tag with this ID"},
	} {
		t.Run(test.keys, func(t *testing.T) {
			t.Parallel()
			result := discover(t, v.input(domain("a", test.keys)))
			wantFindings(t, result, "error "+topology+test.finding)
			sdktest.WantText(t, result.Stderr(), test.text)
			if result.NewFacts != nil {
				t.Errorf("there are facts despite the error:\n%s", result.NewFacts)
			}
		})
	}

	t.Run("a missing datacenter hides the rest", func(t *testing.T) {
		t.Parallel()
		in := v.input()
		in.Config = strings.ReplaceAll(in.Config, "DC0", "DC9")
		wantFindings(t, discover(t, in), "error "+topology+"datacenter not-found")
	})
	t.Run("a missing cluster hides no other mistake", func(t *testing.T) {
		t.Parallel()
		result := discover(t, v.input(domain("a", "computeCluster: /DC0/host/x, resourcePool: /DC0/host/x/Resources, template: x")))
		wantFindings(t, result, "error "+topology+"computeCluster not-found", "error "+topology+"resourcePool not-found",
			"error "+topology+"template not-found")
	})
}

func TestRegionAndZoneTags(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	wantFindings(t, discover(t, v.input()))
	if n := v.count("POST /rest"); n > 0 {
		t.Errorf("made %d REST calls for one domain with no tags", n)
	}

	in := v.input(domain("a", ""), domain("b", ""))
	v.addTag(t, "openshift-zone", "zone-a", "/DC0/host/DC0_C0")
	v.addTag(t, "openshift-zone", "zone-b", "/DC1")
	v.addTag(t, "other", "zone-b", "/DC0")
	result := discover(t, in)
	wantFindings(t, result, missingTag(0, "region"), missingTag(1, "region"), missingTag(1, "zone"))
	sdktest.WantText(t, result.Stderr(), "no tag category openshift-region")
}

func TestPrivileges(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	manager := v.model.Map().Get(*v.admin.ServiceContent.AuthorizationManager).(*simulator.AuthorizationManager)
	manager.RoleList = slices.Clone(manager.RoleList)
	for i := range manager.RoleList {
		manager.RoleList[i].Privilege = []string{"System.Read"}
	}
	lacks := func(fields ...string) (findings []string) {
		for _, field := range append(fields, "datastore", "networks[0]", "resourcePool") {
			findings = append(findings, "warning "+topology+field+" permission-denied")
		}
		return findings
	}

	result := discover(t, v.input())
	wantFindings(t, result, lacks("datacenter")...)
	for _, privilege := range []string{"Network.Assign", "Datastore.AllocateSpace", "Resource.AssignVMToPool",
		"VirtualMachine.Provisioning.Clone"} {
		sdktest.WantText(t, result.Stderr(), privilege)
	}
	wantFindings(t, discover(t, v.input(domain("a", "folder: /DC0/vm/"))), lacks("folder")...)
}

func TestPoolTemplates(t *testing.T) {
	t.Parallel()
	in := newVCenter(t).input()
	in.Settings = `pools:
- {name: found, replicas: 1, platform: {vsphere: {template: DC0_H0_VM0}}}
- {name: large, replicas: 1, platform: {vsphere: {cpus: 16}}}
- {name: lost, replicas: 1, platform: {vsphere: {template: none}}}`
	wantFindings(t, discover(t, in), "error pools[2].platform.vsphere.template not-found")
}
