package discover_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestDualStackNetwork(t *testing.T) {
	t.Parallel()
	c := cluster{
		Release: "5.0", Platform: listed + ", ipFamily: DualStackIPv6Primary", Defaults: "type: Unused", Facts: oldImages,
		Top: `featureSet: TechPreviewNoUpgrade
networking:
  machineNetwork: [{cidr: "fd00::/56"}, {cidr: 10.0.0.0/16}]
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}, {cidr: 10.128.0.0/14, hostPrefix: 23}]
  serviceNetwork: [172.30.0.0/16, "fd02::/112"]`,
	}
	result := check(t, azure(t, routes{networkPath: network(`"addressPrefixes": ["fd00:0:0:1::/64", "10.0.1.0/24"]`)}), c)
	sdktest.WantText(t, string(result.NewFacts), "internalLoadBalancerIP: 10.0.1.4\n", "- fd00:0:0:1::/64\n      - 10.0.1.0/24\n")

	check(t, azure(t, nil), c, "error $platform.subnets[0] does-not-fit")
}
