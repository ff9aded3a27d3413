package discover_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/sdk/sdktest"
)

func discoverAt(t *testing.T, release string, in sdktest.Input) sdktest.Result {
	t.Helper()
	in.Release = sdktest.Release(t, release)
	return discover(t, in)
}

func TestEveryNetwork(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	result := discoverAt(t, "4.20", v.input(domain("a", "networks: [VM Network, DC0_DVPG0, DC0_DVPG0, /DC0/network/DC0_DVPG0]")))
	wantFindings(t, result)
	facts := string(result.NewFacts)
	sdktest.WantText(t, facts, foundNetwork, "path: /DC0/host/DC0_C0/VM Network")
	if n := strings.Count(facts, "path:"); n != 2 {
		t.Errorf("got %d facts, want 2:\n%s", n, facts)
	}

	result = discoverAt(t, "4.20", v.input(domain("a", "networks: [none, DC0_DVPG0, /DC1/network/DC1_DVPG0]")))
	wantFindings(t, result, "error "+topology+"networks[0] not-found", "error "+topology+"networks[2] does-not-fit",
		"warning "+topology+"networks[2] risky-setting")
	sdktest.WantText(t, result.Stderr(), "not connected")
}

func TestHostGroup(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.addGroup(t, &types.ClusterHostGroup{ClusterGroupInfo: types.ClusterGroupInfo{Name: "rack"}})
	v.addGroup(t, &types.ClusterVmGroup{ClusterGroupInfo: types.ClusterGroupInfo{Name: "vms"}})
	wantFindings(t, discoverAt(t, "4.22", v.input(hostGroup("a", "rack"))))

	result := discoverAt(t, "4.22", v.input(hostGroup("a", "vms")))
	wantFindings(t, result, "error "+topology+"hostGroup not-found")
	sdktest.WantText(t, result.Stderr(), "its host groups are:", " rack\n")

	stray := discoverAt(t, "4.22", v.input(domain("a", "hostGroup: none")))
	wantFindings(t, stray, "warning "+topology+"hostGroup not-as-written")
}

func missingTag(domain int, field string) string {
	return fmt.Sprintf("warning %sfailureDomains[%d].%s cannot-work", platform, domain, field)
}

func TestTagsOfAncestors(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.addTag(t, "openshift-region", "east", "/DC0")
	v.addTag(t, "openshift-region", "west", "/DC0/host/DC0_C0")
	v.addTag(t, "openshift-zone", "zone-a", "/DC0/host/DC0_C0")
	v.addTag(t, "openshift-zone", "zone-b", "/DC0")
	in := v.input(domain("a", ""), strings.Replace(domain("b", ""), "east", "west", 1))
	wantFindings(t, discoverAt(t, "4.18", in))
	wantFindings(t, discoverAt(t, "4.19", in), missingTag(1, "region"), missingTag(1, "zone"))
}

func TestTagsOfHostGroups(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.addGroup(t, &types.ClusterHostGroup{ClusterGroupInfo: types.ClusterGroupInfo{Name: "rack"}})
	v.addTag(t, "openshift-region", "east", "/DC0/host/DC0_C0")
	v.addTag(t, "openshift-region", "west", "/DC0")
	v.addTag(t, "openshift-zone", "zone-a", "/DC0/host/DC0_C0/DC0_C0_H0")
	v.addTag(t, "openshift-zone", "zone-b", "/DC0/host/DC0_C0")
	in := v.input(hostGroup("a", "rack"), strings.Replace(hostGroup("b", "rack"), "east", "west", 1))
	wantFindings(t, discoverAt(t, "4.22", in), missingTag(1, "region"), missingTag(1, "zone"))
}
