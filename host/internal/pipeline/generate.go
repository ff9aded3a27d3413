package pipeline

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/driver"
)

// Validate makes every check of [Runner.Generate], and needs no credentials.
func (r *Runner) Validate(ctx context.Context, job Job) (Report, error) {
	in, err := r.load(job, outdir.Options{})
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
	// Stream is the objects, if there is no output directory.
	Stream []byte
	Files  outdir.Summary
	// OmittedSecrets counts those that are not in Stream, though no option said so.
	OmittedSecrets int
}

// Generate builds the cluster's objects, and writes them to the job's output directory if it has one.
// Outside a fleet it ends the provider, so it must be the Runner's last job.
func (r *Runner) Generate(ctx context.Context, job Job) (Generated, error) {
	in, err := r.load(job, outdir.Options{})
	if err != nil {
		return Generated{}, err
	}
	omitByDefault := job.Out.Base == "" && in.options.Secrets == ""
	if omitByDefault {
		in.options.Secrets = OmitSecrets
	}
	if !job.InFleet {
		in.afterLastCall = r.Providers.Kill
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
	g := Generated{Report: b.Report, Stream: driver.Stream(b.objects)}
	if omitByDefault {
		g.OmittedSecrets = b.omittedSecrets
	}
	return g, nil
}

func (r *Runner) write(ctx context.Context, in *input, b built) (Generated, error) {
	var report Report
	confirm := func(s outdir.Summary) error {
		report = b.Report // it may be called again
		return in.conclude(&report, slices.Concat(s.Warnings, in.forgottenFlags(b.InfraID, s.Before),
			workdir.Check(in.Out.Path(""), b.objects, selection(in.options), s.Replaced), in.secretWarnings(b.objects))...)
	}
	summary, err := r.Output.Write(ctx, in.Out, outdir.Request{
		Objects: b.objects, Options: in.recordedOptions(), Force: in.Force, Kustomization: IsSet(in.options.Kustomization),
		Confirm: confirm,
	})
	if _, strict := errors.AsType[*Error](err); strict {
		return Generated{}, err
	}
	if err != nil {
		return Generated{}, after(b.Warnings, outputError("", err))
	}
	summary.Replaced = nil // too large to keep until the result is printed
	return Generated{Report: report, Files: summary}, nil
}

// forgottenFlags warns of the flags that diff remembers and generate does not, and
// whose absence can harm a running cluster.
func (in *input) forgottenFlags(id InfraID, last outdir.Options) (warnings diagnostics) {
	dir := in.Out.Path("")
	if last.InfraID != "" && last.InfraID != id.Value && id.Derived {
		warnings = append(warnings, diag.Warning(dir, diag.ForgottenFlag,
			"was last written with --infra-id "+last.InfraID+", and now has the derived ID "+id.Value,
			"if that is a mistake, run again with the flag, or set `infraID` in capigen.yaml"))
	}
	if (last.Only != "" || len(last.Kinds) > 0) && !selects(in.options) {
		warnings = append(warnings, diag.Warning(dir, diag.ForgottenFlag,
			"was last written with --only or --kind, and now has every object, the control plane's too",
			"if a GitOps tool applies this directory, do not commit that; --only all says that it is meant"))
	}
	return warnings
}

// secretWarnings points out the secrets that a user would not expect.
func (in *input) secretWarnings(objects []*driver.Object) (warnings diagnostics) {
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
