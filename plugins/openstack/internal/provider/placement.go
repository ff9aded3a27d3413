package provider

import (
	"cmp"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// cloudName is the cloud's name inside the cluster, whatever the user calls it.
const cloudName = "openstack"

// A plan is where every machine goes. Both API families are built from it.
type plan struct {
	*config.Cluster

	image string
	// networkID is the existing network's, from the config or the facts, or "".
	networkID string
	// masterDomains are all of the control plane's, even those with no machine.
	masterDomains []config.Domain
	// masters has the domain of each control-plane machine, and sets that of each MachineSet.
	masters, sets []config.Domain
}

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &plan{
		Cluster:       c,
		image:         cmp.Or(c.GlanceImage(), c.InfraID+"-rhcos"),
		networkID:     networkID(c, out),
		masterDomains: c.Master.Domains(),
		sets:          c.Worker.Domains(),
	}
	for i := range int(c.Master.Replicas) {
		p.masters = append(p.masters, p.masterDomains[i%len(p.masterDomains)])
	}
	p.checkSize(out)
	return p
}

// named returns the name of one of the cluster's resources in OpenStack, such as a
// role's security group.
func (p *plan) named(suffix string) string { return p.InfraID + "-" + suffix }

// clusterIDKey marks the cluster's resources, in their tags and metadata.
const clusterIDKey = "openshiftClusterID"

func (p *plan) tag() string { return clusterIDKey + "=" + p.InfraID }
