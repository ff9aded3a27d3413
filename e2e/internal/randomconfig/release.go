package randomconfig

import (
	"fmt"
	"math/rand/v2"
)

// A Release is the NN of OpenShift 4.NN.
type Release int

// Releases are those that capigen knows.
var Releases = []Release{17, 18, 19, 20, 21, 22}

func (r Release) String() string { return fmt.Sprintf("4.%d", int(r)) }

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
		if c.Config["featureSet"] == "TechPreviewNoUpgrade" {
			maybe(r, c.Config, "osImageStream", pick(r, "rhel-9", "rhel-10"))
		}
	}
	return c
}
