package pipeline

import (
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk/driver"
)

// An input is a job with its files parsed, and its options and release resolved.
type input struct {
	Job
	cluster *driver.Cluster
	// settings is nil if there is no capigen.yaml.
	settings *driver.Settings
	options  Options
	release  release
	// last is what diff inherits from the output directory's last run.
	last outdir.Options
	// checkOnly says that nothing will be written, so that credentials may be missing.
	checkOnly bool
	// afterLastCall is as in [driver.Options].
	afterLastCall func()
}

func (r *Runner) load(job Job, last outdir.Options) (*input, error) {
	in := &input{Job: job, options: job.Flags, last: last}
	var err error
	if in.settings, err = ReadSettings(job.settingsPath()); err != nil {
		return nil, err
	}
	if in.settings != nil {
		in.options = merge(in.options, in.settings.Options)
	}
	in.options = merge(in.options, inherited(last))

	var problems diagnostics
	config, err := r.readConfig(in)
	if err != nil {
		problems = append(problems, Unreadable(config.Name, err))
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
	if in.imported() {
		in.settings.Release = in.release.name
	}
	in.cluster = driver.ReadFiles(driver.Files{Config: config, Facts: facts, Settings: in.settings})
	return in, nil
}

func (in *input) imported() bool { return in.settings != nil && in.settings.Base != "" }

func (in *input) driverOptions(id InfraID) driver.Options {
	return driver.Options{
		Release: in.release.Release, InfraID: id.Value, Selection: selection(in.options),
		Lenient: IsSet(in.options.Lenient), Assume: IsSet(in.options.Assume), CheckOnly: in.checkOnly,
		Environ: in.Environ, WorkingDir: in.WorkingDir, AfterLastCall: in.afterLastCall,
	}
}

// report returns a report with the notes on how the cluster was read.
func (in *input) report(warnings diagnostics) Report {
	r := Report{Config: in.name(), Warnings: warnings, settings: in.settings}
	if in.release.note != "" {
		r.Notes = []string{in.release.note}
	}
	if in.imported() && in.ConfigNamed {
		r.Notes = append(r.Notes, in.Config+" is not read, since "+in.settingsPath()+" names a base")
	}
	return r
}

func (in *input) skip(warnings diagnostics, reason string) error {
	return &Skip{in.report(warnings), reason}
}

// conclude adds the host's own warnings to a report, and then makes the check of --strict.
func (in *input) conclude(r *Report, warnings ...driver.Diagnostic) error {
	r.Warnings = slices.Concat(r.Warnings, in.settings.Accept(warnings))
	return in.checkStrict(r.Warnings)
}

// checkStrict returns an [*Error] if there are warnings and the options make them fail the run.
func (in *input) checkStrict(warnings diagnostics) error {
	if len(warnings) == 0 || !IsSet(in.options.Strict) {
		return nil
	}
	strict := Strict(in.name())
	if in.Flags.Strict == nil {
		strict = in.settings.Locate("options.strict", diag.Error("", diag.Strict, "makes warnings fail the run", "--strict=false overrides it"))
	}
	return refuse(append(slices.Clip(warnings), strict)...)
}

// Strict returns the error that --strict adds to the warnings about a cluster or a fleet.
func Strict(path string) driver.Diagnostic {
	return diag.Error(path, diag.Strict, "has warnings, and --strict makes them fail the run", "")
}
