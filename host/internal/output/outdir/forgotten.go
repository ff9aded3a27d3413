package outdir

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
)

// checkSettings is for a run that lacks the capigen.yaml of an earlier one. That is more
// often a config on stdin, or a file that was not committed, than the end of every pool.
func (p *plan) checkSettings() {
	if p.Options.Settings {
		return
	}
	if !p.Force && slices.ContainsFunc(p.removals, func(f file) bool { return p.before.Files[f.path].Pool }) {
		p.refuse("", "has machine pools from a capigen.yaml, which this run lacks, so they would be removed",
			"put capigen.yaml beside the config, or pass --force to remove them")
	} else if p.before.Options.Settings {
		p.warn("", diag.ForgottenFlag, "was last written with a capigen.yaml, and now without one",
			"if that is a mistake, put capigen.yaml beside the config, and run again")
	}
}

// hasPoolPath tells capigen's own objects from those that have the installer's paths.
func hasPoolPath(o *manifest.Object) bool {
	return strings.HasPrefix(o.Path, "openshift/"+strings.ToLower(o.Kind)+"_")
}
