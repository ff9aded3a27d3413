// Package clusterfile reads capigen.yaml and the files that it extends: their schema,
// their merging, and the checks that need no MachineSet.
package clusterfile

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Version is the newest format that is read.
const Version = 1

// File is all that users may write.
type File struct {
	Version int      `json:"version" min:"1" default:"1" doc:"Version of this file's format."`
	Extends []string `json:"extends" doc:"Files of the same format, relative to this one, lowest first. Mappings merge, lists replace, pools merge by name, and null removes."`
	Header

	BootImages        string           `json:"bootImages" enum:"cluster,git" doc:"Who owns the MachineSets' boot images. By default the cluster does, in the releases in which it rewrites them."`
	BootImageFields   []string         `json:"bootImageFields" doc:"On a platform with no provider, the boot image's fields, as JSON pointers into the provider spec."`
	ClusterAutoscaler Object           `json:"clusterAutoscaler" doc:"The spec of the ClusterAutoscaler named default, without which no pool scales."`
	HealthChecks      []HealthCheck    `json:"healthChecks" doc:"MachineHealthChecks for several pools, for single sets or by labels. Through extends they merge by name."`
	Zones             map[string]*Zone `json:"zones" doc:"Zones that the base has no set in, by name. Only a pool that lists one under its own zones is in it."`
	Pools             []Pool           `json:"pools" doc:"Machine pools: new ones, and adjustments to those of the install-config."`
}

// Header is what the host needs before it reads any other file.
type Header struct {
	Release string  `json:"release" doc:"The OpenShift release, such as 4.21. --release overrides it."`
	InfraID string  `json:"infraID" doc:"The cluster's infra ID. It must agree with any other source of it."`
	Server  string  `json:"server" doc:"The address of the cluster's API, by which --connect finds its context in the kubeconfig. An install-config implies https://api.<name>.<baseDomain>:6443."`
	Options Options `json:"options" doc:"Defaults for flags."`
	Base    string  `json:"base" doc:"The file of an imported cluster's base, relative to this one. With it, no install-config is read."`

	AcceptWarnings map[string][]string `json:"acceptWarnings" doc:"Warnings, and errors that can be accepted, that are not shown and fail no run: for each code, a list of field paths. A path covers the fields inside it, pools[NAME] is a pool, [*] is any index, and * any field or none. The lists add up through extends."`
}

// Options are defaults for flags. One that is not written is nil or "".
type Options struct {
	Only           string   `json:"only" enum:"cluster-api,machine-api,workers" doc:"As --only: keep one group of objects."`
	Kinds          []string `json:"kinds" doc:"As --kind: keep the objects of these kinds."`
	Secrets        string   `json:"secrets" enum:"include,omit" doc:"As --secrets: what to do with Secrets."`
	Kustomization  *bool    `json:"kustomization" doc:"As --kustomization: also write a kustomization.yaml."`
	Assume         *bool    `json:"assume" doc:"As --assume: replace a missing fact with a documented assumption."`
	Lenient        *bool    `json:"lenient" doc:"As --lenient: make an unknown key a warning."`
	Strict         *bool    `json:"strict" doc:"As --strict: make a warning fail the run."`
	RequireInfraID *bool    `json:"requireInfraID" doc:"As --require-infra-id: never derive the infra ID."`
}

// An Object is a mapping that no schema describes. It is nil if it is not written.
// Its content is taken from the tree, which keeps the spelling of numbers.
type Object map[string]any

// A Pool is a base and its differences from it.
type Pool struct {
	Name    string   `json:"name" required:"true" doc:"A DNS label. A pool that the install-config has (worker, edge) is adjusted; any other is new."`
	Enabled *bool    `json:"enabled" doc:"false drops an inherited pool."`
	From    string   `json:"from" default:"worker" doc:"The pool whose base this one starts from: worker or edge. What this file says of that pool is not inherited."`
	Role    string   `json:"role" doc:"The value of the machines' role and type labels; the pool's name when absent."`
	Zones   []string `json:"zones" doc:"Some of the base's sets, by suffix or by zone, and any of the file's zones; the base's own when absent."`
	Section

	HealthCheck   *PoolHealthCheck  `json:"healthCheck" doc:"A MachineHealthCheck for the pool's machines; {} takes the defaults."`
	Labels        map[string]string `json:"labels" doc:"Labels of the nodes."`
	Taints        []Taint           `json:"taints" doc:"Taints of the nodes."`
	MachineLabels map[string]string `json:"machineLabels" doc:"Labels of the Machines."`
	Annotations   map[string]string `json:"annotations" doc:"Annotations of the MachineSets."`
	Protect       bool              `json:"protect" doc:"Makes any loss of a machine, a label or a taint of the pool a danger in diff."`
	BootImages    string            `json:"bootImages" enum:"cluster,git" doc:"Who owns the pool's boot image, in place of the file's bootImages. Write it beside an image that the pool names."`
	DeletePolicy  string            `json:"deletePolicy" enum:"Random,Newest,Oldest" doc:"Which machines go first when a set is scaled down."`
	Architecture  sdk.Architecture  `json:"architecture" enum:"amd64,arm64,ppc64le,s390x" doc:"The machines' kind of processor. Another than the base's needs an image, from the pool or the facts."`
	Sets          map[string]*Set   `json:"sets" doc:"Exceptions for single sets, by suffix or by zone."`
}

