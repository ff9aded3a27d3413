// Package api declares the provider spec of a bare-metal Machine. Its upstream module,
// github.com/openshift/cluster-api-provider-baremetal, requires a version that does not
// exist, and so breaks `go list -m all` in any module that imports it.
package api

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is that of [BareMetalMachineProviderSpec].
var GroupVersion = schema.GroupVersion{Group: "baremetal.cluster.k8s.io", Version: "v1alpha1"}

// BareMetalMachineProviderSpec says which hosts a Machine may claim, and how its host is installed.
type BareMetalMachineProviderSpec struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	// Image is what old clusters have in place of CustomDeploy.
	Image        Image                   `json:"image"`
	CustomDeploy CustomDeploy            `json:"customDeploy,omitzero"`
	UserData     *corev1.SecretReference `json:"userData,omitempty"`
	HostSelector HostSelector            `json:"hostSelector"`
}

// An Image is a disk image to write to a host.
type Image struct {
	URL      string `json:"url"`
	Checksum string `json:"checksum"`
}

// CustomDeploy names a step of the deploy agent that installs a host.
type CustomDeploy struct {
	Method string `json:"method"`
}

// A HostSelector matches the BareMetalHosts whose labels meet all of it.
type HostSelector struct {
	MatchLabels      map[string]string `json:"matchLabels,omitempty"`
	MatchExpressions []Requirement     `json:"matchExpressions,omitempty"`
}

// A Requirement is a condition on one label. Its operators are those of
// k8s.io/apimachinery/pkg/selection, and not those of a LabelSelector.
type Requirement struct {
	Key      string   `json:"key"`
	Operator string   `json:"operator"`
	Values   []string `json:"values,omitempty"`
}

// Equal reports whether the two are written alike.
func (r Requirement) Equal(other Requirement) bool {
	return r.Key == other.Key && r.Operator == other.Operator && slices.Equal(r.Values, other.Values)
}

// DeepCopyObject implements [runtime.Object].
func (s *BareMetalMachineProviderSpec) DeepCopyObject() runtime.Object {
	c := *s
	s.DeepCopyInto(&c.ObjectMeta)
	c.UserData = s.UserData.DeepCopy()
	c.HostSelector.MatchLabels = maps.Clone(s.HostSelector.MatchLabels)
	c.HostSelector.MatchExpressions = slices.Clone(s.HostSelector.MatchExpressions)
	for i, r := range s.HostSelector.MatchExpressions {
		c.HostSelector.MatchExpressions[i].Values = slices.Clone(r.Values)
	}
	return &c
}
