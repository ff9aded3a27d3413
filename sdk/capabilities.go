package sdk

import "slices"

// Capabilities selects the optional components of a cluster.
type Capabilities struct {
	Baseline   string   `json:"baselineCapabilitySet" required:"true" enum:"None,v4.11,v4.12,v4.13,v4.14,v4.15,v4.16,v4.17,vCurrent" doc:"The set of components to start from."`
	Additional []string `json:"additionalEnabledCapabilities" enum:"openshift-samples,baremetal,marketplace,Console,Insights,Storage,CSISnapshot,NodeTuning,MachineAPI,Build,DeploymentConfig,ImageRegistry,OperatorLifecycleManager,CloudCredential,Ingress,CloudControllerManager" doc:"Components to add to the baseline."`
}

// A Capability is an optional component that some check depends on.
type Capability string

// The capabilities that [Capabilities.On] knows the baselines of.
const (
	CapabilityMarketplace              Capability = "marketplace"
	CapabilityOperatorLifecycleManager Capability = "OperatorLifecycleManager"
	CapabilityCloudCredential          Capability = "CloudCredential" //nolint:gosec // a component's name
	CapabilityIngress                  Capability = "Ingress"
	CapabilityCloudControllerManager   Capability = "CloudControllerManager"
)

// On reports whether the capability is on. All are when c is nil.
func (c *Capabilities) On(capability Capability) bool {
	if c == nil || slices.Contains(c.Additional, string(capability)) {
		return true
	}
	// The baselines' names sort by age: None, v4.11 to v4.17, vCurrent.
	switch capability {
	case CapabilityMarketplace:
		return c.Baseline >= "v4.11"
	case CapabilityOperatorLifecycleManager, CapabilityCloudCredential:
		return c.Baseline >= "v4.15"
	case CapabilityIngress, CapabilityCloudControllerManager:
		return c.Baseline >= "v4.16"
	}
	return false
}
