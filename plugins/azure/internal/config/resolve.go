// Package config is what users write for Azure, what it means, and the checks that
// need no facts. Generate and Discover both start from it.
package config

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/sdk"
)

type (
	// Request is one Azure cluster, as written.
	Request = sdk.Request[Platform, Machine, Facts]
	// Pool is a group of identical Azure machines.
	Pool = sdk.Pool[Machine]
)

// A Cluster is a request whose pools have every default set.
type Cluster struct {
	*Request
	Profile Profile

	// Subnets are the existing subnets that the config names, in any of its forms.
	Subnets []NamedSubnet
	// Subscription is the cluster's. It is empty until the credentials are loaded.
	Subscription string
}

// A NamedSubnet is a subnet and the field that names it.
type NamedSubnet struct {
	Subnet
	Path sdk.Path
}

// Resolve merges each pool over the built-in defaults, and validates the result.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, Profile: profiles.At(req.Release)}
	c.resolveSubnets(out)
	req.ControlPlane = c.resolvePool(req.ControlPlane)
	for i, pool := range req.Compute {
		req.Compute[i] = c.resolvePool(pool)
	}
	c.validate(out)
	return c
}

func (c *Cluster) resolveSubnets(out *sdk.Diagnostics) {
	for i, subnet := range c.Platform.Subnets {
		c.Subnets = append(c.Subnets, NamedSubnet{subnet, c.PlatformPath.Child("subnets").Index(i)})
	}
	for _, subnet := range c.subnetFields() {
		if subnet.Name == "" {
			continue
		}
		c.Subnets = append(c.Subnets, subnet)
		if c.Profile.SubnetList {
			out.Deprecated(subnet.Path, "subnets").Hint("its entry is {name: %q, role: %s}", subnet.Name, subnet.Role)
		}
	}
}

// subnetFields returns the two fields that each name the subnet of a role.
func (c *Cluster) subnetFields() []NamedSubnet {
	return []NamedSubnet{
		{Subnet{c.Platform.ControlPlaneSubnet, RoleControlPlane}, c.PlatformPath.Child("controlPlaneSubnet")},
		{Subnet{c.Platform.ComputeSubnet, RoleNode}, c.PlatformPath.Child("computeSubnet")},
	}
}

// SubnetsOf returns the named subnets that have the role.
func (c *Cluster) SubnetsOf(role string) []NamedSubnet {
	return slices.DeleteFunc(slices.Clone(c.Subnets), func(s NamedSubnet) bool { return s.Role != role })
}

func (c *Cluster) resolvePool(pool Pool) Pool {
	if own := pool.Own; own.Value != nil && !own.Value.EncryptsAtHost() {
		// A pool's false counts as unset, so that it cannot undo the defaults' true.
		own.Value = new(*own.Value)
		own.Value.EncryptionAtHost = nil
		pool = pool.Merge(c.Defaults, own)
	}
	size, diskGB := c.builtIn(pool.PoolSpec)
	pool.Platform.Type = cmp.Or(pool.Platform.Type, size)
	pool.Platform.OSDisk.DiskSizeGB = cmp.Or(pool.Platform.OSDisk.DiskSizeGB, diskGB)
	return pool
}

func (c *Cluster) builtIn(pool sdk.PoolSpec) (size string, diskGB int32) {
	switch onStack, master, arm := c.Platform.OnStack(), pool.IsControlPlane(), pool.Architecture == sdk.ARM64; {
	case onStack && master:
		return "Standard_DS4_v2", 128
	case onStack:
		return "Standard_DS3_v2", 128
	case arm && master:
		return "Standard_D8ps_v5", 1024
	case arm:
		return "Standard_D4ps_v5", 128
	case master:
		return c.Profile.ControlPlaneSize, 1024
	default:
		return c.Profile.ComputeSize, 128
	}
}

// ResourceGroup returns the group that holds the cluster's resources.
func (c *Cluster) ResourceGroup() string {
	return cmp.Or(c.Platform.ResourceGroupName, c.InfraID+"-rg")
}

// ResourceID returns the ID of a resource, given the part that follows "providers/".
func ResourceID(subscription, group, resource string) string {
	return "/subscriptions/" + subscription + "/resourceGroups/" + group + "/providers/" + resource
}

// KeySetID returns the resource ID of a disk encryption set.
func (c *Cluster) KeySetID(set *DiskEncryptionSet) string {
	return DiskEncryptionSet{cmp.Or(set.SubscriptionID, c.Subscription), set.ResourceGroup, set.Name}.ID()
}

// BootsRHCOSImage reports whether the pool's image depends on the fact rhcosImages.
func (c *Cluster) BootsRHCOSImage(pool Pool) bool {
	return c.Profile.MarketplaceBoot && !c.Platform.OnStack() && !pool.Platform.OSImage.IsSet() && pool.Platform.SecurityType() == ""
}

// Publishing returns who can reach the API and the router.
func (c *Cluster) Publishing() sdk.PublishingStrategy {
	if strategy := c.Config.OperatorPublishingStrategy; strategy != nil && c.Config.Publish == sdk.PublishMixed {
		return *strategy
	}
	return sdk.PublishingStrategy{APIServer: c.Config.Publish, Ingress: c.Config.Publish}
}

// CloudKnown reports whether cloudName is what the user meant, and not the default
// in place of an invalid value.
func (c *Cluster) CloudKnown() bool { return !c.Invalid(c.PlatformPath.Child("cloudName")) }
