package config

import (
	"strings"
	"unicode/utf8"

	"github.com/capigen/capigen/sdk"
)

func (c checker) domains() {
	at := c.req.PlatformPath.Child("failureDomains")
	if len(c.site.Domains) == 0 {
		c.out.Error(at, sdk.CodeMissing, "is required").Hint("list a failure domain, with its name, region, zone, server and topology")
	}
	for i, spec := range c.req.Platform.FailureDomains {
		c.newerFields(at.Index(i), spec)
	}
	for i, first := range sdk.RepeatsFunc(c.site.Domains, func(d *Domain) string { return d.Name.Value }) {
		if name := c.site.Domains[i].Name; name.Value != "" {
			c.out.Error(name.Path, sdk.CodeDuplicate, "is also the name of failureDomains[%d]", first)
		}
	}
	c.linkVCenters()
	for _, d := range c.site.Domains {
		c.given(d.Name)
		c.topology(d)
		c.present(d.Network)
		c.template(d)
		c.tags(d)
	}
}

func (c checker) newerFields(at sdk.Path, spec DomainSpec) {
	if spec.ZoneType == "HostGroup" {
		c.out.NotSupportedYet(at.Child("zoneType"))
	}
	if spec.Topology.HostGroup != "" {
		c.out.NotSupportedYet(at.Child("topology", "hostGroup"))
	}
	if len(spec.Topology.Networks) > 1 {
		c.out.Error(at.Child("topology", "networks"), sdk.CodeUnsupported, "more than one network is not supported yet").
			Hint("releases after OpenShift 4.17 allow several; list exactly one")
	}
}

// linkVCenters finds each domain's vCenter.
func (c checker) linkVCenters() {
	byServer := map[string]*VCenter{}
	var servers []string
	allKnown := len(c.site.VCenters) > 0
	for _, v := range c.site.VCenters {
		if server := v.Server.Value; !isServer(server) {
			allKnown = false
		} else if byServer[server] == nil {
			byServer[server], servers = v, append(servers, server)
		}
	}
	for _, d := range c.site.Domains {
		if d.Server.Defaulted || !c.present(d.Server) {
			continue
		}
		if d.VCenter = byServer[d.Server.Value]; d.VCenter == nil && allKnown {
			suggest(c.out.Error(d.Server.Path, sdk.CodeInvalid, "is not the server of any vCenter"), d.Server.Value, servers)
		}
	}
}

func (c checker) template(d *Domain) {
	const longestName = 80 // of any object in vSphere
	if d.Template.Value != "" {
		c.given(d.Template)
		return
	}
	if n := utf8.RuneCountInString(d.defaultTemplate(c.req.InfraID)); n > longestName && !c.req.Invalid(d.Template.Path) {
		c.out.Error(d.Path, sdk.CodeInvalid, "the template's name, %s-rhcos-<region>-<zone>, would have %d characters, and vSphere allows %d", c.req.InfraID, n, longestName).
			Hint("shorten the region, the zone or the cluster's name, or set topology.template")
	}
}

func (c checker) tags(d *Domain) {
	const mostTags = 10
	if n := len(d.TagIDs); n > mostTags {
		c.out.Error(d.TagsPath(), sdk.CodeInvalid, "has %d tags, and may have %d at most", n, mostTags)
	}
	for i, id := range d.TagIDs {
		if !isTagID(id) {
			c.out.Error(d.TagsPath().Index(i), sdk.CodeInvalid, "is not the ID of a tag, urn:vmomi:InventoryServiceTag:<UUID>:GLOBAL").
				Hint("`govc tags.info NAME` shows a tag's ID")
		}
	}
}

func isTagID(id string) bool {
	rest, isTag := strings.CutPrefix(id, "urn:vmomi:InventoryServiceTag:")
	uuid, scope, _ := strings.Cut(rest, ":")
	return isTag && sdk.IsUUID(uuid) && scope != "" && !strings.Contains(scope, ":") && len(id) <= maxLength
}
