package sdk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// FeatureSet is a named group of feature gates.
type FeatureSet string

// The values of featureSet.
const (
	FeatureSetTechPreview FeatureSet = "TechPreviewNoUpgrade"
	FeatureSetDevPreview  FeatureSet = "DevPreviewNoUpgrade"
	FeatureSetCustom      FeatureSet = "CustomNoUpgrade"
)

// A Gate is a feature gate, and its state in each kind of feature set. That state
// changes from release to release, so keep gates in a [Timeline].
type Gate struct {
	Name string
	// Default is its state with no featureSet.
	Default bool
	// Preview is its state in the two preview sets.
	Preview bool
	// DevPreview turns it on in [FeatureSetDevPreview] even though Preview is false.
	DevPreview bool
}

// GateOn reports whether the gate is on. Under [FeatureSetCustom] every gate is
// off unless an item of featureGates sets it true.
func (c *InstallConfig) GateOn(gate Gate) bool {
	switch c.FeatureSet {
	case FeatureSetTechPreview:
		return gate.Preview
	case FeatureSetDevPreview:
		return gate.Preview || gate.DevPreview
	case FeatureSetCustom:
		return gate.Name != "" && slices.ContainsFunc(c.FeatureGates, func(item string) bool {
			name, value, _ := strings.Cut(item, "=")
			on, _ := strconv.ParseBool(value)
			return on && name == gate.Name
		})
	}
	return gate.Default
}

// RequireGate reports an error at a field that is in use while its gate is off. what is
// the subject of the message, such as "more than one network", or "" for the field itself.
// The zero Gate stands for a release that no longer checks one, and allows the field.
func (c *Cluster) RequireGate(out *Diagnostics, at Path, what string, gate Gate) {
	if gate.Name == "" || c.Config.GateOn(gate) || c.Invalid(Field("featureSet"), Field("featureGates")) {
		return
	}
	d := out.Error(at, CodeConflict, "%sneeds the feature gate %s", strings.TrimPrefix(what+" ", " "), gate.Name)
	switch {
	case c.Config.FeatureSet == FeatureSetCustom:
		d.Hint("add %s=true to featureGates", gate.Name)
	case gate.Preview:
		d.Hint("featureSet: %s turns it on, and rules out upgrades", FeatureSetTechPreview)
	case gate.DevPreview:
		d.Hint("featureSet: %s turns it on, and rules out upgrades", FeatureSetDevPreview)
	default:
		d.Hint("featureSet: %s with featureGates: [%s=true] turns it on, and rules out upgrades", FeatureSetCustom, gate.Name)
	}
}

// OSStream returns the OS stream that the cluster's machines are labeled with, or "" if
// they get no such label. Package sdk/kube sets the label.
func (c *Cluster) OSStream() string {
	if !c.Config.GateOn(c.profile.osStreams) {
		return ""
	}
	return c.OSImageStream()
}

// OSImageStream returns the operating system of the cluster's images: the config's, or else the release's default.
func (c *Cluster) OSImageStream() string {
	return cmp.Or(c.Config.OSImageStream, c.Release.DefaultOSImageStream())
}
