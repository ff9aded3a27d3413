package installconfig

import (
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk"
)

func (c *Config) checkFeatures() {
	at, capabilities := sdk.Field("capabilities"), c.file.Capabilities
	if !c.isInvalid(at.Child("baselineCapabilitySet")) {
		if !capabilities.On(sdk.CapabilityIngress) {
			c.Checks.Error(at, sdk.CodeMissing, "%s must be on", sdk.CapabilityIngress).Hint("add it to additionalEnabledCapabilities")
		}
		if capabilities.On(sdk.CapabilityMarketplace) && !capabilities.On(sdk.CapabilityOperatorLifecycleManager) {
			c.Checks.Error(at.Child("additionalEnabledCapabilities"), sdk.CodeMissing, "%s is on, and needs %s",
				sdk.CapabilityMarketplace, sdk.CapabilityOperatorLifecycleManager)
		}
	}

	c.checkGatedCapabilities()

	stream := c.file.OSImageStream
	isUngated := c.profile.ungatedDefaultStream && stream == c.release.DefaultOSImageStream()
	if stream != "" && !isUngated {
		c.requireGate(sdk.Field("osImageStream"), "", c.profile.osStreams)
	}

	at = sdk.Field("featureGates")
	if len(c.file.FeatureGates) > 0 && c.file.FeatureSet != sdk.FeatureSetCustom && !c.isInvalid(sdk.Field("featureSet")) {
		c.Checks.Error(at, sdk.CodeConflict, "can be set only with featureSet: %s", sdk.FeatureSetCustom)
	}
	for i, gate := range c.file.FeatureGates {
		_, value, _ := strings.Cut(gate, "=")
		if _, err := strconv.ParseBool(value); err != nil && !c.isInvalid(at.Index(i)) {
			c.Checks.Error(at.Index(i), sdk.CodeInvalid, "must be Name=true or Name=false")
		}
	}
}

// checkGatedCapabilities reports what the installer takes, and the schema of the cluster's ClusterVersion does not.
func (c *Config) checkGatedCapabilities() {
	const clusterAPI, compatibility = "ClusterAPI", "CompatibilityRequirements"
	if c.file.Capabilities == nil || c.isInvalid(sdk.Field("featureSet")) {
		return
	}
	listed := c.file.Capabilities.Additional
	for i, name := range listed {
		refused := func(lack string) sdk.Diagnostic {
			return c.Checks.Warning(sdk.Field("capabilities", "additionalEnabledCapabilities").Index(i), sdk.CodeRefusedByAPIServer,
				"the cluster's ClusterVersion cannot list %s without %s", name, lack)
		}
		isGateOn := c.file.GateOn(c.profile.clusterAPI) || name == compatibility && c.file.GateOn(c.profile.compatibility)
		if (name == clusterAPI || name == compatibility) && !isGateOn {
			refused("the feature gate "+c.profile.clusterAPI.Name).
				Hint("featureSet: %s turns it on, and rules out upgrades", sdk.FeatureSetTechPreview)
		}
		if name == clusterAPI && !slices.Contains(listed, compatibility) {
			refused(compatibility).Hint("add it to this list")
		}
	}
}

func (c *Config) requireGate(at sdk.Path, what string, gate sdk.Gate) {
	if !c.isInvalid(sdk.Field("featureSet")) {
		cluster := sdk.Cluster{Config: c.file.InstallConfig}
		cluster.RequireGate(&c.Checks, at, what, gate)
	}
}
