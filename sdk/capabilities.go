package sdk

import "slices"

// Capabilities selects the optional components of a cluster.
type Capabilities struct {
	Baseline   string   `json:"baselineCapabilitySet" required:"true" enum:"None,v4.11,v4.12,v4.13,v4.14,v4.15,v4.16,v4.17,v4.18,vCurrent" enumSince:"v4.18=4.18" noEffect:"true" doc:"The set of components to start from."`
	Additional []string `json:"additionalEnabledCapabilities" enum:"openshift-samples,baremetal,marketplace,Console,Insights,Storage,CSISnapshot,NodeTuning,MachineAPI,Build,DeploymentConfig,ImageRegistry,OperatorLifecycleManager,CloudCredential,Ingress,CloudControllerManager,OperatorLifecycleManagerV1,ClusterAPI,CompatibilityRequirements" enumSince:"OperatorLifecycleManagerV1=4.18,ClusterAPI=4.23,CompatibilityRequirements=4.23" noEffect:"true" doc:"Components to add to the baseline."`
}

// A Capability is an optional component that some check depends on.
type Capability string

// The capabilities that [Capabilities.On] knows the baselines of.
const (
	CapabilityBareMetal                Capability = "baremetal"
	CapabilityMarketplace              Capability = "marketplace"
	CapabilityOperatorLifecycleManager Capability = "OperatorLifecycleManager"
	CapabilityCloudCredential          Capability = "CloudCredential" //nolint:gosec // a component's name
	CapabilityMachineAPI               Capability = "MachineAPI"
	CapabilityIngress                  Capability = "Ingress"
	CapabilityCloudControllerManager   Capability = "CloudControllerManager"
)

// lacking lists, for each capability, the baselines that do not have it.
var lacking = map[Capability][]string{
	CapabilityBareMetal:                {"None"},
	CapabilityMarketplace:              {"None"},
	CapabilityOperatorLifecycleManager: {"None", "v4.11", "v4.12", "v4.13", "v4.14"},
	CapabilityCloudCredential:          {"None", "v4.11", "v4.12", "v4.13", "v4.14"},
	CapabilityMachineAPI:               {"None"},
	CapabilityIngress:                  {"None", "v4.11", "v4.12", "v4.13", "v4.14", "v4.15"},
	CapabilityCloudControllerManager:   {"None", "v4.11", "v4.12", "v4.13", "v4.14", "v4.15"},
}

// On reports whether the capability is on. All are when c is nil.
func (c *Capabilities) On(capability Capability) bool {
	if c == nil || slices.Contains(c.Additional, string(capability)) {
		return true
	}
	baselines, known := lacking[capability]
	return known && c.Baseline != "" && !slices.Contains(baselines, c.Baseline)
}
