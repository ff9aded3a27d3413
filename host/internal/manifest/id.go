package manifest

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// MachineAPIGroup is the API group of OpenShift's Machines and MachineSets.
const MachineAPIGroup = "machine.openshift.io"

// ClusterAPIGroup is that of Cluster API's, whose kinds have the same names.
const ClusterAPIGroup = "cluster.x-k8s.io"

// The kinds that the host knows.
const (
	KindSecret            = "Secret"
	KindMachineSet        = "MachineSet"
	KindAutoscaler        = "MachineAutoscaler"
	KindHealthCheck       = "MachineHealthCheck"
	KindClusterAutoscaler = "ClusterAutoscaler"
)

// An ID is what tells one object from another in a cluster.
type ID struct {
	// Group is the API group, without the version.
	Group, Kind, Namespace, Name string
}

// IDOf returns the ID of the object whose content is root.
func IDOf(root *tree.Node) ID {
	return ID{
		Group:     GroupOf(root.Get("apiVersion").Str()),
		Kind:      root.Get("kind").Str(),
		Namespace: root.Get("metadata", "namespace").Str(),
		Name:      root.Get("metadata", "name").Str(),
	}
}

// GroupOf returns the API group of an apiVersion. The core group is "".
func GroupOf(apiVersion string) string {
	return apiVersion[:max(strings.LastIndexByte(apiVersion, '/'), 0)]
}

// String returns Kind/name, for messages. Two IDs may have the same.
func (id ID) String() string { return id.Kind + "/" + id.Name }

// Compare orders IDs by kind and name first.
func (id ID) Compare(other ID) int {
	return slices.Compare([]string{id.Kind, id.Name, id.Group, id.Namespace}, []string{other.Kind, other.Name, other.Group, other.Namespace})
}
