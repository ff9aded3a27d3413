package randomconfig

import (
	"fmt"
	"math/rand/v2"
)

// A Release is the NN of OpenShift 4.NN, or [Five].
type Release int

// Five is 5.0, which follows 4.23.
const Five Release = 24

// Releases are those that capigen knows.
var Releases = []Release{17, 18, 19, 20, 21, 22, 23, Five}

func (r Release) String() string {
	if r == Five {
		return "5.0"
	}
	return fmt.Sprintf("4.%d", int(r))
}

// A Generator returns a cluster of one cloud that the release accepts.
type Generator func(*rand.Rand, Release) Cluster

// New returns a cluster of the generator's, with some of the common fields that later releases added.
func (g Generator) New(r *rand.Rand, release Release) Cluster {
	c := g(r, release)
	if networking, ok := c.Config["networking"].(Object); ok && release >= 18 {
		maybe(r, networking, "ovnKubernetesConfig", Object{"ipv4": Object{"internalJoinSubnet": "100.99.0.0/16"}})
	}
	if c.Config["capabilities"] == nil && release >= 18 {
		maybe(r, c.Config, "capabilities", Object{"baselineCapabilitySet": "v4.18"})
	}
	if release >= 21 {
		maybe(r, c.Config, "imageDigestSources", []Object{{
			"source": "registry.example.com/release", "mirrors": []string{"mirror.example.com/release"},
			"sourcePolicy": pick(r, "NeverContactSource", "AllowContactingSource"),
		}})
	}
	if release >= 22 {
		maybe(r, c.Config["controlPlane"].(Object), "management", "MachineAPI")
		if c.Config["featureSet"] == nil {
			maybe(r, c.Config, "featureSet", "TechPreviewNoUpgrade")
		}
		if c.Config["featureSet"] == "TechPreviewNoUpgrade" || c.Config["featureSet"] == nil && release >= 23 {
			maybe(r, c.Config, "osImageStream", pick(r, "rhel-9", "rhel-10"))
		}
	}
	if release >= 23 && c.Config["featureSet"] == "TechPreviewNoUpgrade" {
		addPreviewsOfFive(r, c)
	}
	return c
}

func addPreviewsOfFive(r *rand.Rand, c Cluster) {
	key := pick(r,
		Object{"algorithm": "RSA", "rsa": Object{"keySize": 1024 * (2 + r.IntN(7))}},
		Object{"algorithm": "ECDSA", "ecdsa": Object{"curve": pick(r, "P256", "P384", "P521")}})
	maybe(r, c.Config, "pki", Object{"signerCertificates": Object{"key": key}})
	if c.Config["capabilities"] == nil {
		maybe(r, c.Config, "capabilities", Object{
			"baselineCapabilitySet": "v4.18", "additionalEnabledCapabilities": []string{"ClusterAPI", "CompatibilityRequirements"},
		})
	}
	management := "MachineAPI"
	for _, pool := range c.Config["compute"].([]Object) {
		if c.platform() == "aws" {
			management = pick(r, "MachineAPI", "ClusterAPI")
		}
		maybe(r, pool, "management", management)
	}
}

// UseMachineAPI gives the compute pools sets that other pools can start from.
func (c Cluster) UseMachineAPI() {
	if c.Release >= 23 {
		for _, pool := range c.Config["compute"].([]Object) {
			pool["management"] = "MachineAPI"
		}
	}
}
