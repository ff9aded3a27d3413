package pipeline

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
)

// Validate makes every check of [Runner.Generate], and needs no credentials.
func (r *Runner) Validate(ctx context.Context, job Job) (Report, error) {
	in, err := r.load(ctx, job)
	if err != nil {
		return Report{}, err
	}
	in.checkOnly = true
	b, err := r.build(ctx, in)
	if err != nil {
		return Report{}, err
	}
	err = in.conclude(&b.Report, in.secretWarnings(b.objects)...)
	return b.Report, err
}

// Generated is the result of [Runner.Generate].
type Generated struct {
	Report
	// Objects are there if there is no output directory.
	Objects []*manifest.Object
	Files   outdir.Summary
	// OmittedSecrets counts those that are not in Objects. OmittedByDefault says that no option asked for that.
	OmittedSecrets   int
	OmittedByDefault bool
}

// Generate builds the cluster's objects, and writes them to the job's output directory if it has one.
func (r *Runner) Generate(ctx context.Context, job Job) (Generated, error) {
	in, err := r.load(ctx, job)
	if err != nil {
		return Generated{}, err
	}
	in.forApplying = true
	omitByDefault := job.Out.Base == "" && in.options.Secrets == ""
	if omitByDefault {
		in.options.Secrets = OmitSecrets
	}
	b, err := r.build(ctx, in)
	if err != nil {
		return Generated{}, err
	}
	if job.Out.Base != "" {
		return r.write(ctx, in, b)
	}
	if err := in.conclude(&b.Report, in.secretWarnings(b.objects)...); err != nil {
		return Generated{}, err
	}
	return Generated{Report: b.Report, Objects: b.objects, OmittedSecrets: b.omittedSecrets, OmittedByDefault: omitByDefault}, nil
}

func (r *Runner) write(ctx context.Context, in *input, b built) (Generated, error) {
	var report Report
	confirm := func(s outdir.Summary) error {
		report = b.Report // it may be called again
		return in.conclude(&report, slices.Concat(s.Warnings,
			workdir.Check(in.Out.Path(""), b.objects, selection(in.options), s.Replaced), in.secretWarnings(b.objects))...)
	}
	summary, err := r.Output.Write(ctx, in.Out, outdir.Request{
		Objects: b.objects, Options: in.recordedOptions(b.InfraID), Force: in.Force, Kustomization: IsSet(in.options.Kustomization),
		Confirm: confirm,
	})
	if _, refused := errors.AsType[*Error](err); refused {
		return Generated{}, err
	}
	if err != nil {
		return Generated{}, after(b.Warnings, outputError("", err))
	}
	summary.Replaced = nil // too large to keep until the result is printed
	return Generated{Report: report, Files: summary}, nil
}

// secretWarnings points out the secrets that a user would not expect.
func (in *input) secretWarnings(objects []*manifest.Object) (warnings diagnostics) {
	for _, object := range objects {
		if len(object.Sensitive) > 0 && object.Kind != "Secret" {
			hint := "it is on stdout: keep that out of logs and Git"
			if in.checkOnly {
				hint = "the config holds it too, and should not be in Git as it is"
			} else if in.Out.Base != "" {
				hint = in.Out.Path(object.Path) + " is private, and listed in a .gitignore"
			}
			warnings = append(warnings, diag.Warning(in.name(), diag.SecretInObject,
				object.String()+" holds a secret in "+strings.Join(object.Sensitive, " and "), hint))
		}
		if in.Out.Base != "" && IsSet(in.options.Kustomization) && object.HasSecrets() {
			warnings = append(warnings, diag.Warning(in.Out.Path(object.Path), diag.SecretInObject,
				"is listed in kustomization.yaml and in a .gitignore, so a clone will not build",
				"choose what to apply with --kind, or pass --secrets omit"))
		}
	}
	return warnings
}
