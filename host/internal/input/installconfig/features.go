package installconfig

import (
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

	if c.file.OSImageStream != "" {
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

func (c *Config) requireGate(at sdk.Path, what string, gate sdk.Gate) {
	if !c.isInvalid(sdk.Field("featureSet")) {
		cluster := sdk.Cluster{Config: c.file.InstallConfig}
		cluster.RequireGate(&c.Checks, at, what, gate)
	}
}
