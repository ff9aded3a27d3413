package pipeline

import (
	"context"
	"strings"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/driver"
)

// Validate makes every check of [Runner.Generate], and needs no credentials.
func (r *Runner) Validate(ctx context.Context, job Job) *Outcome {
	o := &Outcome{}
	job.Options.CheckOnly = true
	if cluster := r.read(job, o, job.Facts != ""); cluster != nil {
		if result := r.generate(ctx, job, cluster, o); result != nil {
			o.warnOfSecrets(job, result.Objects, WriteOptions{})
		}
	}
	return o
}

// WriteOptions says how to treat an output folder.
type WriteOptions struct {
	Force, Kustomization bool
}

// Generate builds the cluster's objects, for the job's folder or else for the standard output.
func (r *Runner) Generate(ctx context.Context, job Job, write WriteOptions) *Outcome {
	o := &Outcome{}
	cluster := r.read(job, o, job.Facts != "")
	if cluster == nil {
		return o
	}
	result := r.generate(ctx, job, cluster, o)
	if result == nil {
		return o
	}
	o.OmittedSecrets = result.OmittedSecrets
	if job.Out.Base == "" {
		o.Stdout = driver.Stream(result.Objects)
	} else if !o.write(ctx, job, result.Objects, write) {
		return o
	}
	o.warnOfSecrets(job, result.Objects, write)
	return o
}

func (o *Outcome) write(ctx context.Context, job Job, objects []*driver.Object, write WriteOptions) (ok bool) {
	options := outdir.Options{
		Selection: outdir.Selection(job.Options.Selection),
		InfraID:   job.Options.InfraID,
		Assume:    job.Options.Assume,
		Lenient:   job.Options.Lenient,
	}
	summary, err := outdir.Write(ctx, job.Out, outdir.Request{Objects: objects, Options: options, Force: write.Force, Kustomization: write.Kustomization})
	if err != nil {
		o.fail("", err)
		return false
	}
	o.Files = summary
	o.warnOfForgottenFlags(job, summary.Before)
	if workdir.IsWorkFolder(job.Out.Path("")) {
		o.checkWorkFolder(job, objects)
	}
	return true
}

// warnOfForgottenFlags is for the flags that diff remembers and generate does not,
// and without which a running cluster comes to harm.
func (o *Outcome) warnOfForgottenFlags(job Job, before outdir.Options) {
	const code = "forgotten-flag"
	dir := job.Out.Path("")
	if before.InfraID != "" && before.InfraID != o.InfraID && o.InfraIDSource == DerivedSource {
		o.warn(dir, code, "was last written with --infra-id "+before.InfraID+", and now has the derived ID "+o.InfraID,
			"if that is a slip, run again with the flag, or put the ID in metadata.json beside the config")
	}
	if now := job.Options; (before.Only != "" || len(before.Kinds) > 0) && now.Only == "" && len(now.Kinds) == 0 {
		o.warn(dir, code, "was last written with --only or --kind, and now has every object, the control plane's too",
			"if a GitOps tool applies this folder, do not commit that")
	}
}

func (o *Outcome) checkWorkFolder(job Job, objects []*driver.Object) {
	const code = "installer-folder"
	dir := job.Out.Path("")
	for _, name := range workdir.MissingUserData(dir) {
		o.warn(job.Out.Path(name), code, "is missing, so openshift-install will ignore this role's Machine API files",
			"start again from `openshift-install create manifests`, and keep this file")
	}
	for _, name := range workdir.Leftovers(dir, objects, job.Options.Selection) {
		o.warn(job.Out.Path(name), code, "was not replaced, and openshift-install will load it beside capigen's files",
			"rm "+outdir.ShellQuote(job.Out.Path(name)))
	}
}

// warnOfSecrets points out the secrets that a user would not expect: those outside Secrets.
func (o *Outcome) warnOfSecrets(job Job, objects []*driver.Object, write WriteOptions) {
	for _, object := range objects {
		if len(object.Sensitive) > 0 && object.Kind != "Secret" {
			hint := "it is in the standard output: keep that out of logs and Git"
			if job.Options.CheckOnly {
				hint = "the config holds it too, and should not be in Git as it is"
			} else if job.Out.Base != "" {
				hint = job.Out.Path(object.Path) + " is private, and ignored by Git"
			}
			o.warn(job.name(), "secret-in-object", object.String()+" holds a secret in "+strings.Join(object.Sensitive, " and "), hint)
		}
		if write.Kustomization && object.HasSecrets() {
			o.warn(job.Out.Path(object.Path), "secret-in-object", "is listed in kustomization.yaml but ignored by Git, so a clone will not build",
				"choose what to apply with --kind, or pass --secrets omit")
		}
	}
}
