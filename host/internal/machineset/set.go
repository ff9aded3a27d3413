// Package machineset knows where a MachineSet of the Machine API keeps what, and what its CRD and its controllers make of that.
package machineset

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Namespace is the only one that the Machine API watches.
const Namespace = "openshift-machine-api"

// The labels by which the Machine API groups machines.
const (
	ClusterLabel = "machine.openshift.io/cluster-api-cluster"
	SetLabel     = "machine.openshift.io/cluster-api-machineset"
	RoleLabel    = "machine.openshift.io/cluster-api-machine-role"
	TypeLabel    = "machine.openshift.io/cluster-api-machine-type"
)

// OSStreamLabel names the operating system that a set boots, such as rhel-9.
const OSStreamLabel = "machineconfiguration.openshift.io/osstream"

// A Part is a place in a MachineSet, as the keys that lead to it.
type Part []string

// The parts.
var (
	Labels         = Part{"metadata", "labels"}
	Annotations    = Part{"metadata", "annotations"}
	Replicas       = Part{"spec", "replicas"}
	DeletePolicy   = Part{"spec", "deletePolicy"}
	Selector       = Part{"spec", "selector"}
	MachineLabels  = Part{"spec", "template", "metadata", "labels"}
	MachineSpec    = Part{"spec", "template", "spec"}
	NodeLabels     = Part{"spec", "template", "spec", "metadata", "labels"}
	Taints         = Part{"spec", "template", "spec", "taints"}
	LifecycleHooks = Part{"spec", "template", "spec", "lifecycleHooks"}
	// AuthoritativeAPI says which API's controllers serve the set, and MachinesAPI its machines.
	AuthoritativeAPI = Part{"spec", "authoritativeAPI"}
	MachinesAPI      = Part{"spec", "template", "spec", "authoritativeAPI"}
	ProviderSpec     = Part{"spec", "template", "spec", "providerSpec", "value"}
)

// A Set is a MachineSet, or a merge patch of one. It is a view of the tree, and no copy.
type Set struct{ Tree *tree.Node }

// Of returns the set whose content is root. With nil it has no parts.
func Of(root *tree.Node) Set { return Set{root} }

// Clone returns a copy that shares nothing with s.
func (s Set) Clone() Set { return Set{s.Tree.Clone()} }

// Get returns a part, or nil.
func (s Set) Get(part Part) *tree.Node { return s.Tree.Get(part...) }

// Map returns a part that is a mapping, and makes it if it is not there.
func (s Set) Map(part Part) *tree.Node { return s.Tree.MapAt(part...) }

// Put replaces a part. With nil it removes it.
func (s Set) Put(part Part, value *tree.Node) {
	parent, key := part[:len(part)-1], part[len(part)-1]
	if value == nil {
		s.Get(parent).Take(key)
		return
	}
	s.Map(parent).Set(key, value)
}

// Name returns the set's name.
func (s Set) Name() string { return s.Tree.Get("metadata", "name").Str() }

// ProviderSpec returns the part that only the platform's provider understands, or nil.
func (s Set) ProviderSpec() *tree.Node { return s.Get(ProviderSpec) }

// HasProviderSpec reports whether it has one that is a mapping.
func (s Set) HasProviderSpec() bool {
	spec := s.ProviderSpec()
	return spec != nil && spec.Kind == tree.Map
}

// MachineLabel returns the value of a label of the set's machines, or "".
func (s Set) MachineLabel(key string) string { return s.Get(MachineLabels).Get(key).Str() }

// IsWindows reports whether the set's machines run Windows.
func (s Set) IsWindows() bool { return s.MachineLabel("machine.openshift.io/os-id") == "Windows" }

// IsMirror reports whether the set has been handed to Cluster API, after which the cluster refuses a change to its spec.
func (s Set) IsMirror() bool { return s.Get(AuthoritativeAPI).Str() == "ClusterAPI" }

// SpecDigest returns text that differs for two sets whose specs do.
func (s Set) SpecDigest() string {
	spec := s.Tree.Get("spec").Clone()
	_ = spec.Sort() // a repeated key is reported elsewhere
	return fmt.Sprintf("sha256:%x", sha256.Sum256(spec.AppendJSON(nil)))
}

// DropAnnotations removes those that match, and their mapping if none is left.
func (s Set) DropAnnotations(match func(key string) bool) {
	annotations := s.Get(Annotations)
	if len(annotations.Items()) == 0 {
		return
	}
	annotations.Children = slices.DeleteFunc(annotations.Children, func(n *tree.Node) bool { return match(n.Key) })
	if len(annotations.Children) == 0 {
		s.Put(Annotations, nil)
	}
}

// LostKeys returns the keys that a provider spec lacks, if it has only the first keys of
// a whole one. That is what is left when a file is cut short inside it.
func LostKeys(keys, whole []string) []string {
	if len(keys) >= len(whole) || !slices.Equal(keys, whole[:len(keys)]) {
		return nil
	}
	return whole[len(keys):]
}
