package provider

import (
	"cmp"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// The names of the cloud resources that both API families refer to.

func (p *plan) internalLoadBalancer() string { return p.InfraID + "-internal" }

// publicLoadBalancer returns "" if the user's own routes carry the outbound traffic.
func (p *plan) publicLoadBalancer() string {
	if p.Platform.OutboundType == config.OutboundUserDefined {
		return ""
	}
	return p.InfraID
}

func (p *plan) machineIdentity() string { return p.InfraID + "-identity" }

// computeResource returns a resource ID in the cluster's group, without the subscription.
func (p *plan) computeResource(path string) string {
	return "/resourceGroups/" + p.ResourceGroup() + "/providers/Microsoft.Compute/" + path
}

// galleryImage returns the computeResource of the image that the installer uploads.
func (p *plan) galleryImage(gen2 bool) string {
	id := p.computeResource("galleries/gallery_" + strings.ReplaceAll(p.InfraID, "-", "_") + "/images/" + p.InfraID)
	if gen2 {
		id += "-gen2"
	}
	return id
}

func (p *plan) subnetOf(pool string) string {
	existing := p.Platform.ComputeSubnet
	if pool == sdk.PoolMaster {
		existing = p.Platform.ControlPlaneSubnet
	}
	return cmp.Or(existing, p.InfraID+"-"+pool+"-subnet")
}

func (p *plan) machineSetName(pool, zone string) string {
	return p.InfraID + "-" + pool + "-" + p.Platform.Region + zone
}
