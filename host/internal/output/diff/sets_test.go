package diff_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func TestAProtectedPool(t *testing.T) {
	const (
		template = " # a changed template reaches only new Machines"
		machines = " ! a protected pool may lose machines"
		label    = " ! a protected pool loses a label, or its value" + template
	)
	labels := func(text string) string { return "template: {spec: {metadata: {labels: {" + text + "}}}}" }
	taints := func(text string) string { return "template: {spec: {taints: [" + text + "]}}" }
	for _, c := range []struct{ before, after, want string }{
		{"replicas: 9", "replicas: 8", machines},
		{"replicas: 8", "replicas: 9", ""},
		{labels("a: b, c: d"), labels("a: b"), label},
		{labels("a: b"), labels("a: c"), label},
		{labels("a: b"), labels("a: b, c: d"), template},
		{"template: {metadata: {labels: {a: b}}}", "template: {}", label},
		{taints("{key: a, value: b}"), taints("{key: a, value: c}"), " ! a protected pool loses a taint, or its value" + template},
		{taints("{key: b}"), taints("{key: a}, {key: b}"), template},
	} {
		for _, protectedBefore := range []bool{true, false} {
			before, after := set("s", c.before), set("s", c.after)
			before.Protected, after.Protected = protectedBefore, !protectedBefore
			if d := cmp.Diff([]string{"changed MachineSet/s" + c.want}, brief(diff.Objects(objects{before}, objects{after}, ""))); d != "" {
				t.Errorf("from %s to %s (-want +got):\n%s", c.before, c.after, d)
			}
		}
	}

	protected := set("s", "")
	protected.Protected = true
	lowered := diff.Objects(objects{protected, autoscaler("s", 3, 9)}, objects{protected, autoscaler("s", 2, 9)}, "")
	if d := cmp.Diff([]string{"changed MachineAutoscaler/s" + machines}, brief(lowered)); d != "" {
		t.Errorf("a lower minimum (-want +got):\n%s", d)
	}
}

func TestAChangedArchitecture(t *testing.T) {
	withArchitecture := func(name string) objects {
		o := set("s", "")
		o.Root.MapAt("metadata", "annotations").Set("capacity.cluster-autoscaler.kubernetes.io/labels", tree.NewString("a=b,"+name))
		o.ImageUpdated = true
		return objects{o}
	}
	const amd, arm = "kubernetes.io/arch=amd64", "kubernetes.io/arch=arm64"
	for _, c := range []struct {
		before, after string
		dangers       int
	}{{amd, arm, 1}, {"", arm, 1}, {arm, amd, 1}, {"", amd, 0}, {arm, "", 0}} {
		if got := diff.Objects(withArchitecture(c.before), withArchitecture(c.after), "").Changes[0].Dangers; len(got) != c.dangers {
			t.Errorf("from %q to %q: got %v", c.before, c.after, got)
		}
	}
}

func TestSetsOfTheTwoAPIsAreTwoObjects(t *testing.T) {
	in := func(group string) objects {
		o, err := manifest.Read("openshift/s.yaml", fmt.Appendf(nil, "{apiVersion: %s/v1, kind: MachineSet, metadata: {name: s}}", group))
		if err != nil {
			t.Fatal(err)
		}
		return objects{o}
	}
	want := []string{"removed MachineSet/s ! a MachineSet is removed", "added MachineSet/s"}
	if d := cmp.Diff(want, brief(diff.Objects(in("machine.openshift.io"), in("cluster.x-k8s.io"), ""))); d != "" {
		t.Errorf("(-want +got):\n%s", d)
	}
}
