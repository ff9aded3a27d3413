package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/host/internal/output/dirlock"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// An ImportJob is a running cluster, and its directory.
type ImportJob struct {
	From Source
	Dir  string
	// InFleet skips a cluster that has nothing to refresh.
	InFleet bool
	// Platform and Release count if the dump does not tell them. They may be zero.
	Platform string
	Release  release.Version
	Force    bool
	// Extends are files for capigen.yaml to extend, from the working directory.
	Extends []string
	// The rest is for [Runner.Update]. Pools, if there are any, are all that may change.
	Pools              []string
	ImagesOnly, DryRun bool
	// Accept is as in a [Job].
	Accept []string
}

// Imported is the result of [Runner.Import] and [Runner.Update].
type Imported struct {
	Warnings diagnostics
	Notes    []string
	// Written are the paths of the files that have changed.
	Written []string
	// Patch is the diff of an update.
	Patch string
}

// Import writes the capigen.yaml and the base of a running cluster.
func (r *Runner) Import(ctx context.Context, job ImportJob) (Imported, error) {
	cluster := target{name: job.Dir, isNew: true}
	if settings, err := parseSettings(filepath.Join(job.Dir, SettingsFile)); err == nil {
		cluster.server = settings.Server
	}
	dump, err := job.From.read(ctx, r, cluster)
	if err != nil {
		return Imported{}, err
	}
	platform, warnings, err := r.platformOf(ctx, job, dump)
	if err != nil {
		return Imported{}, err
	}
	binary, err := r.locateFor(platform, job.Dir)
	if err != nil {
		return Imported{}, err
	}
	options := engine.ImportOptions{Settings: filepath.Join(job.Dir, SettingsFile), Platform: platform, Release: job.Release, Read: readLayer}
	// A path of extends leads through the directory.
	if _, err := os.Lstat(job.Dir); err != nil && len(job.Extends) > 0 {
		if err := os.MkdirAll(job.Dir, 0o777); err != nil { //nolint:gosec // the umask applies
			return Imported{}, outputError("", err)
		}
		defer os.Remove(job.Dir) // it stays unless it is empty
	}
	if options.Extends, err = job.extends(); err != nil {
		return Imported{}, err
	}
	result, err := callBinary(ctx, r, binary, options.Settings, func(ctx context.Context, p *engine.Provider) (*engine.Imported, error) {
		return dump.Import(ctx, p, options)
	})
	if err == nil {
		result.Diagnostics = engine.Acceptance{Codes: job.Accept}.Apply(result.Diagnostics)
		err = refuse(result.Diagnostics...)
	}
	if err != nil {
		return Imported{}, after(warnings, err)
	}
	if err := os.MkdirAll(job.Dir, 0o777); err != nil { //nolint:gosec // the umask applies
		return Imported{}, after(warnings, outputError("", err))
	}
	lock, err := r.lockCluster(ctx, job.Dir)
	if err != nil {
		return Imported{}, after(warnings, err)
	}
	defer lock.Close()
	if err := refuse(slices.Concat(otherCluster(options.Settings, dump), inTheWay(result.Files, job.Force))...); err != nil {
		return Imported{}, after(warnings, err)
	}
	if binary.Path == "" {
		result.Notes = append(result.Notes, "platform "+platform+" has no provider here, so pools change machines with providerSpec patches")
	}
	config := filepath.Join(job.Dir, ConfigFile)
	if _, err := os.Lstat(config); err == nil {
		warnings = append(warnings, diag.Warning(config, diag.Code(sdk.CodeIgnored), "is no longer read, since the cluster has a base", ""))
	}
	return write(result, warnings)
}

// lockCluster makes imports take turns in a directory, until the file is closed. It clears away what a killed one has left.
func (r *Runner) lockCluster(ctx context.Context, dir string) (*os.File, error) {
	lock, err := dirlock.Lock(ctx, dir, dirlock.Exclusive, r.Output.Waiting)
	if err != nil {
		return nil, outputError("", err)
	}
	for _, name := range []string{SettingsFile, baseFile} {
		atomicfile.RemoveLeftovers(filepath.Join(dir, name))
	}
	return lock, nil
}

// otherCluster reports each file of the directory that has another infra ID than the dump. Not even --force replaces those.
func otherCluster(settingsPath string, dump *engine.Dump) (all diagnostics) {
	ids := map[string]string{}
	basePath := filepath.Join(filepath.Dir(settingsPath), baseFile)
	if settings, err := parseSettings(settingsPath); err == nil {
		ids[settingsPath] = settings.InfraID
		basePath = cmp.Or(settings.Base, basePath)
	}
	ids[basePath], _ = baseInfraID(basePath)
	for _, path := range []string{settingsPath, basePath} {
		if id := ids[path]; providerv1.IsInfraID(id) && id != dump.InfraID {
			all = append(all, diag.Error(path, diag.InfraID, fmt.Sprintf("is of the cluster %q, but the dump is of %q", id, dump.InfraID),
				"import each cluster into a directory of its own; if that cluster is gone, delete its files"))
		}
	}
	return all
}

// inTheWay takes the base and capigen.yaml, in that order.
func inTheWay(files []engine.File, force bool) (all diagnostics) {
	for i, file := range files {
		info, err := os.Lstat(file.Name)
		switch {
		case err != nil:
		case info.IsDir():
			all = append(all, diag.Error(file.Name, diag.FileInTheWay, "is a directory", ""))
		case i == 0 && isWritten(file): // by a run that was killed before it came to capigen.yaml
		case !force:
			all = append(all, diag.Error(file.Name, diag.FileInTheWay, "already exists",
				"--update takes what has changed and keeps your edits; --force replaces the file, and your edits with it"))
		}
	}
	return all
}

func isWritten(file engine.File) bool {
	data, err := inputfile.Read(file.Name, source.MaxLargeFile)
	return err == nil && bytes.Equal(data, file.Data)
}

func write(result *engine.Imported, warnings diagnostics) (Imported, error) {
	done := Imported{Warnings: append(warnings, result.Diagnostics...), Notes: result.Notes, Patch: result.Patch}
	files := map[string][]byte{}
	for _, file := range result.Files {
		files[file.Name] = file.Data
		done.Written = append(done.Written, file.Name)
	}
	if err := atomicfile.WriteAll(files); err != nil {
		return Imported{}, after(done.Warnings, outputError("", err))
	}
	return done, nil
}
