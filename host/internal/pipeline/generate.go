package pipeline

import (
	"context"
	"strings"

	"github.com/capigen/capigen/host/internal/installer"
	"github.com/capigen/capigen/host/internal/outdir"
	"github.com/capigen/capigen/sdk/driver"
)

// Validate makes every check of [Runner.Generate], and needs no credentials.
func (r *Runner) Validate(ctx context.Context, job Job) *Outcome {
	o := &Outcome{}
	job.Options.CheckOnly = true
	if cluster := r.read(job, o, job.Facts != ""); cluster != nil {
		r.generate(ctx, job, cluster, o)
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

	if dir := job.Out.Path(""); installer.IsWorkFolder(dir) {
		for _, name := range installer.MissingUserData(dir) {
			o.warn(job.Out.Path(name), "installer-folder", "is missing, so openshift-install will ignore this role's Machine API files",
				"start again from `openshift-install create manifests`, and keep this file")
		}
		for _, name := range installer.Leftovers(dir, objects, job.Options.Selection) {
			o.warn(job.Out.Path(name), "installer-folder", "was not replaced, and openshift-install will load it beside capigen's files",
				"rm "+outdir.ShellQuote(job.Out.Path(name)))
		}
	}
	return true
}

// warnOfSecrets points out the secrets that a user would not expect: those outside Secrets.
func (o *Outcome) warnOfSecrets(job Job, objects []*driver.Object, write WriteOptions) {
	for _, object := range objects {
		if len(object.Sensitive) > 0 && object.Kind != "Secret" {
			hint := "it is in the standard output: keep that out of logs and Git"
			if job.Out.Base != "" {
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
