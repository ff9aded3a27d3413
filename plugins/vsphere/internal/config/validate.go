package config

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

const (
	// maxLength is far more than any name or path in an inventory has. Each value is
	// copied into many objects, so it needs some bound.
	maxLength = 1024
	// maxCandidates and maxSuggested bound the number and the length of the names that
	// a suggestion is chosen from: its cost is the square of both.
	maxCandidates, maxSuggested = 50, 64
)

// A checker holds what every check needs.
type checker struct {
	req  *Request
	site *Site
	out  *sdk.Diagnostics
}

func (c checker) vCenters() {
	const mostVCenters = 3
	at, n := c.req.PlatformPath.Child("vcenters"), len(c.site.VCenters)
	if n == 0 {
		c.out.Error(at, sdk.CodeMissing, "is required").Hint("list a vCenter, with its server and datacenters")
	}
	if n > 1 {
		c.needGate(at, "more than one vCenter", sdk.Gate{Name: "VSphereMultiVCenters", Preview: true})
	}
	if n > mostVCenters {
		c.out.Warning(at, sdk.CodeRisky, "has %d entries, and OpenShift supports %d at most", n, mostVCenters)
	}

	// The host asks this of a listed vCenter. The flat one may get them from the domains.
	flat := n == 1 && len(c.req.Platform.VCenters) == 0
	if flat && len(c.site.VCenters[0].datacenters) == 0 && !c.req.Invalid(c.req.PlatformPath.Child("failureDomains")) {
		c.present(setting("", c.req.PlatformPath, "datacenter"))
	}

	for i, v := range c.site.VCenters {
		switch {
		case !c.present(v.Server):
		case !isServer(v.Server.Value):
			// Not quoted: a URL may hold a password.
			c.out.Error(v.Server.Path, sdk.CodeInvalid, "is neither a host name nor an IP address").
				Hint("write it in small letters, with no scheme, port or path")
		case strings.Contains(v.Server.Value, ":"):
			c.out.Warning(v.Server.Path, sdk.CodeRisky, "an IPv6 address goes into the VSphereCluster's URL without brackets").
				Hint("use a host name")
		}
		if v.Port != defaultPort {
			c.out.Warning(at.Index(i).Child("port"), sdk.CodeIgnored, "the objects cannot carry a port, so the cluster will use %d", defaultPort).
				Hint("only `capigen discover` connects to port %d", v.Port)
		}
	}
	for i, first := range sdk.RepeatsFunc(c.site.VCenters, func(v *VCenter) string { return v.Server.Value }) {
		if server := c.site.VCenters[i].Server; server.Value != "" {
			c.out.Error(server.Path, sdk.CodeDuplicate, "is also the server of vcenters[%d]", first)
		}
	}
}

func isServer(s string) bool {
	_, isIP := sdk.ParseIP(s)
	return isIP || sdk.IsDNSName(s)
}

// needGate refuses the field unless the gate is on.
func (c checker) needGate(at sdk.Path, what string, gate sdk.Gate) {
	if c.req.Config.GateOn(gate) || c.req.Invalid(sdk.Field("featureSet"), sdk.Field("featureGates")) {
		return
	}
	d := c.out.Error(at, sdk.CodeConflict, "%s needs the feature gate %s", what, gate.Name)
	if c.req.Config.FeatureSet == sdk.FeatureSetCustom {
		d.Hint("add %s=true to featureGates", gate.Name)
	} else {
		d.Hint("set featureSet: %s, which rules out upgrades", sdk.FeatureSetTechPreview)
	}
}

// present reports whether a required setting has a value that can be checked further.
func (c checker) present(s Setting) bool {
	if s.Value == "" {
		c.out.Error(s.Path, sdk.CodeMissing, "is required")
	}
	return c.given(s)
}

// given is [checker.present] for an optional setting.
func (c checker) given(s Setting) bool {
	if len(s.Value) > maxLength {
		c.out.Error(s.Path, sdk.CodeInvalid, "is longer than %d bytes", maxLength)
		return false
	}
	return s.Value != ""
}

// domainName refuses a name that no failure domain has, and reports whether one has it.
func (c checker) domainName(at sdk.Path, name string) bool {
	if name != "" && c.site.Domain(name) != nil {
		return true
	}
	if len(c.site.Domains) == 0 || c.site.Domain("") != nil {
		return false // it may mean a domain, or a name, that has been refused
	}
	finding := c.out.Error(at, sdk.CodeInvalid, "no failure domain is named %.100q", name)
	var names []string
	for _, d := range c.site.Domains[:min(len(c.site.Domains), maxCandidates)] {
		if d.Zone.Value == name && name != "" {
			finding.Hint("that is the zone of a failure domain: use its name, %.100q", d.Name.Value)
			return false
		}
		names = append(names, d.Name.Value)
	}
	suggest(finding, name, names)
	return false
}

func suggest(finding sdk.Diagnostic, written string, candidates []string) {
	if len(written) <= maxSuggested {
		finding.Suggest(written, candidates[:min(len(candidates), maxCandidates)])
	}
}

// CheckFacts refuses facts that cannot be right.
func CheckFacts(req *Request, out *sdk.Diagnostics) {
	at, networks := req.FactsPath.Child("networks"), req.Facts.Networks
	for i, n := range networks {
		if !strings.HasPrefix(n.Path, "/") || len(n.Path) > maxLength {
			out.Error(at.Index(i).Child("path"), sdk.CodeInvalid, `must be an inventory path that starts with "/", of at most %d bytes`, maxLength)
		}
	}
	for i, first := range sdk.RepeatsFunc(networks, func(n NetworkFact) NetworkKey { return n.NetworkKey }) {
		if n := networks[i]; n.Server != "" && n.ComputeCluster != "" && n.Name != "" {
			out.Error(at.Index(i), sdk.CodeDuplicate, "has the same server, computeCluster and name as networks[%d]", first)
		}
	}
}
