package config

import (
	"unicode/utf8"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validateDomains(out *sdk.Diagnostics) {
	at := c.PlatformPath.Child("failureDomains")
	if len(c.Domains) == 0 {
		out.Error(at, sdk.CodeMissing, "is required").Hint("list a failure domain, with its name, region, zone, server and topology")
	}
	for i, first := range sdk.RepeatsFunc(c.Domains, func(d *Domain) string { return d.Name.Value }) {
		out.Error(c.Domains[i].Name.Path, sdk.CodeDuplicate, "is also the name of failureDomains[%d]", first)
	}
	c.validateUniqueZones(out)
	c.linkVCenters(out)
	for _, d := range c.Domains {
		d.Name.given(out)
		c.validateTopology(out, d)
		c.validateNetworks(out, d)
		c.validateTemplate(out, d)
		d.validateTags(out)
		if c.Profile.ZoneTypes {
			c.validateZoneTypes(out, d)
			c.validateHostGroup(out, d)
		}
	}
}

func (c *Cluster) validateUniqueZones(out *sdk.Diagnostics) {
	for i, first := range sdk.RepeatsFunc(c.Domains, func(d *Domain) [2]string { return [2]string{d.Region.Value, d.Zone.Value} }) {
		if d := c.Domains[i]; d.Region.Value != "" && d.Zone.Value != "" {
			errorIf(c.Profile.UniqueZones, out)(d.Zone.Path, sdk.CodeDuplicate, "is also the zone of failureDomains[%d], in the same region", first).
				Hint("nodes are told apart by their region and zone: give each failure domain a zone tag of its own")
		}
	}
}

// linkVCenters finds each domain's vCenter.
func (c *Cluster) linkVCenters(out *sdk.Diagnostics) {
	byServer := map[string]*VCenter{}
	var servers []string
	allKnown := len(c.VCenters) > 0
	for _, v := range c.VCenters {
		if server := v.Server.Value; !isServer(server) {
			allKnown = false
		} else if byServer[server] == nil {
			byServer[server], servers = v, append(servers, server)
		}
	}
	for _, d := range c.Domains {
		if d.Server.Defaulted || !d.Server.required(out) {
			continue
		}
		if d.VCenter = byServer[d.Server.Value]; d.VCenter == nil && allKnown {
			suggest(out.Error(d.Server.Path, sdk.CodeInvalid, "is not the server of any vCenter"), d.Server.Value, servers)
		}
	}
}

func (c *Cluster) validateTemplate(out *sdk.Diagnostics, d *Domain) {
	const maxName = 80 // of any object in vSphere
	if d.Template.Value != "" {
		if d.Template.given(out) && c.Platform.ClusterOSImage != "" {
			errorIf(c.Profile.TemplateExcludesOSImage, out)(d.Template.Path, sdk.CodeConflict, "rules out clusterOSImage, which is also set").
				Hint("remove clusterOSImage to clone this template, or the template to import that image")
		}
		return
	}
	name, parts := c.defaultTemplate(d), "the region, the zone"
	if c.Profile.TemplateByDomainName {
		parts = "the failure domain's name"
	}
	if n := utf8.RuneCountInString(name); n > maxName && !c.Invalid(d.Template.Path) {
		out.Error(d.Path, sdk.CodeInvalid, "the template's name, %.200q, would have %d characters, and vSphere allows %d", name, n, maxName).
			Hint("shorten %s or the cluster's name, or set topology.template", parts)
	}
}

var tagID = sdk.NewFormat(`^urn:vmomi:InventoryServiceTag:[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}:[^:]+$`, "")

func (d *Domain) validateTags(out *sdk.Diagnostics) {
	const maxTags = 10
	if n := len(d.TagIDs); n > maxTags {
		out.Error(d.TagsPath(), sdk.CodeInvalid, "has %d tags, and may have %d at most", n, maxTags)
	}
	for i, id := range d.TagIDs {
		if !tagID.Matches(id) || len(id) > maxLength {
			out.Error(d.TagsPath().Index(i), sdk.CodeInvalid, "is not the ID of a tag, urn:vmomi:InventoryServiceTag:<UUID>:GLOBAL").
				Hint("`govc tags.info NAME` shows a tag's ID")
		}
	}
}
