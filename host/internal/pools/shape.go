package pools

import (
	"reflect"

	"github.com/capigen/capigen/host/internal/machineset"
)

// These types say what a patch may hold. They stand in for the upstream ones, which
// the host does not import.
var (
	autoscalerShape        = reflect.TypeFor[machineset.ObjectShape[autoscalerSpec]]()
	healthCheckShape       = reflect.TypeFor[machineset.ObjectShape[healthCheckSpec]]()
	clusterAutoscalerShape = reflect.TypeFor[clusterAutoscalerSpec]()
)

type autoscalerSpec struct {
	MinReplicas    int32             `json:"minReplicas"`
	MaxReplicas    int32             `json:"maxReplicas"`
	ScaleTargetRef map[string]string `json:"scaleTargetRef"`
}

type healthCheckSpec struct {
	Selector            map[string]any      `json:"selector"`
	UnhealthyConditions []map[string]string `json:"unhealthyConditions"`
	MaxUnhealthy        any                 `json:"maxUnhealthy"`
	NodeStartupTimeout  string              `json:"nodeStartupTimeout"`
	RemediationTemplate map[string]string   `json:"remediationTemplate"`
}

type clusterAutoscalerSpec struct {
	BalanceSimilarNodeGroups    bool     `json:"balanceSimilarNodeGroups"`
	BalancingIgnoredLabels      []string `json:"balancingIgnoredLabels"`
	EnforceNodeGroupMinSize     string   `json:"enforceNodeGroupMinSize"`
	Expanders                   []string `json:"expanders"`
	IgnoreDaemonsetsUtilization bool     `json:"ignoreDaemonsetsUtilization"`
	LogVerbosity                int32    `json:"logVerbosity"`
	MaxNodeProvisionTime        string   `json:"maxNodeProvisionTime"`
	MaxPodGracePeriod           int32    `json:"maxPodGracePeriod"`
	PodPriorityThreshold        int32    `json:"podPriorityThreshold"`
	SkipNodesWithLocalStorage   bool     `json:"skipNodesWithLocalStorage"`

	ResourceLimits struct {
		MaxNodesTotal int32         `json:"maxNodesTotal"`
		Cores         resourceRange `json:"cores"`
		Memory        resourceRange `json:"memory"`
		GPUs          []struct {
			Type string `json:"type"`
			resourceRange
		} `json:"gpus"`
	} `json:"resourceLimits"`
	ScaleDown struct {
		Enabled                     bool   `json:"enabled"`
		CordonNodeBeforeTerminating string `json:"cordonNodeBeforeTerminating"`
		DelayAfterAdd               string `json:"delayAfterAdd"`
		DelayAfterDelete            string `json:"delayAfterDelete"`
		DelayAfterFailure           string `json:"delayAfterFailure"`
		UnneededTime                string `json:"unneededTime"`
		UtilizationThreshold        string `json:"utilizationThreshold"`
	} `json:"scaleDown"`
	ScaleUp struct {
		NewPodScaleUpDelay string `json:"newPodScaleUpDelay"`
	} `json:"scaleUp"`
}

type resourceRange struct {
	Min int32 `json:"min"`
	Max int32 `json:"max"`
}
