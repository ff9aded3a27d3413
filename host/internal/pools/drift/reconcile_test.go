package drift

import (
	"testing"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func TestReconcile(t *testing.T) {
	t.Parallel()
	const set, check = manifest.KindMachineSet, manifest.KindHealthCheck
	for _, c := range []struct {
		kind, cluster, git string
		drift              bool
	}{
		{set, `{"replicas":1}`, `{}`, false},
		{set, `{"replicas":0}`, `{}`, true},
		{set, `{"replicas":2.0}`, `{"replicas":2}`, false},
		{set, `{"authoritativeAPI":"MachineAPI"}`, `{}`, false},
		{set, `{"authoritativeAPI":"ClusterAPI"}`, `{}`, true},
		{set, `{"deletePolicy":"","template":{"spec":{"taints":[],"lifecycleHooks":{}}}}`, `{}`, false},
		{set, `{"template":{"metadata":{"annotations":{"a":""}}}}`, `{}`, true},
		{set, `{"template":{"spec":{"providerSpec":{"value":{"spot":{}}}}}}`, `{"template":{"spec":{"providerSpec":{"value":{}}}}}`, true},
		{check, `{"nodeStartupTimeout":"600s","maxUnhealthy":"100%"}`, `{}`, false},
		{check, `{"unhealthyConditions":[{"timeout":"300s"}]}`, `{"unhealthyConditions":[{"timeout":"5m"}]}`, false},
		{check, `{"unhealthyConditions":[{"timeout":"301s"}]}`, `{"unhealthyConditions":[{"timeout":"5m"}]}`, true},
	} {
		withSpec := func(spec string) *tree.Node {
			n, err := tree.ParseJSON([]byte(`{"metadata":{"name":"a"},"spec":` + spec + `}`))
			if err != nil {
				t.Fatal(err)
			}
			n.Get("spec").Set("selector", tree.NewString("every object has more"))
			return n
		}
		p := newPair(&dump.Object{ID: manifest.ID{Kind: c.kind}, Tree: withSpec(c.cluster)}, withSpec(c.git))
		p.reconcile()
		if drift := !p.Cluster.Equal(p.Git); drift != c.drift {
			t.Errorf("%s against %s: drift is %t, with %s left against %s", c.cluster, c.git, drift, show(p.Cluster), show(p.Git))
		}
	}
}
