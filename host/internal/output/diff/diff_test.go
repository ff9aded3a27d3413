package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

type objects = []*manifest.Object

func object(kind, name, rest string) *manifest.Object {
	text := fmt.Sprintf("{apiVersion: v1, kind: %s, metadata: {name: %s}, %s}", kind, name, rest)
	o, err := manifest.Read("openshift/"+strings.ToLower(kind)+"_"+name+".yaml", []byte(text))
	if err != nil {
		panic(err)
	}
	return o
}

func set(name, spec string) *manifest.Object { return object("MachineSet", name, "spec: {"+spec+"}") }

// pool has a set for each count, in the zones a, b and so on.
func pool(name string, replicas ...int) (sets objects) {
	for i, n := range replicas {
		o := set(fmt.Sprintf("%s-%c", name, 'a'+i), fmt.Sprint("replicas: ", n))
		o.Pool = name
		sets = append(sets, o)
	}
	return sets
}

func autoscaler(name string, least, most int) *manifest.Object {
	spec := fmt.Sprintf("spec: {minReplicas: %d, maxReplicas: %d, scaleTargetRef: {name: %s}}", least, most, name)
	return object("MachineAutoscaler", name, spec)
}

func at(path string, o *manifest.Object) *manifest.Object {
	moved := *o
	moved.Path = path
	return &moved
}

