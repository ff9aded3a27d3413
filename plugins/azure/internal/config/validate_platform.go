package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validatePlatform(out *sdk.Diagnostics) {
	p, at := &c.Platform, c.PlatformPath
	if !IsRegion(p.Region) {
		d := out.Error(at.Child("region"), sdk.CodeInvalid, `must be a location's name, in lowercase letters, digits and "-"`)
		if name := strings.ToLower(strings.Join(strings.Fields(p.Region), "")); IsRegion(name) {
			d.Hint("did you mean %q?", name)
		}
	}
	if p.BaseDomainResourceGroupName == "" && c.Config.Publish != sdk.PublishInternal && !c.Invalid(sdk.Field("publish")) {
		out.Error(at.Child("baseDomainResourceGroupName"), sdk.CodeMissing, "is required unless publish is Internal").
			Hint("name the resource group that holds the public DNS zone of baseDomain")
	}
	ValidateLength(out, at.Child("resourceGroupName"), p.ResourceGroupName)
	c.validateVirtualNetwork(out)
	c.validateOutboundType(out)
	c.validateTags(out)
	c.validateCustomerManagedKey(out)
	c.validateStack(out)
}

func (c *Cluster) validateVirtualNetwork(out *sdk.Diagnostics) {
	p := &c.Platform
	hasSubnet := p.ControlPlaneSubnet != "" || p.ComputeSubnet != ""
	for _, field := range []struct {
		key, value string
		required   bool
	}{
		{"virtualNetwork", p.VirtualNetwork, hasSubnet},
		{"networkResourceGroupName", p.NetworkResourceGroupName, hasSubnet || p.HasVirtualNetwork()},
		{"controlPlaneSubnet", p.ControlPlaneSubnet, p.HasVirtualNetwork()},
		{"computeSubnet", p.ComputeSubnet, p.HasVirtualNetwork()},
	} {
		at := c.PlatformPath.Child(field.key)
		ValidateLength(out, at, field.value)
		if field.required && field.value == "" {
			out.Error(at, sdk.CodeMissing, "is required to install into an existing network").
				Hint("set all of virtualNetwork, networkResourceGroupName, controlPlaneSubnet and computeSubnet, or none")
		}
	}

	// The installer would put the new network in this group for one API, and in the cluster's for the other.
	if group := p.NetworkResourceGroupName; group != "" && group != c.ResourceGroup() && c.createsNetwork() &&
		!c.Invalid(c.PlatformPath.Child("resourceGroupName")) {
		out.Error(c.PlatformPath.Child("networkResourceGroupName"), sdk.CodeConflict, "cannot be set without virtualNetwork").
			Hint("a new network goes in the cluster's own resource group")
	}
}

// createsNetwork reports whether the user named no virtual network.
func (c *Cluster) createsNetwork() bool {
	return !c.Platform.HasVirtualNetwork() && !c.Invalid(c.PlatformPath.Child("virtualNetwork"))
}

func (c *Cluster) validateOutboundType(out *sdk.Diagnostics) {
	at, outbound := c.PlatformPath.Child("outboundType"), c.Platform.OutboundType
	switch {
	case c.Platform.OnStack() && outbound != OutboundLoadBalancer:
		out.Error(at, sdk.CodeUnsupported, "%s is not supported on %s", outbound, CloudStack)
	case outbound == OutboundUserDefined && c.createsNetwork():
		out.Error(at, sdk.CodeConflict, "%s needs an existing network, with your routes in it", outbound).
			Hint("set virtualNetwork, networkResourceGroupName, controlPlaneSubnet and computeSubnet")
	case outbound == OutboundNATGateway:
		if c.Platform.HasVirtualNetwork() {
			out.Error(at, sdk.CodeConflict, "%s cannot be used with an existing network", outbound).
				Hint("attach your own gateway to the subnets, and use %s", OutboundUserDefined)
		}
		if c.Config.FeatureSet != sdk.FeatureSetTechPreview && !c.Invalid(sdk.Field("featureSet")) {
			out.Error(at, sdk.CodeConflict, "%s needs featureSet: %s", outbound, sdk.FeatureSetTechPreview)
		}
	}
}

func (c *Cluster) validateTags(out *sdk.Diagnostics) {
	const maxTags = 10
	at, tags := c.PlatformPath.Child("userTags"), c.Platform.UserTags
	if len(tags) > 0 && c.Platform.CloudName != CloudPublic {
		out.Error(at, sdk.CodeUnsupported, "is supported only in %s", CloudPublic)
	}
	if len(tags) > maxTags {
		out.Error(at, sdk.CodeInvalid, "has %d tags, but at most %d are allowed", len(tags), maxTags)
	}
	keys := slices.Sorted(maps.Keys(tags))
	for i, first := range sdk.RepeatsFunc(keys, strings.ToLower) {
		out.Error(at.Child(keys[i]), sdk.CodeDuplicate, "repeats the key %q: Azure ignores case", keys[first])
	}
	for _, key := range keys {
		switch {
		case !tagKeyFormat.matches(key):
			out.Error(at.Child(key), sdk.CodeInvalid, "the key %q must be %s", key, tagKeyFormat.description)
		case isReservedTag(key):
			out.Error(at.Child(key), sdk.CodeInvalid, "the key %q is reserved", key).
				Hint("a key cannot be name, or start with any of %s", strings.Join(reservedTagPrefixes, ", "))
		}
		if !tagValueFormat.matches(tags[key]) {
			out.Error(at.Child(key), sdk.CodeInvalid, "the value of %q must be %s, with no space", key, tagValueFormat.description)
		}
	}
}

var reservedTagPrefixes = []string{"kubernetes.io", "openshift.io", "microsoft", "azure", "windows"}

func isReservedTag(key string) bool {
	key = strings.ToLower(key)
	return key == "name" || slices.ContainsFunc(reservedTagPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func (c *Cluster) validateCustomerManagedKey(out *sdk.Diagnostics) {
	at, key := c.PlatformPath.Child("customerManagedKey"), c.Platform.CustomerManagedKey
	if key == nil {
		return
	}
	c.validateNotOnStack(out, at, true)
	groupFormat.validate(out, at.Child("keyVault", "resourceGroup"), key.KeyVault.ResourceGroup)
	vaultFormat.validate(out, at.Child("keyVault", "name"), key.KeyVault.Name)
	keyFormat.validate(out, at.Child("keyVault", "keyName"), key.KeyVault.KeyName)
	identityFormat.validate(out, at.Child("userAssignedIdentityKey"), key.UserAssignedIdentityKey)
}

func (c *Cluster) validateStack(out *sdk.Diagnostics) {
	const onlyOnStack = "can be set only with cloudName: " + CloudStack
	p, at := &c.Platform, c.PlatformPath
	if p.OnStack() && p.ARMEndpoint == "" {
		out.Error(at.Child("armEndpoint"), sdk.CodeMissing, "is required on %s", CloudStack).
			Hint("it is the URL of the resource manager, such as https://management.local.azurestack.external")
	}
	if p.OnStack() || !c.CloudKnown() {
		return
	}
	if p.ARMEndpoint != "" {
		out.Error(at.Child("armEndpoint"), sdk.CodeConflict, onlyOnStack)
	}
	if p.ClusterOSImage != "" {
		out.Error(at.Child("clusterOSImage"), sdk.CodeConflict, onlyOnStack)
	}
}
