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
	if p.UserProvisionedDNS == Enabled {
		c.RequireGate(out, at.Child("userProvisionedDNS"), Enabled, c.Profile.UserDNSGate)
	}
	c.validateTags(out)
	c.validateCustomerManagedKey(out)
	c.validateStack(out)
}

func (c *Cluster) validateTags(out *sdk.Diagnostics) {
	const maxTags = 10
	at, tags := c.PlatformPath.Child("userTags"), c.Platform.UserTags
	allowsTags := func(p Profile) bool { return slices.Contains(p.TagClouds, c.Platform.CloudName) }
	if len(tags) > 0 && !allowsTags(c.Profile) {
		if release, found := profiles.First(allowsTags); found {
			c.NeedsRelease(out, at, "tagging in "+c.Platform.CloudName, release)
		} else {
			out.Error(at, sdk.CodeUnsupported, "is supported only in %s", strings.Join(c.Profile.TagClouds, " and "))
		}
	}
	if len(tags) > maxTags {
		out.Error(at, sdk.CodeInvalid, "has %d tags, but at most %d are allowed", len(tags), maxTags)
	}
	for _, key := range validateTagsDiffer(out, at, tags) {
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

// validateTagsDiffer reports keys that differ only in letter case. It returns all keys, sorted.
func validateTagsDiffer(out *sdk.Diagnostics, at sdk.Path, tags map[string]string) []string {
	keys := slices.Sorted(maps.Keys(tags))
	for i, first := range sdk.RepeatsFunc(keys, strings.ToLower) {
		out.Error(at.Child(keys[i]), sdk.CodeDuplicate, "repeats the key %q: Azure ignores case", keys[first])
	}
	return keys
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
	c.validateNotOnStack(out, at.Child("userProvisionedDNS"), c.Profile.StackNeedsDNS && p.UserProvisionedDNS != "")
	c.validateNotOnStack(out, at.Child("allowSharedKeyAccess"), p.AllowSharedKeyAccess != nil && !*p.AllowSharedKeyAccess)
	if p.OnStack() {
		c.validateARMEndpoint(out)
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

func (c *Cluster) validateARMEndpoint(out *sdk.Diagnostics) {
	const hint = "it is the URL of the resource manager, such as https://management.local.azurestack.external"
	at := c.PlatformPath.Child("armEndpoint")
	if c.Platform.ARMEndpoint == "" {
		out.Error(at, sdk.CodeMissing, "is required on %s", CloudStack).Hint(hint)
	} else if c.Profile.StackClusterAPI && ValidateLength(out, at, c.Platform.ARMEndpoint) && c.Platform.StorageDomain() == "" {
		out.Error(at, sdk.CodeInvalid, "has no domain after its first label, which storage accounts need").Hint(hint)
	}
}