// brief has a line for each change, with each danger and note up to its colon.
func brief(r diff.Result) (lines []string) {
	for _, c := range r.Changes {
		parts := []string{string(c.Action), c.Object}
		for _, danger := range c.Dangers {
			parts = append(parts, "!", strings.Split(danger.Message, ":")[0])
		}
		for _, note := range c.Notes {
			parts = append(parts, "#", strings.Split(note, ":")[0])
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return lines
}

func TestDangersAndNotes(t *testing.T) {
	const (
		half     = " ! a pool loses more than half its machines"
		zero     = " ! a pool is scaled to zero"
		stays    = " # where nothing prunes, it stays and goes on scaling"
		template = " # a changed template reaches only new Machines"
	)
	role := func(name, role string, replicas int) *manifest.Object {
		const label = "machine.openshift.io/cluster-api-machine-role"
		return set(name, fmt.Sprintf("replicas: %d, template: {metadata: {labels: {%s: %s}}}", replicas, label, role))
	}
	taints := func(list string) objects { return objects{set("s", "template: {spec: {taints: ["+list+"]}}")} }
	zoned := set("s", "zone: b")
	zoned.Zone = []string{"spec.zone"}
	for name, c := range map[string]struct {
		before, after objects
		want          []string
	}{
		"same":           {pool("w", 1, 1), pool("w", 1, 1), nil},
		"grows":          {pool("w", 0), pool("w", 9, 1), []string{"changed MachineSet/w-a", "added MachineSet/w-b"}},
		"loses half":     {pool("w", 2, 2), pool("w", 1, 1), []string{"changed MachineSet/w-a", "changed MachineSet/w-b"}},
		"loses more":     {pool("w", 3, 2), pool("w", 1, 1), []string{"changed MachineSet/w-a" + half, "changed MachineSet/w-b" + half}},
		"one zone empty": {pool("w", 1, 1, 1), pool("w", 1, 1, 0), []string{"changed MachineSet/w-c"}},
		"spreads":        {pool("w", 2), pool("w", 1, 1), []string{"changed MachineSet/w-a", "added MachineSet/w-b"}},
		"scaled to zero": {pool("w", 1, 0), pool("w", 0, 0), []string{"changed MachineSet/w-a" + zero}},
		"beside a larger": {
			append(pool("w", 9), pool("w-gpu", 1)...), append(pool("w", 9), pool("w-gpu", 0)...), []string{"changed MachineSet/w-gpu-a" + zero},
		},
		"zones with unlike names": {
			objects{role("id-edge-nyc-1a", "edge", 1), role("id-edge-bos-1a", "edge", 1)},
			objects{role("id-edge-nyc-1a", "edge", 1), role("id-edge-bos-1a", "edge", 0)}, []string{"changed MachineSet/id-edge-bos-1a"},
		},
		"told by role": {
			objects{role("id-gpu", "gpu", 1), role("id-big", "big", 9)}, objects{role("id-gpu", "gpu", 0), role("id-big", "big", 9)},
			[]string{"changed MachineSet/id-gpu" + zero},
		},
		"removed sets count": {
			pool("w", 3, 3), pool("w", 2), []string{"changed MachineSet/w-a" + half, "removed MachineSet/w-b ! a MachineSet is removed" + half},
		},
		"selector": {
			objects{set("s", "selector: {a: b}")}, objects{set("s", "selector: {a: c}")},
			[]string{"changed MachineSet/s ! a MachineSet's selector changes"},
		},
		"a health check's selector": {
			objects{object("MachineHealthCheck", "h", "spec: {selector: {a: b}}")},
			objects{object("MachineHealthCheck", "h", "spec: {selector: {a: c}}")},
			[]string{"changed MachineHealthCheck/h"},
		},
		"zone": {
			objects{set("s", "zone: a")}, objects{zoned},
			[]string{`changed MachineSet/s ! a MachineSet changes zone under the same name (zone from "a" to "b")`},
		},
		"starts to autoscale": {
			objects{set("s", "replicas: 30")}, objects{set("s", ""), autoscaler("s", 3, 40)},
			[]string{"added MachineAutoscaler/s", "changed MachineSet/s ! a MachineSet loses its replicas"},
		},
		"stops autoscaling": {
			objects{set("s", ""), autoscaler("s", 1, 30)}, objects{set("s", "replicas: 2")},
			[]string{
				"removed MachineAutoscaler/s ! a MachineAutoscaler is removed" + stays,
				"changed MachineSet/s ! a pool may lose more than half its machines",
			},
		},
		"lower maximum": {
			objects{set("s", ""), autoscaler("s", 0, 9)}, objects{set("s", ""), autoscaler("s", 0, 4)},
			[]string{"changed MachineAutoscaler/s ! a pool may lose more than half its machines"},
		},
		"lower minimum": {
			objects{set("s", ""), autoscaler("s", 5, 9)}, objects{set("s", ""), autoscaler("s", 0, 8)}, []string{"changed MachineAutoscaler/s"},
		},
		"replicas of an autoscaled set": {
			objects{set("s", "replicas: 6"), autoscaler("s", 0, 9)}, objects{set("s", "replicas: 0"), autoscaler("s", 0, 9)},
			[]string{"changed MachineSet/s" + half + " # the set is autoscaled, and applying it resets its replicas to 0"},
		},
		"new and autoscaled": {
			nil, objects{set("s", ""), autoscaler("s", 2, 4), set("t", ""), autoscaler("t", 1, 4)},
			[]string{
				"added MachineAutoscaler/s", "added MachineAutoscaler/t",
				"added MachineSet/s # the set starts at 1, and the autoscaler does not raise it to its minimum of 2", "added MachineSet/t",
			},
		},
		"no cluster autoscaler": {
			objects{object("ClusterAutoscaler", "default", "")}, nil,
			[]string{"removed ClusterAutoscaler/default ! the ClusterAutoscaler is removed" + stays},
		},
		"new taint": {taints(""), taints("{key: a, effect: NoSchedule}"), []string{"changed MachineSet/s" + template}},
		"dropped taint": {
			taints("{key: a, effect: NoSchedule}"), taints("{key: a, effect: NoExecute}"),
			[]string{"changed MachineSet/s" + template + " # taints are never taken off nodes"},
		},
		"control plane": {
			objects{object("ControlPlaneMachineSet", "c", "spec: 1")}, objects{object("ControlPlaneMachineSet", "c", "spec: 2")},
			[]string{"changed ControlPlaneMachineSet/c ! the control plane changes"},
		},
		"only moved": {
			objects{at("a/1.yaml", object("ControlPlaneMachineSet", "c", ""))}, objects{object("ControlPlaneMachineSet", "c", "")},
			[]string{"changed ControlPlaneMachineSet/c # moved from a/1.yaml"},
		},
		"two copies": {
			objects{at("a/copy.yaml", object("K", "k", "")), object("K", "k", "")}, objects{object("K", "k", "")}, []string{"removed K/k"},
		},
		"replicas are no number": {objects{set("s", "replicas: many")}, objects{set("s", "replicas: 2")}, []string{"changed MachineSet/s"}},
	} {
		if d := cmp.Diff(c.want, brief(diff.Objects(c.before, c.after, ""))); d != "" {
			t.Errorf("%s (-want +got):\n%s", name, d)
		}
	}
}

func TestCompare(t *testing.T) {
	secret, plane := object("Secret", "s", "stringData: {password: hunter2}"), object("ControlPlaneMachineSet", "c", "")
	file := func(o *manifest.Object, prefix string) outdir.Manifest {
		return outdir.Manifest{Path: o.Path, Data: append([]byte(prefix), o.YAML()...), Secret: o.HasSecrets()}
	}
	written := func(m ...outdir.Manifest) outdir.Contents { return outdir.Contents{Manifests: m, Written: true} }
	stray := file(object("K", "k", "token: hunter2"), "")
	stray.Secret = true
	for name, c := range map[string]struct {
		dir                outdir.Contents
		objects            objects
		want               []string
		unchanged, unknown int
	}{
		"new cluster": {objects: objects{plane}, want: []string{"added ControlPlaneMachineSet/c"}},
		"new control plane": {
			dir: written(), objects: objects{plane}, want: []string{"added ControlPlaneMachineSet/c ! the control plane changes"},
		},
		"up to date": {dir: written(file(plane, ""), file(secret, "")), objects: objects{plane, secret}, unchanged: 2},
		"a comment": {
			dir: written(file(plane, "# mine\n")), objects: objects{plane},
			want: []string{"changed ControlPlaneMachineSet/c # the file differs only in its layout or comments"},
		},
		"not in the clone": {dir: written(outdir.Manifest{Path: secret.Path, Secret: true, Absent: true}), objects: objects{secret}, unknown: 1},
		"damaged": {
			dir: written(file(secret, "[")), objects: objects{secret}, want: []string{"changed Secret/s # the file is not shown"},
		},
		"unmarked secret": {dir: written(stray), want: []string{"removed openshift/k_k.yaml # the file is not shown"}},
	} {
		r := diff.Compare(c.dir, c.objects, "")
		if d := cmp.Diff(c.want, brief(r)); d != "" || r.Unchanged != c.unchanged || r.Unknown != c.unknown {
			t.Errorf("%s: %d unchanged, %d unknown (-want +got):\n%s", name, r.Unchanged, r.Unknown, d)
		}
		if strings.Contains(r.Text(), "hunter2") {
			t.Errorf("%s shows the secret:\n%s", name, r.Text())
		}
	}
}
