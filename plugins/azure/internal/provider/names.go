package provider

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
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

// availabilitySet holds all machines on Azure Stack Hub. Where Cluster API creates it, it also names it.
func (p *plan) availabilitySet() string {
	if p.Profile.StackClusterAPI {
		return p.InfraID + "_control-plane-as"
	}
	return p.InfraID + "-cluster"
}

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

// stackImage returns the computeResource of that image on Azure Stack Hub, which has no galleries.
func (p *plan) stackImage() string { return p.computeResource("images/" + p.InfraID) }

// storageAccount returns the name of the account that the installer creates.
func (p *plan) storageAccount() string {
	return fmt.Sprintf("%.22ssa", strings.ReplaceAll(p.InfraID, "-", ""))
}

func (p *plan) blobURI(account string) string {
	return "https://" + account + ".blob." + p.Platform.StorageDomain()
}

// networkID returns the ID of an existing network, or "" for a new one.
func (p *plan) networkID() string {
	if p.network.id != "" || !p.Platform.HasVirtualNetwork() {
		return p.network.id
	}
	return config.ResourceID(p.Subscription, p.Platform.NetworkResourceGroupName,
		"Microsoft.Network/virtualNetworks/"+p.Platform.VirtualNetwork)
}

// idParts are the parts of the ID of a resource that is directly in a group.
type idParts struct{ subscription, group, name string }

func parseResourceID(id string) (idParts, bool) {
	// /subscriptions/S/resourceGroups/G/providers/NAMESPACE/TYPE/NAME
	parts := strings.Split(id, "/")
	if len(parts) != 9 || !strings.EqualFold(parts[1], "subscriptions") {
		return idParts{}, false
	}
	return idParts{subscription: parts[2], group: parts[4], name: parts[8]}, true
}

func (p *plan) machineSetName(pool, zone string) string {
	return p.InfraID + "-" + pool + "-" + p.Platform.Region + zone
}
