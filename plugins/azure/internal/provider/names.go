package provider

import (
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
)

// The names of the cloud resources that both API families refer to.

func internalLoadBalancer(c *config.Cluster) string { return c.InfraID + "-internal" }

// publicLoadBalancer returns "" if the user's own routes carry the outbound traffic.
func publicLoadBalancer(c *config.Cluster) string {
	if c.Platform.OutboundType == config.OutboundUserDefined {
		return ""
	}
	return c.InfraID
}

func machineIdentity(c *config.Cluster) string { return c.InfraID + "-identity" }

// computeResource returns a resource ID in the cluster's group, less the subscription.
func computeResource(c *config.Cluster, path string) string {
	return "/resourceGroups/" + c.ResourceGroup() + "/providers/Microsoft.Compute/" + path
}

// galleryImage returns the [computeResource] of the image that the installer uploads.
func galleryImage(c *config.Cluster, gen2 bool) string {
	id := computeResource(c, "galleries/gallery_"+strings.ReplaceAll(c.InfraID, "-", "_")+"/images/"+c.InfraID)
	if gen2 {
		id += "-gen2"
	}
	return id
}
