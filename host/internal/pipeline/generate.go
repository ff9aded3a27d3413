package pipeline

import (
	"context"
	"errors"
	"slices"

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
	err = in.conclude(&b.Report, in.secretWarnings(slices.Concat(b.objects, b.omitted))...)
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
	// OmissionNote names the other objects that are left out for their secrets, if there are any.
	OmissionNote string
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
	g := Generated{Report: b.Report, OmissionNote: b.omissionNote()}
	if job.Out.Base != "" {
		g.Report, g.Files, err = r.write(ctx, in, b)
	} else {
		err = in.conclude(&g.Report, in.secretWarnings(b.objects)...)
		g.Objects, g.OmittedSecrets, g.OmittedByDefault = b.objects, b.omittedSecrets(), omitByDefault
	}
	if err != nil {
		return Generated{}, err
	}
	return g, nil
}

func (r *Runner) write(ctx context.Context, in *input, b built) (Report, outdir.Summary, error) {
	var report Report
	req := in.request(b)
	req.Confirm = func(s outdir.Summary) error {
		report = b.Report // it may be called again
		return in.conclude(&report, slices.Concat(s.Warnings, in.checkPrevious(b, s.Previous), in.secretWarnings(b.objects))...)
	}
	summary, err := r.Output.Write(ctx, in.Out, req)
	if _, refused := errors.AsType[*Error](err); err != nil && !refused {
		err = after(b.Warnings, outputError("", err))
	}
	summary.Previous = nil // too large to keep until the result is printed
	return report, summary, err
}

// checkPrevious returns the errors that show only beside what the output directory has so far.
func (in *input) checkPrevious(b built, previous []outdir.Manifest) diagnostics {
	if !in.forInstaller {
		return append(replicaResets(in.Out.Path(""), b.objects, previous), in.lostWorkers(b.omitted, previous)...)
	}
	return workdir.Write{
		Dir: in.Out.Path(""), Selection: selection(in.options),
		Objects: b.objects, Omitted: b.omitted, Previous: previous,
	}.Check()
}
