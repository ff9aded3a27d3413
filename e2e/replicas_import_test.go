package e2e

import (
	"slices"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	minSizeAnnotation = "machine.openshift.io/cluster-api-autoscaler-node-group-min-size"
	maxSizeAnnotation = "machine.openshift.io/cluster-api-autoscaler-node-group-max-size"
)

// manageReplicas gives the field one manager for each operation.
func manageReplicas(set object.Object, operations ...string) {
	var managers []any
	for _, operation := range operations {
		fields := map[string]any{"f:spec": map[string]any{"f:replicas": map[string]any{}}}
		managers = append(managers, map[string]any{"manager": operation, "operation": operation, "fieldsV1": fields})
	}
	set.Set("metadata.managedFields", managers)
}

func TestImportRefusesToLoseReplicas(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		change func(d *exampleDump)
		// refusal is empty if the import succeeds.
		refusal []string
	}{
		"no autoscalers in the dump": {func(d *exampleDump) {
			d.objects = slices.DeleteFunc(d.objects, func(o object.Object) bool { return o.Kind() == "MachineAutoscaler" })
		}, []string{"which the dump lacks", "machineautoscalers,clusterautoscalers -n openshift-machine-api -o yaml --show-managed-fields"}},
		"last applied": {func(d *exampleDump) {
			annotate(d.batch, "kubectl.kubernetes.io/last-applied-configuration", `{"spec":{"replicas":3}}`)
		}, []string{"[resets-replicas]", "pause syncing", "oc patch"}},
		"one applier": {func(d *exampleDump) { manageReplicas(d.batch, "Apply") }, []string{"[resets-replicas]", "oc patch"}},
		"tracked, without managed fields": {func(d *exampleDump) {
			annotate(d.batch, "argocd.argoproj.io/tracking-id", "machines")
		}, []string{"[resets-replicas]", "--show-managed-fields"}},
		"a second manager":         {func(d *exampleDump) { manageReplicas(d.batch, "Apply", "Update") }, nil},
		"an applier of fixed sets": {func(d *exampleDump) { manageReplicas(d.worker, "Apply") }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			writeExample(s, c.change)
			wantText(t, s.Capigen(min(len(c.refusal), 1), "import", "live.yaml").Stderr, c.refusal...)
			_, written := s.Files(".")["capigen.yaml"]
			wantEqual(t, "whether it has written", written, c.refusal == nil)
		})
	}
}

func TestDriftOfSizes(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	importExample(s, nil)
	for want, change := range map[string]func(d *exampleDump){
		"Git has a fixed number": func(d *exampleDump) {
			d.worker.Set("spec.replicas", 40)
			annotate(d.worker, minSizeAnnotation, "2")
			annotate(d.worker, maxSizeAnnotation, "50")
		},
		"max-size":                          func(d *exampleDump) { annotate(d.batch, maxSizeAnnotation, "60") },
		"-batch-us-east-2b --replicas=1":    func(d *exampleDump) { d.batch.Set("spec.replicas", 0) },
		"an apply would reset its replicas": func(d *exampleDump) { manageReplicas(d.batch, "Apply") },
		"exclude-node-draining":             func(d *exampleDump) { annotate(d.worker, "machine.openshift.io/exclude-node-draining", "") },
		"it is being deleted":               func(d *exampleDump) { d.worker.Set("metadata.deletionTimestamp", "2025-01-01T00:00:00Z") },
	} {
		writeExample(s, change)
		wantText(t, s.Capigen(1, "diff", "--live", "live.yaml").Stdout, want)
	}
}

func TestASetThatFollowsItsHostsHasNoReplicas(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	withHosts := func(n int) {
		writeExample(s, func(d *exampleDump) {
			annotate(d.worker, "metal3.io/autoscale-to-hosts", "")
			d.worker.Set("spec.replicas", n)
		})
	}
	withHosts(2)
	s.Capigen(0, "import", "live.yaml")
	wantEqual(t, "the replicas", textsOf(poolSets(s, ".", "worker"), "spec.replicas"), ", 1, 1")
	withHosts(7)
	s.Capigen(0, "diff", "--live", "live.yaml")
}

func TestReplicasAndAutoscalingExcludeEachOther(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	aws.copyExample(s, "c")
	const fixed, scaled = "replicas: 3", "autoscaling: {minReplicas: 3, maxReplicas: 9}"
	head := "release: '4.21'\ninfraID: " + runningID + "\n"
	write := func(lower, upper string) {
		s.Write("defaults.yaml", "pools: [{name: batch, "+lower+"}]")
		s.Write("c/capigen.yaml", head+"extends: [../defaults.yaml]\npools: [{name: batch, "+upper+"}]")
	}
	write(fixed, scaled)
	wantEqual(t, "autoscaling over replicas", textsOf(poolSets(s, "c", "batch"), "spec.replicas"), ", , ")
	write(scaled, fixed)
	wantEqual(t, "replicas over autoscaling", textsOf(poolSets(s, "c", "batch"), "spec.replicas"), "1, 1, 1")
	wantNoText(t, s.Capigen(0, "generate", "c", "--only", "workers").Stdout, "MachineAutoscaler")
	write(fixed, fixed+", "+scaled)
	wantText(t, s.Capigen(1, "validate", "c").Stderr, "[resets-replicas]", "pools[batch].replicas")

	s.Write("c/capigen.yaml", head+"pools: [{name: worker, "+scaled+"}]")
	wantEqual(t, "the install-config's pool", textsOf(poolSets(s, "c", "worker"), "spec.replicas"), ", , ")
}
