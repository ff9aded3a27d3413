package config

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validateDomains(out *sdk.Diagnostics) {
	for _, d := range c.Domains {
		c.validateDomainName(out, d)
		d.validateSubnets(out)
		c.validateSubnetCount(out, d)
		d.validateCatalogs(out)
	}
	for i, first := range sdk.RepeatsFunc(c.Domains, func(d *Place) string { return d.Name }) {
		if d := c.Domains[i]; d.Name != "" {
			out.Error(d.Path.Child("name"), sdk.CodeDuplicate, "is also the name of failureDomains[%d]", first)
		}
	}

	namesSome := func(pool Pool) bool {
		return len(pool.Platform.FailureDomains) > 0 || c.InvalidSetting(pool.PoolSpec, "failureDomains")
	}
	if len(c.Domains) > 0 && !slices.ContainsFunc(c.Pools(), namesSome) {
		out.Warning(c.PlatformPath.Child("failureDomains"), sdk.CodeIgnored,
			"no pool names any of them, so all machines are on prismElements[0]").
			Hint("list their names in defaultMachinePlatform.failureDomains")
	}
}

func (c *Cluster) validateDomainName(out *sdk.Diagnostics, d *Place) {
	const hint = `use lowercase letters, digits and "-"`
	switch at := d.Path.Child("name"); {
	case d.Name == "": // an error of the host's
	case !strings.ContainsAny(d.Name, "abcdefghijklmnopqrstuvwxyz0123456789"):
		out.Error(at, sdk.CodeInvalid, "needs a lowercase letter or a digit").Hint(hint)
	case c.Profile.DomainObjects && c.Wanted.ClusterAPI && !sdk.IsDNSName(d.Name):
		out.Warning(at, sdk.CodeRefusedByAPIServer, "is not a DNS name, which that of a NutanixFailureDomain must be").Hint(hint)
	}
}

func (c *Cluster) validateSubnetCount(out *sdk.Diagnostics, d *Place) {
	gate := c.Profile.MultiSubnets
	if len(d.SubnetUUIDs) > 1 && !c.Config.GateOn(gate) && !c.Invalid(sdk.Field("featureSet"), sdk.Field("featureGates")) {
		out.Warning(d.Path.Child("subnetUUIDs"), sdk.CodeRefusedByAPIServer,
			"OpenShift's Infrastructure object takes only one subnet in a failure domain while the feature gate %s is off", gate.Name).
			Hint("featureSet: %s turns it on, and rules out upgrades", sdk.FeatureSetTechPreview)
	}
}

func (p *Place) validateCatalogs(out *sdk.Diagnostics) {
	containers, images := p.Containers(), p.Images()
	containers.validateNames(out)
	for i, container := range containers.Entries {
		if container.UUID == "" {
			out.Error(containers.Path.Index(i).Child("uuid"), sdk.CodeMissing, "is required")
		}
	}
	images.validateNames(out)
	for i, image := range images.Entries {
		if image.UUID == "" && image.Name == "" {
			out.Error(images.Path.Index(i), sdk.CodeMissing, "needs a uuid or a name")
		}
	}
}

func (c Catalog) validateNames(out *sdk.Diagnostics) {
	for i, entry := range c.Entries {
		if entry.ReferenceName == "" {
			out.Error(c.Path.Index(i).Child("referenceName"), sdk.CodeMissing, "is required")
		}
	}
	for i, first := range sdk.RepeatsFunc(c.Entries, func(r Reference) string { return r.ReferenceName }) {
		if c.Entries[i].ReferenceName != "" {
			out.Error(c.Path.Index(i).Child("referenceName"), sdk.CodeDuplicate, "is also that of entry %d", first)
		}
	}
}
