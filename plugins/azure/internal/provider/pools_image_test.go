package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const trustedLaunch = "settings: {securityType: TrustedLaunch, trustedLaunch: {uefiSettings: {}}}"

func TestImageOfAnotherPublisher(t *testing.T) {
	t.Parallel()
	with := func(c cluster, keys string) cluster {
		c.Defaults = "zones: ['']"
		c.Settings = "pools: [{name: p, replicas: 1, platform: {azure: {osImage: {" + image + ", plan: NoPurchasePlan}}}, " + keys + "}]"
		return c
	}
	azure(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"the cluster owns it, but for RHEL 10": {
			with(cluster{}, ""), sdktest.Since{"4.21": "", "4.22": "warning $pool cannot-work", "5.0": ""}},
		"Git owns it":     {with(cluster{}, "bootImages: git"), sdktest.Since{"4.22": ""}},
		"a security type": {with(cluster{Worker: trustedLaunch}, ""), sdktest.Since{"4.22": ""}},
		"on Stack":        {with(cluster{Platform: stack}, ""), sdktest.Since{"4.22": ""}},
	})
}

func TestAnotherImageIsDriftUnlessTheClusterOwnsIt(t *testing.T) {
	t.Parallel()
	h := azure(t)
	for name, c := range map[string]struct {
		cluster      cluster
		cloud, image string
		drifts       bool
	}{
		"the marketplace's": {cluster{}, "AzurePublicCloud", `version: "9.6"`, false},
		"a security type":   {cluster{Worker: trustedLaunch}, "AzurePublicCloud", "/images/test-abcde", true},
		"on Stack":          {cluster{Platform: stack}, "AzureStackCloud", "/images/test-abcde", true},
	} {
		c.cluster.Release, c.cluster.Options.Only = "4.22", sdktest.Workers
		in := h.Input(t, c.cluster)
		live := "{apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster},\n" +
			"  status: {platformStatus: {type: Azure, azure: {cloudName: " + c.cloud + "}}}}\n---\n" + h.Generate(t, in).Stdout()
		sdktest.WantText(t, live, c.image)
		later := strings.ReplaceAll(live, c.image, strings.NewReplacer("9.6", "9.8", "test", "next").Replace(c.image))
		if drift := h.Drift(t, in, later); (len(drift) > 0) != c.drifts {
			t.Errorf("%s: got the drift %q, want some: %t", name, drift, c.drifts)
		}
	}
}
