package pools

import (
	"slices"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (b *builder) addClusterAutoscaler() {
	at := sdk.Field("clusterAutoscaler")
	if spec := b.settings.Tree.Get("clusterAutoscaler"); spec != nil {
		object := newObject("autoscaling.openshift.io/v1", manifest.KindClusterAutoscaler, "default", "")
		object.Set("spec", mergepatch.Apply(nil, spec))
		b.checkPatch(nil, patch{spec, at}, clusterAutoscalerShape)
		b.checkClusterAutoscaler(object.Get("spec"), at)
		b.add(Object{Tree: object}, "clusterAutoscaler", at)
	} else if slices.ContainsFunc(b.result.Objects, func(o Object) bool { return o.Tree.Get("kind").Str() == manifest.KindAutoscaler }) {
		b.result.Notes = append(b.result.Notes,
			"a pool autoscales, but nothing scales without a ClusterAutoscaler: add clusterAutoscaler to capigen.yaml, unless the cluster has one")
	}
}

// checkClusterAutoscaler reports what its CRD requires, and the ranges that its webhook refuses.
func (b *builder) checkClusterAutoscaler(spec *tree.Node, at sdk.Path) {
	require := func(n *tree.Node, at sdk.Path, keys ...string) {
		for _, key := range keys {
			if n != nil && n.Kind == tree.Map && n.Get(key) == nil {
				b.refuse(at.Child(key), sdk.CodeMissing, sdk.CodeRefusedByAPIServer, "is required")
			}
		}
	}
	checkRange := func(n *tree.Node, at sdk.Path) {
		require(n, at, "min", "max")
		if most := n.Get("max"); most != nil && most.Kind == tree.Number && n.Get("min").Int() > most.Int() {
			b.refuse(at.Child("min"), sdk.CodeConflict, sdk.CodeRefusedByAPIServer, "is above max, which is %d", most.Int())
		}
	}
	require(spec.Get("scaleDown"), at.Child("scaleDown"), "enabled")
	limits, at := spec.Get("resourceLimits"), at.Child("resourceLimits")
	checkRange(limits.Get("cores"), at.Child("cores"))
	checkRange(limits.Get("memory"), at.Child("memory"))
	for i, gpu := range limits.Get("gpus").Items() {
		require(gpu, at.Child("gpus").Index(i), "type")
		checkRange(gpu, at.Child("gpus").Index(i))
	}
}
