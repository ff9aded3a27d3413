// Package kube builds the objects that are the same on every cloud, with the
// OpenShift installer's names, labels and file paths.
//
// A provider places its machines once, makes its cloud's own object for each,
// and hands them to the results of [NewClusterAPI] and [NewMachineAPI], which add
// everything around them.
package kube

import (
	"reflect"

	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // the version that the installer writes
)

const (
	// ClusterAPINamespace holds every namespaced object under cluster-api/.
	ClusterAPINamespace = "openshift-cluster-api-guests"
	// MachineAPINamespace holds the objects under openshift/, but for those of a [ClusterAPISet].
	MachineAPINamespace = "openshift-machine-api"
)

// withOSStream adds the label of an OS stream to labels, unless the stream is "".
func withOSStream(labels map[string]string, stream string) map[string]string {
	if stream != "" {
		labels["machineconfiguration.openshift.io/osstream"] = stream
	}
	return labels
}

// An Object is a pointer to any upstream API type, or an *unstructured.Unstructured.
type Object interface {
	metav1.Object
	runtime.Object
}

// Types returns the value of [sdk.Provider.Types] for a provider that uses this
// package, given its own types.
func Types(own ...any) []any {
	return append(own, new(clusterv1.Cluster), new(clusterv1.Machine), new(corev1.Namespace),
		new(machinev1beta1.Machine), new(machinev1beta1.MachineSet), new(machinev1.ControlPlaneMachineSet))
}

// Typed gives an object its apiVersion, and the kind that its Go type is named
// after, and returns it. An Unstructured keeps the kind that it has.
func Typed[T runtime.Object](gv schema.GroupVersion, object T) T {
	kind := reflect.TypeOf(object).Elem().Name()
	if _, ok := any(object).(runtime.Unstructured); ok {
		kind = object.GetObjectKind().GroupVersionKind().Kind
	}
	object.GetObjectKind().SetGroupVersionKind(gv.WithKind(kind))
	return object
}

// typeIfNeeded gives gv to an object with no apiVersion, or "v1" if it is of a core kind.
func typeIfNeeded(gv schema.GroupVersion, object Object) {
	switch object.(type) {
	case *corev1.Namespace, *corev1.Secret, *corev1.ConfigMap:
		gv = corev1.SchemeGroupVersion
	}
	gvk := object.GetObjectKind().GroupVersionKind()
	if gvk.Empty() {
		Typed(gv, object)
	} else if gvk.Version == "" {
		object.GetObjectKind().SetGroupVersionKind(gv.WithKind(gvk.Kind))
	}
}
