package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// maxIngressSubnets is the most that an IngressController takes.
const maxIngressSubnets = 10

// validateRoles checks the roles of subnets, as far as that needs no facts.
func (c *Cluster) validateRoles(out *sdk.Diagnostics) {
	if !c.HasRoles {
		return
	}
	at, subnets := c.SubnetsPath, c.Platform.VPC.Subnets
	for i, subnet := range subnets {
		validateSubnetRoles(out, at.Index(i).Child("roles"), subnet)
	}
	if c.Internal() && len(c.SubnetsWithRole(RoleExternalLB)) > 0 {
		out.Error(at, sdk.CodeConflict, "cannot have the role %s with publish: Internal", RoleExternalLB)
	}
	if n := len(c.SubnetsWithRole(RoleIngressLB)); n > maxIngressSubnets {
		out.Error(at, sdk.CodeInvalid, "has %d subnets with the role %s, but at most %d are allowed",
			n, RoleIngressLB, maxIngressSubnets)
	}
	if c.SubnetsInvalid { // an invalid entry may have the roles that seem to be missing
		return
	}
	if i := slices.IndexFunc(subnets, func(s VPCSubnet) bool { return len(s.Roles) == 0 }); i >= 0 {
		out.Error(at, sdk.CodeConflict, "some subnets have roles, but %s has none", subnets[i].ID).
			Hint("give roles to every subnet, or to none")
	}
	required := []Role{RoleClusterNode, RoleBootstrapNode, RoleIngressLB, RoleInternalLB}
	if c.External() {
		required = append(required, RoleExternalLB)
	}
	for _, role := range required {
		if len(c.SubnetsWithRole(role)) == 0 {
			out.Error(at, sdk.CodeMissing, "has no subnet with the role %s", role)
		}
	}
}

func validateSubnetRoles(out *sdk.Diagnostics, at sdk.Path, subnet VPCSubnet) {
	for i := range sdk.Repeats(subnet.Roles) {
		out.Error(at.Index(i).Child("type"), sdk.CodeDuplicate, "the subnet already has the role %s", subnet.Roles[i].Type)
	}
	roles := subnet.roles()
	if slices.Contains(roles, RoleExternalLB) && slices.Contains(roles, RoleInternalLB) {
		out.Error(at, sdk.CodeConflict, "cannot have both %s and %s", RoleExternalLB, RoleInternalLB)
	}
	if slices.Contains(roles, RoleEdgeNode) && len(roles) > 1 {
		out.Error(at, sdk.CodeConflict, "cannot have %s together with another role", RoleEdgeNode)
	}
}
