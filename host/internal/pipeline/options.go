package pipeline

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk/driver"
)

// Options are what one source says: the flags, capigen.yaml, or the output directory's
// last run. One that it does not set is nil or "".
type Options = driver.SettingsOptions

// The values of Options.Secrets, and the Options.Only that selects every object.
const (
	IncludeSecrets = "include"
	OmitSecrets    = "omit"
	AllObjects     = "all"
)

// merge fills in the options that upper does not set.
func merge(upper, lower Options) Options {
	// --only and --kind make one choice between them.
	if !selects(upper) {
		upper.Only, upper.Kinds = lower.Only, lower.Kinds
	}
	upper.Secrets = cmp.Or(upper.Secrets, lower.Secrets)
	upper.Kustomization = cmp.Or(upper.Kustomization, lower.Kustomization)
	upper.Assume = cmp.Or(upper.Assume, lower.Assume)
	upper.Lenient = cmp.Or(upper.Lenient, lower.Lenient)
	upper.Strict = cmp.Or(upper.Strict, lower.Strict)
	upper.RequireInfraID = cmp.Or(upper.RequireInfraID, lower.RequireInfraID)
	return upper
}

func selects(o Options) bool { return o.Only != "" || len(o.Kinds) > 0 }

// recordedOptions returns what the state file keeps of the run.
func (in *input) recordedOptions() outdir.Options {
	o, flags := in.options, in.Flags
	recorded := outdir.Options{
		Selection: outdir.Selection(selection(o)), InfraID: in.InfraID, Release: in.release.name,
		Assume: IsSet(o.Assume), Lenient: IsSet(o.Lenient), Settings: in.settings != nil,
	}
	for name, fromSettings := range map[string]bool{
		"only":        recorded.Only != "" && !selects(flags),
		"kinds":       len(recorded.Kinds) > 0 && !selects(flags),
		"omitSecrets": recorded.OmitSecrets && flags.Secrets == "",
		"assume":      recorded.Assume && flags.Assume == nil,
		"lenient":     recorded.Lenient && flags.Lenient == nil,
	} {
		if fromSettings {
			recorded.FromSettings = append(recorded.FromSettings, name)
		}
	}
	slices.Sort(recorded.FromSettings)
	return recorded
}

// inherited returns the flags of the last run. An option that has gone from capigen.yaml is a change for diff to show.
func inherited(last outdir.Options) Options {
	wasFlag := func(name string) bool { return !slices.Contains(last.FromSettings, name) }
	o := Options{Assume: new(last.Assume && wasFlag("assume")), Lenient: new(last.Lenient && wasFlag("lenient"))}
	if wasFlag("only") && wasFlag("kinds") {
		o.Only, o.Kinds = string(last.Only), last.Kinds
	}
	if last.OmitSecrets && wasFlag("omitSecrets") {
		o.Secrets = OmitSecrets
	}
	return o
}

func selection(o Options) driver.Selection {
	s := driver.Selection{Kinds: o.Kinds, OmitSecrets: o.Secrets == OmitSecrets}
	if o.Only != AllObjects {
		s.Only = driver.Family(o.Only)
	}
	return s
}

// IsSet reports whether an option is given, and true.
func IsSet(option *bool) bool { return option != nil && *option }
