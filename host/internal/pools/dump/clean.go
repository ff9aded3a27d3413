package dump

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// serverFields are what the API server and controllers write in metadata.
var serverFields = []string{
	"creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "finalizers", "generation",
	"managedFields", "ownerReferences", "resourceVersion", "selfLink", "uid",
}

// trackingKeys are the labels and annotations by which a tool finds its own objects. One that ends in "/" is a prefix.
var trackingKeys = []string{
	"applyset.kubernetes.io/", "config.k8s.io/owning-inventory",
	"app.kubernetes.io/instance", "argocd.argoproj.io/instance", "argocd.argoproj.io/tracking-id", "argocd.argoproj.io/installation-id",
	"kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace", "kustomize.toolkit.fluxcd.io/checksum",
	"helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace", "meta.helm.sh/",
	"apps.open-cluster-management.io/", "kapp.k14s.io/", "configsync.gke.io/",
}

func isTracking(n *tree.Node) bool {
	return n.Key == "app.kubernetes.io/managed-by" && n.Text == "Helm" || slices.ContainsFunc(trackingKeys, func(key string) bool {
		return n.Key == key || strings.HasSuffix(key, "/") && strings.HasPrefix(n.Key, key)
	})
}

// Clean drops what a cluster and the tools that apply to it add to an object.
func Clean(object *tree.Node) {
	object.Take("status")
	metadata := object.MapAt("metadata")
	for _, key := range serverFields {
		metadata.Take(key)
	}
	dropFrom(metadata, "labels", isTracking)
	dropFrom(metadata, "annotations", func(n *tree.Node) bool {
		return isTracking(n) || n.Key == lastApplied || n.Key == machineset.AutoscalerAnnotation
	})
	for _, taint := range machineset.Of(object).Get(machineset.Taints).Items() {
		if value := taint.Get("value"); value != nil && value.Text == "" {
			taint.Take("value")
		}
	}
}

// dropFrom removes values from the mapping under a key, and the mapping too if nothing is left.
func dropFrom(parent *tree.Node, key string, drop func(*tree.Node) bool) {
	if n := parent.Get(key); n != nil && n.Kind == tree.Map {
		if n.Children = slices.DeleteFunc(n.Children, drop); len(n.Children) == 0 {
			parent.Take(key)
		}
	}
}

// readMetadata takes what the metadata tells, and then cleans the object.
func (o *Object) readMetadata() {
	metadata := o.Tree.Get("metadata")
	labels := metadata.Get("labels")
	if o.Kind == manifest.KindMachineSet {
		o.Scaling = readScaling(o.Set())
		o.Status = readStatus(o.Tree)
	}
	if o.Kind == manifest.KindClusterAutoscaler {
		o.Namespace = "" // a cluster ignores it
	} else if o.Namespace == "" {
		o.Namespace = machineset.Namespace
		metadata.Set("namespace", tree.NewString(o.Namespace))
	}
	o.Deleted = metadata.Get("deletionTimestamp") != nil
	switch {
	case labels.Get("hive.openshift.io/managed").Str() == "true" || labels.Get("hive.openshift.io/machine-pool") != nil:
		o.LeftOut, o.Managed, o.ByHive = "Hive manages it", true, true
	case len(metadata.Get("ownerReferences").Items()) > 0:
		o.LeftOut, o.Managed = "it has an owner", true
	case o.Kind == manifest.KindHealthCheck && o.Name == "machine-api-termination-handler":
		o.LeftOut, o.Managed = "it is the cluster's own", true
	case o.Kind == manifest.KindClusterAutoscaler && o.Name != "default":
		o.LeftOut = "only the one named default has an effect"
	case o.Kind != manifest.KindClusterAutoscaler && o.Namespace != machineset.Namespace:
		o.LeftOut = "it is not in " + machineset.Namespace
	case o.Deleted:
		o.LeftOut = "it is being deleted"
	}
	Clean(o.Tree)
}

// OnlySpec returns the ClusterAutoscaler as capigen.yaml can say it: with no metadata but its name, and without
// the default that a newer CRD fills in, which an older release would refuse.
func OnlySpec(autoscaler *tree.Node) *tree.Node {
	plain := tree.NewMap()
	for _, key := range []string{"apiVersion", "kind"} {
		plain.Set(key, autoscaler.Get(key).Clone())
	}
	plain.MapAt("metadata").Set("name", autoscaler.Get("metadata", "name").Clone())
	spec := autoscaler.Clone().MapAt("spec")
	if spec.Get("enforceNodeGroupMinSize").Str() == "Disabled" {
		spec.Take("enforceNodeGroupMinSize")
	}
	return plain.Set("spec", spec)
}
