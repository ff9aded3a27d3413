package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

const (
	minSizeAnnotation = "machine.openshift.io/cluster-api-autoscaler-node-group-min-size"
	maxSizeAnnotation = "machine.openshift.io/cluster-api-autoscaler-node-group-max-size"
)

// An exampleDump is the objects of examples/running-cluster, for a test to change.
type exampleDump struct {
	objects []object.Object
	// batch is autoscaled from 1 to 6, and worker has 2 replicas.
	batch, worker object.Object
}

// writeExample writes that cluster to live.yaml, after a change that may be nil.
func writeExample(s *sandbox.Sandbox, change func(d *exampleDump)) {
	d := &exampleDump{objects: s.Stream(oldCluster(s))[0].All("items")}
	sets := ofKind(d.objects, "MachineSet")
	d.batch, d.worker = sets[0], sets[1]
	if change != nil {
		change(d)
	}
	s.Write("live.yaml", stream(d.objects))
}

func annotate(o object.Object, key, value string) { o.At("metadata.annotations")[key] = value }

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
	writeExample(s, nil)
	s.Capigen(0, "import", "live.yaml")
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
	wantEqual(t, "the replicas", replicasOf(s, ".", "worker"), "- 1 1")
	withHosts(7)
	s.Capigen(0, "diff", "--live", "live.yaml")
}

// replicasOf lists those of a pool's sets, with "-" for none.
func replicasOf(s *sandbox.Sandbox, dir, pool string) string {
	var all []string
	for _, set := range poolSets(s, dir, pool) {
		if replicas := set.Text("spec.replicas"); replicas != "" {
			all = append(all, replicas)
		} else {
			all = append(all, "-")
		}
	}
	return strings.Join(all, " ")
}

// poolSets returns the sets that a directory gives whose names have the pool's.
func poolSets(s *sandbox.Sandbox, dir, pool string) []object.Object {
	s.T.Helper()
	sets := ofKind(s.Stream(s.Capigen(0, "generate", dir, "--only", "workers").Stdout), "MachineSet")
	return slices.DeleteFunc(sets, func(set object.Object) bool { return !strings.Contains(set.Name()+"-", "-"+pool+"-") })
}

func TestReplicasAndAutoscalingExcludeEachOther(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	clouds[0].copyExample(s, "c")
	const fixed, scaled = "replicas: 3", "autoscaling: {minReplicas: 3, maxReplicas: 9}"
	head := "release: '4.21'\ninfraID: " + runningID + "\n"
	write := func(lower, upper string) {
		s.Write("defaults.yaml", "pools: [{name: batch, "+lower+"}]")
		s.Write("c/capigen.yaml", head+"extends: [../defaults.yaml]\npools: [{name: batch, "+upper+"}]")
	}
	write(fixed, scaled)
	wantEqual(t, "autoscaling over replicas", replicasOf(s, "c", "batch"), "- - -")
	write(scaled, fixed)
	wantEqual(t, "replicas over autoscaling", replicasOf(s, "c", "batch"), "1 1 1")
	wantNoText(t, s.Capigen(0, "generate", "c", "--only", "workers").Stdout, "MachineAutoscaler")
	write(fixed, fixed+", "+scaled)
	wantText(t, s.Capigen(1, "validate", "c").Stderr, "[resets-replicas]", "pools[batch].replicas")

	s.Write("c/capigen.yaml", head+"pools: [{name: worker, "+scaled+"}]")
	wantEqual(t, "the install-config's pool", replicasOf(s, "c", "worker"), "- - -")
}
