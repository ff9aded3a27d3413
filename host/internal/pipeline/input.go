package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
)

// An input is a job with its files parsed, and its options and release resolved.
type input struct {
	Job
	cluster *engine.Cluster
	// settings is nil if there is no capigen.yaml.
	settings *engine.Settings
	options  Options
	release  chosenRelease
	// last is the output directory's last run, whose flags count where this run has none.
	last outdir.LastRun
	// forInstaller says that the output directory is the installer's work directory.
	forInstaller bool
	// checkOnly says that nothing will be written, so that credentials may be missing.
	checkOnly bool
	// forApplying says that the objects are generated or compared, and so may reach a cluster.
	forApplying bool
}

// prepare reads what decides the job's options: capigen.yaml, and the output directory's last run.
func (r *Runner) prepare(ctx context.Context, job Job) (_ *input, err error) {
	in := &input{Job: job, options: job.Flags}
	if job.Out.Base != "" {
		if in.last, err = r.Output.LastRun(ctx, job.Out); err != nil {
			return nil, outputError("", err)
		}
		if err := refuse(workdir.CheckStage(job.Out.Path(""))...); err != nil {
			return nil, err
		}
		in.forInstaller = workdir.Is(job.Out.Path(""))
	}
	if in.settings, err = ReadSettings(job.settingsPath()); err != nil {
		return nil, err
	}
	in.options = merge(merge(job.Flags, in.fileOptions()), inherited(in.last.Options))
	return in, nil
}

// load is prepare, and then reads the cluster's other files.
func (r *Runner) load(ctx context.Context, job Job) (*input, error) {
	in, err := r.prepare(ctx, job)
	if err != nil {
		return nil, err
	}
	var problems diagnostics
	config, err := r.readConfig(in)
	if err != nil {
		problems = append(problems, Unreadable(config.Name, err))
		problems = append(problems, in.acceptance().Apply(in.settings.Diagnostics())...) // it may be why
	}
	facts, err := readFacts(job)
	if err != nil {
		problems = append(problems, Unreadable(facts.Name, err))
	}
	if in.release, err = in.resolveRelease(); err != nil {
		return nil, after(problems, err)
	}
	if err := refuse(problems...); err != nil {
		return nil, err
	}
	in.cluster = engine.ReadFiles(engine.Files{Config: config, Facts: facts, Settings: in.settings})
	return in, nil
}

func (in *input) acceptance() engine.Acceptance {
	return engine.Acceptance{Settings: in.settings, Codes: in.Accept}
}

func (in *input) engineOptions(id InfraID) engine.Options {
	return engine.Options{
		Release: in.release.Version, InfraID: id.Value, Selection: selection(in.options),
		Lenient: IsSet(in.options.Lenient), Assume: IsSet(in.options.Assume), CheckOnly: in.checkOnly,
		ForDirectory: in.Out.Base != "", ForInstaller: in.forInstaller, Environ: in.Environ, WorkingDir: in.WorkingDir,
	}
}

// report returns a report with the notes on how the cluster was read.
func (in *input) report(warnings diagnostics) Report {
	r := Report{Config: in.name(), Warnings: warnings, acceptance: in.acceptance()}
	if in.release.found {
		r.Notes = append(r.Notes, fmt.Sprintf("OpenShift %s, from %s", in.release, in.release.source))
	}
	if flags := in.inheritedFlags(); flags != "" {
		r.Notes = append(r.Notes, "as in the directory's last run: "+flags)
	}
	if in.settings.Imported() && in.ConfigNamed {
		r.Notes = append(r.Notes, in.Config+" is not read, since "+in.settingsPath()+" names a base")
	}
	return r
}

func (in *input) skip(warnings diagnostics, reason string) error {
	return &Skip{in.report(warnings), reason}
}

// conclude adds the host's own diagnostics to a report, and then checks it.
func (in *input) conclude(r *Report, found ...diag.Diagnostic) error {
	r.Warnings = slices.Concat(r.Warnings, in.acceptance().Apply(found))
	return in.check(r.Warnings)
}

// check returns an [*Error] if there is an error, or a warning that the options make fail the run.
func (in *input) check(warnings diagnostics) error {
	if err := refuse(warnings...); err != nil {
		return err
	}
	if !IsSet(in.options.Strict) || !FailStrictRun(warnings) {
		return nil
	}
	strict := Strict(in.name())
	if in.Flags.Strict == nil {
		strict = in.settings.Locate("options.strict", diag.Error("", diag.Strict, "makes warnings fail the run", "--strict=false overrides it"))
	}
	return refuse(append(slices.Clip(warnings), strict)...)
}

// Strict returns the error that --strict adds to the warnings about a cluster or a fleet.
func Strict(path string) diag.Diagnostic {
	return diag.Error(path, diag.Strict, "has warnings, and --strict makes them fail the run", "")
}

// FailStrictRun reports whether any of the warnings is one that the user has not accepted.
func FailStrictRun(warnings []diag.Diagnostic) bool {
	return slices.ContainsFunc(warnings, func(d diag.Diagnostic) bool { return d.Consent != diag.Accepted })
}
