package manifest

import (
	"slices"
	"strings"
)

// A Family is a group of objects that one API acts on.
type Family string

// The families.
const (
	ClusterAPI Family = "cluster-api"
	MachineAPI Family = "machine-api"
	// Workers is the part of MachineAPI that is routine to apply to a running cluster: the
	// [WorkerKinds], and the machine templates of sets that are the Cluster API's.
	Workers Family = "workers"
)

// WorkerKinds are the kinds of the family [Workers] that are the same on every platform.
var WorkerKinds = []string{KindMachineSet, KindAutoscaler, KindHealthCheck, KindClusterAutoscaler}

// IsMachineTemplate reports whether a kind, in any letter case, is a cloud's template of Cluster API machines.
func IsMachineTemplate(kind string) bool {
	return strings.HasSuffix(strings.ToLower(kind), "machinetemplate")
}

// In reports whether the object is of the family.
func (o *Object) In(f Family) bool {
	switch f {
	case ClusterAPI:
		return strings.HasPrefix(o.Path, "cluster-api/")
	case MachineAPI:
		return strings.HasPrefix(o.Path, "openshift/")
	case Workers:
		return o.In(MachineAPI) && (slices.Contains(WorkerKinds, o.Kind) || IsMachineTemplate(o.Kind))
	}
	return false
}

// A Selection chooses among a cluster's objects. The zero value chooses all. State files store it.
type Selection struct {
	// Only keeps one family, if it is set.
	Only Family `json:"only,omitempty"`
	// Kinds keeps only these, in any letter case, if there are any.
	Kinds []string `json:"kinds,omitempty"`
	// OmitSecrets drops the Secrets, and every other object that holds a secret.
	OmitSecrets bool `json:"omitSecrets,omitempty"`
}

// Has reports whether the object is chosen.
func (s Selection) Has(o *Object) bool {
	return s.Covers(o) && (!s.OmitSecrets || !o.HasSecrets())
}

// Covers reports whether Only and Kinds let the object through.
func (s Selection) Covers(o *Object) bool {
	return (s.Only == "" || o.In(s.Only)) && s.HasKind(o.Kind)
}

// HasKind reports whether Kinds lets the kind through.
func (s Selection) HasKind(kind string) bool {
	return len(s.Kinds) == 0 || slices.ContainsFunc(s.Kinds, func(k string) bool { return strings.EqualFold(k, kind) })
}
