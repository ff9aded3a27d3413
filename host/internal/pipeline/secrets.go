package pipeline

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

func (b built) omittedSecrets() (count int) {
	for _, o := range b.omitted {
		if o.Kind == manifest.KindSecret {
			count++
		}
	}
	return count
}

// omissionNote names the omitted objects that are no Secrets, and that a user would therefore miss.
func (b built) omissionNote() string {
	var names []string
	for _, o := range b.omitted {
		if o.Kind != manifest.KindSecret {
			names = append(names, o.String()+" (in "+strings.Join(o.Sensitive, " and ")+")")
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "left out what holds a secret, as Secrets are: " + strings.Join(names, ", ") + "; --secrets include keeps it"
}

// lostWorkers refuses to remove a worker's file only because it has gained a secret. A tool that prunes would delete its machines.
func (in *input) lostWorkers(omitted []*manifest.Object, previous []outdir.Manifest) (found diagnostics) {
	for _, o := range omitted {
		if o.In(manifest.Workers) && slices.ContainsFunc(previous, func(m outdir.Manifest) bool { return m.Path == o.Path }) {
			found = append(found, diag.Error(in.Out.Path(o.Path), diag.SecretInObject,
				"would be removed, since "+o.String()+" now holds a secret and Secrets are omitted",
				"take the secret out of "+strings.Join(o.Sensitive, " and ")+", or pass --secrets include"))
		}
	}
	return found
}

// secretWarnings points out the secrets that a user would not expect.
func (in *input) secretWarnings(objects []*manifest.Object) (warnings diagnostics) {
	listed := in.kustomization()
	for _, o := range objects {
		if len(o.Sensitive) > 0 && o.Kind != manifest.KindSecret {
			hint := "it is on stdout: keep that out of logs and Git"
			if in.checkOnly {
				hint = "the config holds it too, and should not be in Git as it is"
			} else if in.Out.Base != "" {
				hint = in.Out.Path(o.Path) + " is private, and listed in a .gitignore"
			}
			warnings = append(warnings, diag.Warning(in.name(), diag.SecretInObject,
				o.String()+" holds a secret in "+strings.Join(o.Sensitive, " and "), hint))
		}
		if in.Out.Base != "" && listed != nil && listed.Has(o) && o.HasSecrets() {
			warnings = append(warnings, diag.Warning(in.Out.Path(o.Path), diag.SecretInObject,
				"is listed in kustomization.yaml and in a .gitignore, so a clone will not build",
				"choose what to apply with --kind, or pass --secrets omit"))
		}
	}
	return warnings
}
