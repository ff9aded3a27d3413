package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

// Options are what one source says: the flags, capigen.yaml, or the output directory's
// last run. One that it does not set is nil or "".
type Options = clusterfile.Options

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

// fileOptions returns the options of capigen.yaml. Its choice of objects is for Git: an install needs them all.
func (in *input) fileOptions() Options {
	if in.settings == nil {
		return Options{}
	}
	o := in.settings.Options
	if in.forInstaller {
		o.Only, o.Kinds, o.Kustomization = "", nil, nil
	}
	return o
}

// request returns what the output directory should hold.
func (in *input) request(b built) outdir.Request {
	return outdir.Request{
		Objects: b.objects, Options: in.recordedOptions(b.InfraID), Kustomization: in.kustomization(),
		Force: in.Force, Partial: in.forInstaller,
	}
}

// kustomization returns what kustomization.yaml is asked to list, or nil.
func (in *input) kustomization() *manifest.Selection {
	if !IsSet(in.options.Kustomization) {
		return nil
	}
	own := merge(in.Flags, in.fileOptions())
	listed := selection(in.options)
	if in.last.Kustomization == nil {
		if !selects(in.options) {
			listed.Only = manifest.Workers
		}
		return &listed
	}
	// An object that leaves it may be pruned. So it changes only by the options that ask for it: not
	// by those of the last run, nor by the flags of one run beside the `kustomization` of capigen.yaml.
	if in.Flags.Kustomization == nil && selects(in.Flags) || !selects(own) {
		listed.Only, listed.Kinds = in.last.Kustomization.Only, in.last.Kustomization.Kinds
	}
	if own.Secrets == "" {
		listed.OmitSecrets = in.last.Kustomization.OmitSecrets
	}
	return &listed
}

// recordedOptions returns what the state file keeps of the run.
func (in *input) recordedOptions(id InfraID) outdir.Options {
	o, flags, file := in.options, in.Flags, in.fileOptions()
	recorded := outdir.Options{
		Selection: selection(o), Release: in.release.Version,
		Assume: IsSet(o.Assume), Lenient: IsSet(o.Lenient), Settings: in.settings != nil,
	}
	if id.Value == in.InfraID || id.Value == in.last.InfraID {
		recorded.InfraID = id.Value
	}
	for name, fromSettings := range map[string]bool{
		"only":        file.Only != "" && !selects(flags),
		"kinds":       len(file.Kinds) > 0 && !selects(flags),
		"omitSecrets": file.Secrets == OmitSecrets && flags.Secrets == "",
		"assume":      IsSet(file.Assume) && flags.Assume == nil,
		"lenient":     IsSet(file.Lenient) && flags.Lenient == nil,
	} {
		if fromSettings {
			recorded.FromSettings = append(recorded.FromSettings, name)
		}
	}
	slices.Sort(recorded.FromSettings)
	return recorded
}

// inherited returns the flags of the last run. An option that has gone from capigen.yaml is a change.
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

// inheritedFlags returns the flags that only the last run has given, as a command line would have them.
func (in *input) inheritedFlags() string {
	own, o := merge(in.Flags, in.fileOptions()), in.options
	var flags []string
	if !selects(own) && o.Only != "" {
		flags = append(flags, "--only "+o.Only)
	}
	if !selects(own) && len(o.Kinds) > 0 {
		flags = append(flags, "--kind "+strings.Join(o.Kinds, ","))
	}
	if own.Secrets == "" && in.last.OmitSecrets && o.Secrets == OmitSecrets {
		flags = append(flags, "--secrets omit")
	}
	if own.Assume == nil && IsSet(o.Assume) {
		flags = append(flags, "--assume")
	}
	if own.Lenient == nil && IsSet(o.Lenient) {
		flags = append(flags, "--lenient")
	}
	return strings.Join(flags, " ")
}

func selection(o Options) manifest.Selection {
	s := manifest.Selection{Kinds: o.Kinds, OmitSecrets: o.Secrets == OmitSecrets}
	if o.Only != AllObjects {
		s.Only = manifest.Family(o.Only)
	}
	return s
}

// IsSet reports whether an option is given, and true.
func IsSet(option *bool) bool { return option != nil && *option }
