package pools

import (
	"reflect"

	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// These types say what a patch may hold. They stand in for the upstream ones, which
// the host does not import.
var (
	machineSetShape        = reflect.TypeFor[objectShape[machineSetSpec]]()
	autoscalerShape        = reflect.TypeFor[objectShape[autoscalerSpec]]()
	healthCheckShape       = reflect.TypeFor[objectShape[healthCheckSpec]]()
	clusterAutoscalerShape = reflect.TypeFor[clusterAutoscalerSpec]()
)

// UnknownPaths returns the field paths of the keys that a MachineSet has no place for, its provider spec aside.
func UnknownPaths(machineSet *tree.Node) (paths []string) {
	for _, m := range mergepatch.Check(machineSet, nil, machineSetShape) {
		if m.Unknown {
			paths = append(paths, m.From(""))
		}
	}
	return paths
}

type objectShape[Spec any] struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Metadata   metadata `json:"metadata"`
	Spec       Spec     `json:"spec"`
}

type metadata struct {
	Name            string            `json:"name"`
	GenerateName    string            `json:"generateName"`
	Namespace       string            `json:"namespace"`
	Labels          map[string]string `json:"labels"`
	Annotations     map[string]string `json:"annotations"`
	Finalizers      []string          `json:"finalizers"`
	OwnerReferences []map[string]any  `json:"ownerReferences"`
}

type machineSetSpec struct {
	Replicas         int32          `json:"replicas"`
	MinReadySeconds  int32          `json:"minReadySeconds"`
	DeletePolicy     string         `json:"deletePolicy"`
	AuthoritativeAPI string         `json:"authoritativeAPI"`
	Selector         map[string]any `json:"selector"`
	Template         struct {
		Metadata metadata    `json:"metadata"`
		Spec     machineSpec `json:"spec"`
	} `json:"template"`
}

type machineSpec struct {
	Metadata         metadata                    `json:"metadata"`
	LifecycleHooks   map[string][]map[string]any `json:"lifecycleHooks"`
	Taints           []map[string]string         `json:"taints"`
	ProviderID       string                      `json:"providerID"`
	AuthoritativeAPI string                      `json:"authoritativeAPI"`
	ProviderSpec     struct {
		Value map[string]any `json:"value"`
	} `json:"providerSpec"`
}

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
