package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

// Compared is the result of [Runner.Diff].
type Compared struct {
	Report
	diff.Result
}

// Diff finds what [Runner.Generate] would change in the job's output directory.
func (r *Runner) Diff(ctx context.Context, job Job) (Compared, error) {
	last, err := r.Output.LastOptions(ctx, job.Out)
	if err != nil {
		return Compared{}, outputError("", err)
	}
	in, err := r.load(job, last)
	if err != nil {
		return Compared{}, err
	}

	b, err := r.build(ctx, in)
	if job.Flags.Secrets == "" && in.options.Secrets != OmitSecrets && lacksOnlyCredentials(err) {
		// A CI job has neither the credentials nor the Secrets, which Git ignores.
		in.options.Secrets = OmitSecrets
		b, err = r.build(ctx, in)
		b.Notes = append(b.Notes, "Secrets are not compared, since their credentials are not on this machine")
	}
	if err != nil {
		return Compared{}, err
	}

	manifests, strays, err := r.Output.Read(ctx, job.Out, b.objects, outdir.Selection(selection(in.options)))
	if err != nil {
		return Compared{}, after(b.Warnings, outputError("", err))
	}
	b.Warnings = append(b.Warnings, strays...)
	if err := in.checkStrict(b.Warnings); err != nil {
		return Compared{}, err
	}
	prefix := ""
	if job.Out.Sub != "." {
		prefix = filepath.ToSlash(job.Out.Sub) + "/"
	}
	result := diff.Compare(manifests, b.objects, prefix)
	if result.Unknown > 0 {
		b.Notes = append(b.Notes, fmt.Sprint("files with secrets that are not in this checkout, and so not compared: ", result.Unknown))
	}
	return Compared{b.Report, result}, nil
}

func lacksOnlyCredentials(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && !slices.ContainsFunc(e.Diagnostics, func(d driver.Diagnostic) bool {
		return isError(d) && d.Code != string(sdk.CodeMissingCredentials)
	})
}