// A Zone is one more set of a base.
type Zone struct {
	From     string            `json:"from" doc:"The base's set that it starts from, by suffix or by zone; the first when absent."`
	Platform map[string]Object `json:"platform" doc:"What does not follow from the zone's name, such as a subnet's ID. It is written as in a pool."`
}

// A Set is an exception to its pool.
type Set struct {
	Name string `json:"name" doc:"The MachineSet's name, in place of <infra ID>-<pool>-<suffix>."`
	Section
}

// A Section is the keys that a pool and its exceptions share.
type Section struct {
	Replicas    *int32            `json:"replicas" min:"0" doc:"Number of machines. A pool's is a total, spread over the sets that have none of their own. A new pool needs this or autoscaling."`
	Autoscaling *Autoscaling      `json:"autoscaling" doc:"A MachineAutoscaler for each set."`
	Platform    map[string]Object `json:"platform" doc:"Machine settings, under a platform's name. Those of other platforms than the cluster's are ignored."`
	Patch       Object            `json:"patch" doc:"A JSON merge patch on each whole MachineSet, applied last."`

	// Path and Tree are the section's place in the merged files, and its content.
	Path sdk.Path   `json:"-"`
	Tree *tree.Node `json:"-"`
}

// Autoscaling is a range of machines.
type Autoscaling struct {
	MinReplicas *int32 `json:"minReplicas" min:"0" doc:"Fewest machines. A pool's is a total, spread over its sets."`
	MaxReplicas *int32 `json:"maxReplicas" min:"1" doc:"Most machines. A pool's is a total, spread over its sets."`
	Name        string `json:"name" doc:"For one set, the MachineAutoscaler's name, in place of the set's."`
	Patch       Object `json:"patch" doc:"A JSON merge patch on each MachineAutoscaler."`
}

// HasRange reports whether a is more than an adjustment of the objects.
func (a *Autoscaling) HasRange() bool {
	return a != nil && a.MinReplicas != nil && a.MaxReplicas != nil
}

// A Taint keeps pods that do not tolerate it off a node.
type Taint struct {
	Key    string `json:"key" required:"true" doc:"The taint's key."`
	Value  string `json:"value" doc:"The taint's value."`
	Effect string `json:"effect" required:"true" enum:"NoSchedule,PreferNoSchedule,NoExecute" doc:"What happens to pods that do not tolerate it."`
}

// ProviderSpec is the key that every platform section has besides its provider's settings.
const ProviderSpec = "providerSpec"

// commonSchema is shared, and never changed.
var commonSchema = sync.OnceValue(derive)

func derive() *schema.Schema {
	s, err := schema.Derive(reflect.TypeFor[File]())
	if err != nil {
		panic(err) // the types above are wrong, as any test would show
	}
	return s
}

// Schema returns the schema of the file, with the sections of these platforms.
func Schema(platforms ...Platform) *schema.Schema {
	s := derive()
	for _, slot := range platformSlots(s) {
		slot.Properties = map[string]*schema.Schema{}
		for _, p := range platforms {
			slot.Properties[p.Name] = p.section()
		}
	}
	return s
}

// platformSlots returns the mappings whose keys are names of platforms.
func platformSlots(s *schema.Schema) []*schema.Schema {
	pool, zone := s.Properties["pools"].Items, s.Properties["zones"].Values()
	return []*schema.Schema{pool.Properties["platform"], pool.Properties["sets"].Values().Properties["platform"], zone.Properties["platform"]}
}

// A Platform is a cluster's platform, as far as its sections go.
type Platform struct {
	Name string
	// Release decides which settings there are.
	Release release.Version
	// Settings is the schema of the provider's settings. If it is nil, any setting is an error.
	Settings *schema.Schema
	// NoSettings is that error's summary.
	NoSettings string
}

func (p Platform) section() *schema.Schema {
	s := schema.Schema{Type: schema.Object, Additional: false}
	if p.Settings != nil {
		s = *p.Settings
	}
	properties := map[string]*schema.Schema{}
	maps.Copy(properties, s.Properties)
	properties[ProviderSpec] = &schema.Schema{
		Type: schema.Object, Description: "A JSON merge patch on the provider spec, applied after the settings.",
	}
	s.Properties, s.Description = properties, "Settings for platform "+p.Name+"."
	return &s
}

// IsPublicKey reports whether key names a field of the file or of a pool, none of which holds a secret.
func IsPublicKey(key string) bool {
	holders := []*schema.Schema{commonSchema(), commonSchema().Properties["pools"].Items}
	return slices.ContainsFunc(holders, func(s *schema.Schema) bool { return s.Properties[key] != nil })
}
