package diff_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/diff"
)

// machines is a set of the cluster "id" as a file has it, with no pool.
func machines(name, role string, replicas int, providerSpec string) *manifest.Object {
	const prefix = "machine.openshift.io/cluster-api-"
	o, err := manifest.Read("openshift/"+name+".yaml", fmt.Appendf(nil, `
apiVersion: v1
kind: MachineSet
metadata: {name: id-%s, labels: {%scluster: id}}
spec: {replicas: %d, template: {metadata: {labels: {%smachine-role: %s}}, spec: {providerSpec: {value: {%s}}}}}`,
		name, prefix, replicas, prefix, role, providerSpec))
	if err != nil {
		panic(err)
	}
	return o
}

// announced is the set as a provider gives it.
func announced(pool string, o *manifest.Object) *manifest.Object {
	o.Pool, o.Size, o.Image = pool, []string{"cores", "ram"}, []string{"boot"}
	return o
}

func TestMachines(t *testing.T) {
	worker := func(replicas int, providerSpec string) *manifest.Object {
		return machines("worker-a", "worker", replicas, providerSpec)
	}
	plane := func(size string) objects {
		return objects{object("ControlPlaneMachineSet", "c", "spec: {replicas: 3, template: {m: {providerSpec: {value: {vmType: "+size+"}}}}}")}
	}
	for name, c := range map[string]struct {
		before, after objects
		want          []string
	}{
		"announced fields": {
			objects{worker(2, "cores: 4, ram: 16, boot: {id: old, tag: ''}, bootType: a, disk: {size: 1}")},
			objects{announced("worker", worker(3, "cores: 8, ram: 16, boot: {id: new, tag: ''}, bootType: a, disk: {size: 2}"))},
			[]string{"{worker changed {2 3} {cores=4 ram=16 cores=8 ram=16} {old new} map[disk.size:{1 2}]}"},
		},
		"no provider": {
			objects{worker(2, "machineType: small, disks: [{image: old, diskType: ssd}]")},
			objects{worker(2, "machineType: large, disks: [{image: old, diskType: ssd}], spot: {}")},
			[]string{"{worker changed {2 2} {small large} {old old} map[spot:{ {}}]}"},
		},
		"one set of two": {
			objects{worker(1, "vmType: small"), machines("worker-b", "worker", 1, "vmType: small")},
			objects{worker(1, "vmType: small"), machines("worker-b", "worker", 1, "vmType: large")},
			[]string{"{worker changed {2 2} {small large, small} { } map[]}"},
		},
		"the autoscaler alone": {
			objects{worker(2, ""), autoscaler("id-worker-a", 1, 4)}, objects{worker(2, ""), autoscaler("id-worker-a", 1, 6)},
			[]string{"{worker changed {1-4 1-6} { } { } map[]}"},
		},
		"pools that share a role": {
			objects{
				worker(1, ""), machines("worker-big-a", "worker", 1, ""), machines("worker-big-b", "worker", 1, ""), machines("x", "worker", 1, ""),
			},
			objects{announced("worker", worker(1, "")), announced("worker-big", machines("worker-big-a", "worker", 2, ""))},
			[]string{"{worker-big changed {2 2} { } { } map[MachineSets:{2 1}]}", "{x removed {1 } { } { } map[]}"},
		},
		"a pool for another": {
			objects{machines("old-a", "old", 1, "ram: 8"), machines("old-b", "old", 1, "ram: 8")},
			objects{announced("new", machines("new-a", "worker", 0, "ram: 16"))},
			[]string{"{new added { 0} { 16} { } map[]}", "{old removed {2 } {8 } { } map[]}"},
		},
		"a removed pool with another's role": {
			objects{worker(1, ""), machines("worker-b", "worker", 1, ""), machines("gpu-a", "worker", 1, ""), machines("gpu-b", "worker", 1, "")},
			objects{worker(1, ""), machines("worker-b", "worker", 1, "")}, []string{"{gpu removed {2 } { } { } map[]}"},
		},
		"control plane": {plane("small"), plane("large"), []string{"{control plane changed {3 3} {small large} { } map[]}"}},
		"no machine":    {objects{set("s", "deletePolicy: a")}, objects{set("s", "deletePolicy: b")}, nil},
	} {
		var got []string
		for _, pool := range diff.Objects(c.before, c.after, "").Pools {
			got = append(got, fmt.Sprint(pool))
		}
		if d := cmp.Diff(c.want, got); d != "" {
			t.Errorf("%s (-want +got):\n%s", name, d)
		}
	}
}
