package pipeline

import (
	"cmp"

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
	if upper.Only == "" && len(upper.Kinds) == 0 {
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

func inherited(last outdir.Options) Options {
	o := Options{Only: string(last.Only), Kinds: last.Kinds, Assume: &last.Assume, Lenient: &last.Lenient}
	if last.OmitSecrets {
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
