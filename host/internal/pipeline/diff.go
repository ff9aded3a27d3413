package pipeline

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

// Given says which options the user has set. The others are those of the folder's last run.
type Given struct {
	Only, Kinds, Secrets, Assume, Lenient bool
}

// Diff finds what [Runner.Generate] would change in the job's folder.
func (r *Runner) Diff(ctx context.Context, job Job, given Given) *Outcome {
	o := &Outcome{}
	last, err := outdir.LastOptions(ctx, job.Out)
	if err != nil {
		o.fail("", err)
		return o
	}
	job.inherit(last, given)
	cluster := r.read(job, o, job.Facts != "")
	if cluster == nil {
		return o
	}

	result := r.generate(ctx, job, cluster, o)
	if !given.Secrets && !job.Options.OmitSecrets && lacksOnlyCredentials(o) {
		// A CI job has neither the credentials nor the Secrets, which Git ignores.
		o, job.Options.OmitSecrets = &Outcome{}, true
		o.note("Secrets are not compared, since their credentials are not on this machine")
		result = r.generate(ctx, job, cluster, o)
	}
	if result == nil {
		return o
	}

	manifests, err := outdir.Read(ctx, job.Out, result.Objects, outdir.Selection(job.Options.Selection))
	if err != nil {
		o.fail("", err)
		return o
	}
	prefix := ""
	if job.Out.Sub != "." {
		prefix = filepath.ToSlash(job.Out.Sub) + "/"
	}
	if o.Diff = diff.Compare(manifests, result.Objects, prefix); o.Diff.Unknown > 0 {
		o.note("files with secrets that are not in this checkout, and so not compared: %d", o.Diff.Unknown)
	}
	return o
}

func (j *Job) inherit(last outdir.Options, given Given) {
	options := &j.Options
	// --only and --kind make one choice between them.
	if !given.Only && !given.Kinds {
		options.Only, options.Kinds = last.Only, last.Kinds
	}
	if !given.Secrets {
		options.OmitSecrets = last.OmitSecrets
	}
	if !given.Assume {
		options.Assume = last.Assume
	}
	if !given.Lenient {
		options.Lenient = last.Lenient
	}
	if driver.IsInfraID(last.InfraID) {
		j.recordedInfraID = last.InfraID
	}
}

func lacksOnlyCredentials(o *Outcome) bool {
	return o.Status == Refused && !slices.ContainsFunc(o.Diagnostics, func(d driver.Diagnostic) bool {
		return d.Severity == driver.SeverityError && d.Code != string(sdk.CodeMissingCredentials)
	})
}
