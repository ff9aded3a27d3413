//go:build apiserver

package e2e

import (
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// TestAPIServerJudgesClusterAutoscalersAlike holds capigen's copy of the CRD's rules to the CRD itself.
func TestAPIServerJudgesClusterAutoscalersAlike(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	m := startAPIServer(s, aws)
	s.Capigen(0, "import", sandbox.Repo("examples/running-cluster/live.yaml"), "cluster")
	generate := func(status int, spec string, flags ...string) sandbox.Output {
		s.Write("cluster/capigen.yaml", "{release: '5.0', base: base.yaml, clusterAutoscaler: {"+spec+"}}")
		return s.Capigen(status, append([]string{"generate", "cluster"}, flags...)...)
	}

	const everyField = `balanceSimilarNodeGroups: true, balancingIgnoredLabels: [a], enforceNodeGroupMinSize: Enabled,
  expanders: [Priority, LeastWaste, Random], ignoreDaemonsetsUtilization: true, logVerbosity: 0, maxNodeProvisionTime: 1h30m,
  maxPodGracePeriod: 600, podPriorityThreshold: -10, skipNodesWithLocalStorage: false, scaleUp: {newPodScaleUpDelay: 0s},
  resourceLimits: {maxNodesTotal: 0, cores: {min: 0, max: 0}, memory: {min: 4, max: 256}, gpus: [{type: t4, min: 0, max: 1}]},
  scaleDown: {enabled: true, cordonNodeBeforeTerminating: Disabled, delayAfterAdd: 1.5h, delayAfterDelete: 5m, delayAfterFailure: 30s,
    unneededTime: 5m, utilizationThreshold: "0.4"}`
	objects := s.Stream(generate(0, everyField).Stdout)
	wantEqual(t, "the ClusterAutoscalers", len(ofKind(objects, "ClusterAutoscaler")), 1)
	wantEqual(t, "what is refused", m.offer(objects), map[string]string{})

	for _, spec := range []string{
		"enforceNodeGroupMinSize: enabled",
		"expanders: [least-waste]",
		"expanders: [Random, Random]",
		"logVerbosity: -1",
		"maxNodeProvisionTime: 1d",
		"resourceLimits: {maxNodesTotal: -1}",
		"resourceLimits: {cores: {min: -1, max: 1}}",
		"resourceLimits: {memory: {max: 1}}",
		"resourceLimits: {gpus: [{type: '', min: 0, max: 1}]}",
		"resourceLimits: {gpus: [{type: t4, min: 0, max: 0}]}",
		"scaleDown: {}",
		"scaleDown: {enabled: true, delayAfterAdd: '0'}",
		"scaleDown: {enabled: true, utilizationThreshold: '.5'}",
		"scaleDown: {enabled: true, cordonNodeBeforeTerminating: Always}",
		"scaleUp: {newPodScaleUpDelay: '10'}",
	} {
		wantText(t, generate(1, spec).Stderr, "[refused-by-api-server]")
		accepted := s.Stream(generate(0, spec, "--accept", "refused-by-api-server").Stdout)
		wantEqual(t, "the number of refusals of "+spec, len(m.offer(accepted)), 1)
	}
}
