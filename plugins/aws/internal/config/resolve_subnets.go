package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// A NamedSubnet is an existing subnet as the config names it.
type NamedSubnet struct {
	ID    string
	Roles []Role
	// Path is where the ID is written, and Entry is the list item that holds it.
	Path, Entry sdk.Path
}

// resolveSubnets folds subnets and vpc.subnets into one list.
func (c *Cluster) resolveSubnets(out *sdk.Diagnostics) {
	legacy, current := c.PlatformPath.Child("subnets"), c.PlatformPath.Child("vpc", "subnets")
	hasLegacy, hasCurrent := len(c.Platform.Subnets) > 0, len(c.Platform.VPC.Subnets) > 0
	c.SubnetsInvalid = c.Invalid(legacy, current)
	c.SubnetsPath = legacy
	if hasCurrent || c.Profile.VPCSubnets && !hasLegacy {
		c.SubnetsPath = current
	}
	if hasLegacy && hasCurrent {
		c.SubnetsInvalid = true
		out.Error(current, sdk.CodeConflict, "cannot be set together with %s", legacy).Hint("keep one of the two lists")
	} else if hasLegacy && c.Profile.VPCSubnets {
		out.Deprecated(legacy, "vpc.subnets")
	}

	seen := map[string]sdk.Path{}
	add := func(subnet NamedSubnet) {
		switch first, repeated := seen[subnet.ID]; {
		case subnet.ID == "":
			c.SubnetsInvalid = true
			out.Error(subnet.Path, sdk.CodeMissing, "is empty")
		case !repeated:
			seen[subnet.ID] = subnet.Entry
			c.Subnets = append(c.Subnets, subnet)
		case c.Profile.VPCSubnets:
			out.Error(subnet.Path, sdk.CodeDuplicate, "%s is already listed, at %s", subnet.ID, first)
		}
	}
	for i, id := range c.Platform.Subnets {
		add(NamedSubnet{ID: id, Path: legacy.Index(i), Entry: legacy.Index(i)})
	}
	for i, subnet := range c.Platform.VPC.Subnets {
		c.HasRoles = c.HasRoles || len(subnet.Roles) > 0
		add(NamedSubnet{ID: subnet.ID, Roles: subnet.roles(), Path: current.Index(i).Child("id"), Entry: current.Index(i)})
	}
}

// roles returns the subnet's valid roles, each once.
func (s VPCSubnet) roles() []Role {
	var roles []Role
	for _, role := range s.Roles {
		if role.Type != "" && !slices.Contains(roles, role.Type) {
			roles = append(roles, role.Type)
		}
	}
	return roles
}

// SubnetsWithRole returns the IDs of the subnets that have the role, in the user's order.
func (c *Cluster) SubnetsWithRole(role Role) []string {
	var ids []string
	for _, subnet := range c.Platform.VPC.Subnets {
		if slices.Contains(subnet.Roles, SubnetRole{role}) {
			ids = append(ids, subnet.ID)
		}
	}
	return ids
}

// ManagedVPC reports whether the cluster gets a VPC of its own.
func (c *Cluster) ManagedVPC() bool { return len(c.Subnets) == 0 && !c.SubnetsInvalid }
