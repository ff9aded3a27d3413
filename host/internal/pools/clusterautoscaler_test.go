package pools_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestClusterAutoscalerIsChecked(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	down := func(keys string) string { return "scaleDown: {enabled: true, " + keys + "}" }
	limits := func(keys string) string { return "resourceLimits: {" + keys + "}" }
	for spec, want := range map[string]string{
		down(`utilizationThreshold: "0.4", delayAfterAdd: 0s, unneededTime: 1h30m`): "",
		down(`utilizationThreshold: "50"`):                                          "error .scaleDown.utilizationThreshold invalid-value",
		down(`utilizationThreshold: ".5"`):                                          "error .scaleDown.utilizationThreshold invalid-value",
		down(`utilizationThreshold: "0.0"`):                                         "error .scaleDown.utilizationThreshold invalid-value",
		down(`utilizationThreshold: 0.5`):                                           "error .scaleDown.utilizationThreshold wrong-type",
		down(`delayAfterAdd: 1d`):                                                   "error .scaleDown.delayAfterAdd invalid-value",
		down(`delayAfterDelete: -1s`):                                               "error .scaleDown.delayAfterDelete invalid-value",
		down(`delayAfterFailure: "0"`):                                              "error .scaleDown.delayAfterFailure invalid-value",
		down(`cordonNodeBeforeTerminating: "on"`):                                   "error .scaleDown.cordonNodeBeforeTerminating invalid-value",
		"scaleDown: {unneededTime: 5m}":                                             "error .scaleDown.enabled missing-field",
		"scaleUp: {newPodScaleUpDelay: soon}":                                       "error .scaleUp.newPodScaleUpDelay invalid-value",
		"maxNodeProvisionTime: 15min":                                               "error .maxNodeProvisionTime invalid-value",
		"logVerbosity: -1":                                                          "error .logVerbosity invalid-value",
		"enforceNodeGroupMinSize: enabled":                                          "error .enforceNodeGroupMinSize invalid-value",
		"expanders: [Priority, least-waste]":                                        "error .expanders[1] invalid-value",
		"expanders: [Random, Random]":                                               "error .expanders[1] duplicate-value",

		limits("cores: {min: 8, max: 4}"):                        "error .resourceLimits.cores.min conflict",
		limits("memory: {min: -1, max: 4}"):                      "error .resourceLimits.memory.min invalid-value",
		limits("gpus: [{type: t4, min: 0, max: 0}]"):             "error .resourceLimits.gpus[0].max invalid-value",
		limits("gpus: [{min: 0, max: 1}]"):                       "error .resourceLimits.gpus[0].type missing-field",
		limits("gpus: [{type: nvidia.com/gpu, min: 0, max: 1}]"): "warning .resourceLimits.gpus[0].type risky-setting",
		// There are three masters, four workers, and at least two machines in the pool.
		limits("maxNodesTotal: 9"):  "warning .resourceLimits.maxNodesTotal risky-setting",
		limits("maxNodesTotal: 10"): "",
		limits("maxNodesTotal: 0"):  "",
	} {
		t.Run(spec, func(t *testing.T) {
			t.Parallel()
			in := cirrusInput("clusterAutoscaler: {" + spec + "}\npools: [{name: p, zones: [a], autoscaling: {minReplicas: 2, maxReplicas: 9}}]")
			in.Release = sdktest.Release(t, "5.0")
			h.Want(t, h.Generate(t, in), strings.Replace(want, " .", " clusterAutoscaler.", 1))
		})
	}
}

func TestClusterAutoscalerByRelease(t *testing.T) {
	t.Parallel()
	newer := func(spec, field, before, since string) sdktest.ReleaseCase {
		return sdktest.ReleaseCase{
			Cluster: sdktest.Cluster{Platform: "zones: [a]", Settings: "clusterAutoscaler: {" + spec + "}"},
			Want:    sdktest.Since{before: "error clusterAutoscaler." + field + " not-supported", since: ""},
		}
	}
	sdktest.New(t, cirrus()).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"scaleUp": newer("scaleUp: {newPodScaleUpDelay: 10s}", "scaleUp", "4.19", "4.20"),
		"cordon": newer("scaleDown: {enabled: true, cordonNodeBeforeTerminating: Enabled}",
			"scaleDown.cordonNodeBeforeTerminating", "4.20", "4.21"),
		"minimum": newer("enforceNodeGroupMinSize: Enabled", "enforceNodeGroupMinSize", "4.22", "4.23"),
	})
}

func TestClusterAutoscalerMistakes(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	for spec, want := range map[string]string{
		"":                                "warning $ no-effect",
		"{scaledown: {enabled: true}}":    "warning $.scaledown not-as-written",
		"{scaleDown: {unneededTime: 5m}}": "error $.scaleDown.enabled missing-field",
		"{scaleDown: {enabled: true, utilizationThreshold: 0.4}}": "error $.scaleDown.utilizationThreshold wrong-type",
		"{resourceLimits: {cores: {max: 64}}}":                    "error $.resourceLimits.cores.min missing-field",
		"{resourceLimits: {gpus: [{type: t4, min: 9, max: 8}]}}":  "error $.resourceLimits.gpus[0].min conflict",
	} {
		h.Generate(t, cirrusInput("clusterAutoscaler: "+spec)).WantFindings(t, strings.Replace(want, "$", "clusterAutoscaler", 1))
	}
}
