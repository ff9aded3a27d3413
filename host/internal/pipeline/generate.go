package pipeline

import (
	"context"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/driver"
)

// Validate makes every check of [Runner.Generate], and needs no credentials.
func (r *Runner) Validate(ctx context.Context, job Job) (Report, error) {
	job.Options.CheckOnly = true
	generated, err := r.Generate(ctx, job)
	return generated.Report, err
}

// Generated is the result of [Runner.Generate].
type Generated struct {
	Report
	// Stream is the objects, if there is no output directory.
	Stream         []byte
	Files          outdir.Summary
	OmittedSecrets int
}

// Generate builds the cluster's objects, and writes them to the job's output directory if it has one.
func (r *Runner) Generate(ctx context.Context, job Job) (Generated, error) {
	cluster, err := r.read(job)
	if err != nil {
		return Generated{}, err
	}
	b, err := r.build(ctx, job, cluster)
	if err != nil {
		return Generated{}, err
	}
	g := Generated{Report: b.Report, OmittedSecrets: b.omittedSecrets}
	if job.Out.Base != "" {
		if g.Files, err = r.Output.Write(ctx, job.Out, job.writeRequest(b.objects)); err != nil {
			return Generated{}, after(b.Warnings, outputError("", err))
		}
		workDir := workdir.Check(job.Out.Path(""), b.objects, job.Options.Selection, g.Files.Replaced)
		g.Warnings = slices.Concat(g.Warnings, g.Files.Warnings, forgottenFlags(job, b.InfraID, g.Files.Before), workDir)
	} else if !job.Options.CheckOnly {
		g.Stream = driver.Stream(b.objects)
	}
	g.Warnings = append(g.Warnings, secretWarnings(job, b.objects)...)
	return g, nil
}

func (j Job) writeRequest(objects []*driver.Object) outdir.Request {
	o := j.Options
	options := outdir.Options{Selection: outdir.Selection(o.Selection), InfraID: o.InfraID, Assume: o.Assume, Lenient: o.Lenient}
	return outdir.Request{Objects: objects, Options: options, Force: j.Force, Kustomization: j.Kustomization}
}

// forgottenFlags warns of the flags that diff remembers and generate does not, and
// whose absence can harm a running cluster.
func forgottenFlags(job Job, id InfraID, last outdir.Options) (warnings diagnostics) {
	dir := job.Out.Path("")
	if last.InfraID != "" && last.InfraID != id.Value && id.Derived {
		warnings = append(warnings, diag.Warning(dir, diag.ForgottenFlag,
			"was last written with --infra-id "+last.InfraID+", and now has the derived ID "+id.Value,
			"if that is a mistake, run again with the flag, or put the ID in metadata.json beside the config"))
	}
	if now := job.Options; (last.Only != "" || len(last.Kinds) > 0) && now.Only == "" && len(now.Kinds) == 0 {
		warnings = append(warnings, diag.Warning(dir, diag.ForgottenFlag,
			"was last written with --only or --kind, and now has every object, the control plane's too",
			"if a GitOps tool applies this directory, do not commit that"))
	}
	return warnings
}

// secretWarnings points out the secrets that a user would not expect.
func secretWarnings(job Job, objects []*driver.Object) (warnings diagnostics) {
	for _, object := range objects {
		if len(object.Sensitive) > 0 && object.Kind != "Secret" {
			hint := "it is on stdout: keep that out of logs and Git"
			if job.Options.CheckOnly {
				hint = "the config holds it too, and should not be in Git as it is"
			} else if job.Out.Base != "" {
				hint = job.Out.Path(object.Path) + " is private, and listed in a .gitignore"
			}
			warnings = append(warnings, diag.Warning(job.name(), diag.SecretInObject,
				object.String()+" holds a secret in "+strings.Join(object.Sensitive, " and "), hint))
		}
		if job.Kustomization && object.HasSecrets() {
			warnings = append(warnings, diag.Warning(job.Out.Path(object.Path), diag.SecretInObject,
				"is listed in kustomization.yaml and in a .gitignore, so a clone will not build",
				"choose what to apply with --kind, or pass --secrets omit"))
		}
	}
	return warnings
}
