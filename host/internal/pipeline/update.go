package pipeline

import (
	"context"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
)

// Update edits the files of a cluster that is in Git, so that they give what the running one has.
// It may return an error though it has written them, if some boot images are left.
func (r *Runner) Update(ctx context.Context, job ImportJob) (Imported, error) {
	if err := checkUpdatable(job); err != nil {
		return Imported{}, err
	}
	lock, err := r.lockCluster(ctx, job.Dir)
	if err != nil {
		return Imported{}, err
	}
	defer lock.Close()
	in, err := r.load(ctx, Job{Config: filepath.Join(job.Dir, ConfigFile), InFleet: job.InFleet, Accept: job.Accept})
	if err != nil {
		return Imported{}, err
	}
	id, problems := in.resolveInfraID()
	if err := refuse(problems...); err != nil {
		return Imported{}, err
	}
	dump, err := r.readRunning(ctx, job.From, in, r.GivenInfraID(ctx, in.Job).InfraID)
	if err != nil {
		return Imported{}, err
	}
	options := engine.UpdateOptions{Pools: job.Pools, ImagesOnly: job.ImagesOnly, Options: in.engineOptions(id)}
	options.Selection = manifest.Selection{Only: manifest.Workers}
	if options.Extends, err = job.extends(); err != nil {
		return Imported{}, err
	}
	result, err := call(ctx, r, in, func(ctx context.Context, p *engine.Provider) (*engine.Imported, error) {
		return dump.Update(ctx, p, in.cluster, options)
	})
	if err != nil {
		return Imported{}, err
	}
	if job.DryRun {
		result.Files = nil
	}
	done, err := write(result, nil)
	if err != nil {
		return Imported{}, err
	}
	return done, refuse(result.Undone...)
}

// checkUpdatable refuses a directory that has no capigen.yaml to edit, and a refresh of a cluster that has no base.
func checkUpdatable(job ImportJob) error {
	settings, err := ReadSettings(filepath.Join(job.Dir, SettingsFile))
	skip := func(reason string) error { return &Skip{Report{Config: filepath.Join(job.Dir, ConfigFile)}, reason} }
	switch {
	case err != nil:
		return err
	case job.ImagesOnly && !settings.Imported() && job.InFleet:
		return skip("its images come from `capigen discover`")
	case job.ImagesOnly && !settings.Imported():
		return refuse(diag.Error(job.Dir, diag.Code(sdk.CodeMissing), "has no imported cluster to refresh",
			"run `capigen import` without --refresh; a cluster with an install-config takes its images from `capigen discover`"))
	case settings == nil && job.InFleet:
		return skip("it has no " + SettingsFile + " to update")
	case settings == nil:
		return refuse(diag.Error(job.Dir, diag.Code(sdk.CodeMissing), "has no "+SettingsFile+" to update",
			"run `capigen import` without --update; beside an install-config, write one with the cluster's release and infraID"))
	}
	return nil
}

// extends returns the job's files as capigen.yaml names them: from its directory, where that really is.
func (job ImportJob) extends() (paths []string, err error) {
	for _, file := range job.Extends {
		if _, err := readLayer(file); err != nil {
			return nil, refuse(Unreadable(file, err))
		}
		path, err := inputfile.Relative(job.Dir, file)
		if err != nil {
			return nil, refuse(Unreadable(file, err))
		}
		paths = append(paths, path)
	}
	return paths, nil
}
