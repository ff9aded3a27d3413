package config

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

// Facts is the vsphere section of facts.yaml. None of it is needed.
type Facts struct {
	Networks []NetworkFact `json:"networks,omitempty" doc:"Where each port group is in the inventory. One that is not listed is taken to be at <computeCluster>/<name>."`
}

// A NetworkFact says where a port group is.
type NetworkFact struct {
	NetworkKey
	Path string `json:"path" required:"true" doc:"The port group's inventory path, from the root."`
}

// A NetworkKey is a port group as a failure domain names it.
type NetworkKey struct {
	Server         string `json:"server" required:"true" doc:"The vCenter, as the failure domain names it."`
	ComputeCluster string `json:"computeCluster" required:"true" doc:"Full, clean path of the failure domain's cluster."`
	Name           string `json:"name" required:"true" doc:"The port group's name, as written in the failure domain."`
}

// ValidateFacts is apart from [Resolve] because Discover replaces the facts.
func (c *Cluster) ValidateFacts(out *sdk.Diagnostics) {
	at, networks := c.FactsPath.Child("networks"), c.Facts.Networks
	for i, n := range networks {
		if !strings.HasPrefix(n.Path, "/") || len(n.Path) > maxLength {
			out.Error(at.Index(i).Child("path"), sdk.CodeInvalid, `must start with "/", and have at most %d bytes`, maxLength)
		}
	}
	for i, first := range sdk.RepeatsFunc(networks, func(n NetworkFact) NetworkKey { return n.NetworkKey }) {
		if n := networks[i]; n.Server != "" && n.ComputeCluster != "" && n.Name != "" {
			out.Error(at.Index(i), sdk.CodeDuplicate, "has the same server, computeCluster and name as networks[%d]", first)
		}
	}
}
