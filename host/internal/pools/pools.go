// Package pools is the one way from a base to objects. A pool is a base and its
// differences from it, whether the base is a provider's MachineSets or was imported.
// The package knows no cloud, and treats objects as plain data.
package pools

import (
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Provider is a provider's part in pools. All but Platform is optional.
type Provider struct {
	Platform string
	*providerv1.PoolSupport
	Annotator machineset.Annotator
	// UpdatesImages is set if the cluster, at its release, updates boot images by default.
	UpdatesImages bool
	// Apply asks the provider for a spec in place of each that [Groups.Proto] has. It
	// reports the provider's diagnostics, with [Groups.Locate], and returns nil if one is an error.
	Apply func(Groups) ([][]Spec, error)
}

// A Spec is a provider spec as the provider has returned it.
type Spec struct {
	Tree *tree.Node
	// Traits may be nil.
	Traits *providerv1.Traits
}

// An Object is one of the objects that pools give.
type Object struct {
	// Path is its file. It is empty if the object replaces its Base.
	Path string
	Tree *tree.Node
	// Base is the set that a MachineSet started from, and Pool the name of its pool.
	Base *BaseSet
	Pool string
	// Autoscaled marks a MachineSet that has no replicas, since something else scales it.
	Autoscaled bool
	// Protected marks one whose pool has protect.
	Protected bool
	// Image is what the files say of its boot image.
	Image machineset.ImagePolicy
}

// A Result is the objects of all pools. It is of no use if an error was reported.
type Result struct {
	Objects []Object
	// BaseSets are the base's own, and then those of the file's zones.
	BaseSets []*BaseSet
	// Notes are for the user, and are about no one line.
	Notes []string
}

// A Request is one cluster's pools.
type Request struct {
	Settings *clusterfile.Settings
	Base     *Base
	Provider Provider
	// Release is the cluster's, and zero if it is not known.
	Release release.Version
	// ForInstaller says that the objects are created once and never applied, so that an autoscaled set can have replicas.
	ForInstaller bool
}

// Build returns the pools' objects, and reports the user's mistakes to out, by their
// paths in the settings. It changes nothing in the base. An error means that the provider has failed.
func Build(req Request, out *sdk.Diagnostics) (Result, error) {
	b := &builder{
		settings: req.Settings, out: out, base: req.Base, provider: req.Provider, release: req.Release, forInstaller: req.ForInstaller,
		owners: map[manifest.ID]string{}, checked: map[*tree.Node]bool{}, addresses: map[string]*set{},
	}
	var err error
	if b.baseSets, err = b.addZones(); err != nil {
		return Result{}, err
	}
	b.result.BaseSets = b.baseSets
	if !b.plan() {
		return Result{}, nil
	}
	if err := b.applySettings(b.groupSets()); err != nil {
		return Result{}, err
	}
	for _, id := range b.base.Taken {
		b.owners[id] = "the install-config"
	}
	for _, p := range b.pools {
		for _, set := range p.sets {
			b.addMachineSet(set)
			b.addAutoscaler(set)
		}
	}
	b.checkOverlaps()
	finished := b.takeInventory()
	b.addHealthChecks(finished)
	b.addClusterAutoscaler(finished)
	return b.result, nil
}

type builder struct {
	settings *clusterfile.Settings
	out      *sdk.Diagnostics
	base     *Base
	provider Provider

	release      release.Version
	forInstaller bool

	// baseSets are the base's own, and then those of the file's zones.
	baseSets  []*BaseSet
	addresses map[string]*set // who has each static address
	pools     []*pool
	owners    map[manifest.ID]string // who gives each object
	checked   map[*tree.Node]bool    // the patches that have been checked
	// specsUnknown is set if the provider has refused a pool, and so given no specs.
	specsUnknown bool
	result       Result
}

// add adds a new object, whose name was decided at the path, unless that name is taken.
func (b *builder) add(o Object, owner string, at sdk.Path) bool {
	id := manifest.IDOf(o.Tree)
	if other, taken := b.owners[id]; taken {
		b.out.Error(at, sdk.CodeDuplicate, "gives a second %s named %s; %s has the first", id.Kind, id.Name, other)
		return false
	}
	b.owners[id] = owner
	o.Path = Path(id.Kind, id.Name)
	b.result.Objects = append(b.result.Objects, o)
	return true
}

// Path returns the file of an object that is not the installer's.
func Path(kind, name string) string {
	return "openshift/" + strings.ToLower(kind) + "_" + name + ".yaml"
}

// refuse reports an error. A running cluster may have its cause, and must still be
// imported, so on an imported one it has the second code, which can be accepted.
func (b *builder) refuse(at sdk.Path, code, acceptable sdk.Code, format string, args ...any) sdk.Diagnostic {
	if b.base.Imported {
		return b.out.Warning(at, acceptable, format, args...)
	}
	return b.out.Error(at, code, format, args...)
}
