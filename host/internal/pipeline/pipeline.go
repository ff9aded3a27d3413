// Package pipeline takes one cluster through a command: it reads the files, resolves
// the infra ID, calls the provider, and writes or compares. It prints nothing, so
// that a fleet's clusters can run in parallel and still be reported in order.
//
// A command's error is an [*Error], unless the command line is invalid.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

// A Runner has what all clusters of a run share. It is safe for concurrent use.
type Runner struct {
	Finder    *locate.Finder
	Providers *supervisor.Pool
	Output    *outdir.Manager
	Stdin     io.Reader
	Log       *slog.Logger

	allKindsOnce sync.Once
	allKinds     []string
	inputsOnce   sync.Once
	inputs       *semaphore.Weighted
}

// A Job is one cluster, and what the user asked for.
type Job struct {
	// Config is a file, or [Stdin].
	Config string
	// ConfigNamed says that the user named Config itself, so that it may be a pipe.
	ConfigNamed bool
	// Facts is a file. If it is empty, it is facts.yaml beside the config, if that exists.
	Facts string
	// Out has no Base if there is no output directory.
	Out outdir.Location
	// Options has an InfraID only if the user gave one.
	Options                              driver.Options
	RequireInfraID, Force, Kustomization bool
	// InFleet lets a kind pass that only another provider knows.
	InFleet bool

	// recordedInfraID stands in for a derived one.
	recordedInfraID string
}

// A Report is what every command says about a cluster that is done.
type Report struct {
	Warnings diagnostics
	Notes    []string
	InfraID  InfraID
	// AccountSource is the credentials file that gave the cloud account, if one did.
	AccountSource string
}

// built is the objects of a valid cluster.
type built struct {
	Report
	objects        []*driver.Object
	omittedSecrets int
}

func (r *Runner) build(ctx context.Context, job Job, cluster *driver.Cluster) (built, error) {
	id, problems := resolveInfraID(job)
	job.Options.InfraID = id.Value
	var kinds []string
	result, err := r.call(ctx, job, cluster, func(ctx context.Context, p *driver.Provider) (*driver.Result, error) {
		kinds = p.Kinds()
		return p.Generate(ctx, cluster, job.Options)
	})
	if err != nil {
		return built{}, after(problems, err)
	}
	if err := refuse(append(problems, forInstall(job, result.Diagnostics)...)...); err != nil {
		return built{}, err
	}
	for _, object := range result.Objects {
		kinds = append(kinds, object.Kind) // a provider may not have declared it
	}
	id.Value = result.InfraID
	report := Report{Warnings: result.Diagnostics, InfraID: id, AccountSource: result.AccountSource}
	return built{report, result.Objects, result.OmittedSecrets}, r.checkKinds(ctx, job, kinds)
}

// forInstall makes an object that cannot be applied an error, if the installer is about to use it.
func forInstall(job Job, all diagnostics) diagnostics {
	all = slices.Clone(all)
	for i, d := range all {
		if d.Code == string(sdk.CodeIncomplete) && job.Out.Base != "" && workdir.Is(job.Out.Path("")) {
			all[i].Severity = driver.SeverityError
			all[i].Hint = strings.TrimSpace(d.Hint + "\nthe output is the installer's work directory, and the install would fail")
		}
	}
	return all
}

// call finds the cluster's provider and calls it. A result has no errors, only warnings.
func (r *Runner) call(ctx context.Context, job Job, cluster *driver.Cluster,
	call func(context.Context, *driver.Provider) (*driver.Result, error),
) (*driver.Result, error) {
	binary, err := r.Locate(cluster.Platform(), job.dir())
	if err != nil {
		return nil, noProvider(job, cluster, err)
	}
	result := &driver.Result{}
	err = r.Providers.Do(ctx, binary, func(ctx context.Context, p *driver.Provider) (err error) {
		began := time.Now()
		result, err = call(ctx, p)
		r.Log.Info("called provider", "name", p.Name(), "config", job.Config, "took", time.Since(began))
		return err
	})
	if failure, ok := errors.AsType[*supervisor.Error](err); ok {
		d := diag.Error(job.name(), diag.ProviderFailed, result.Redact(failure.Error()), result.Redact(failure.Output))
		return nil, &Error{Failed, append(result.Diagnostics, d)}
	}
	if err != nil {
		return nil, outputError(job.name(), err)
	}
	return result, refuse(result.Diagnostics...)
}

// noProvider reports an error of [Runner.Locate], with all that can be found without a provider.
func noProvider(job Job, cluster *driver.Cluster, err error) error {
	all := cluster.Refuse(job.Options, err.Error(), diag.Hint(err)).Diagnostics
	if lock, ok := errors.AsType[*lockfile.UnreadableError](err); ok {
		all = slices.DeleteFunc(all, func(d driver.Diagnostic) bool { return d.Code == string(diag.NoProvider) })
		all = append(all, Unreadable(lock.Path, diag.WithHint(lock.Err, diag.Hint(err))))
	}
	return &Error{Refused, all}
}

// Locate finds a platform's provider for a config in dir.
func (r *Runner) Locate(platform, dir string) (locate.Binary, error) {
	if socket, ok := r.Providers.Attached[platform]; ok {
		return locate.Binary{Name: platform, Path: socket}, nil
	}
	binary, err := r.Finder.Find(platform, dir)
	if !errors.Is(err, locate.ErrNotFound) {
		return binary, err
	}
	found := "none is installed"
	if names := r.Finder.Names(); len(names) > 0 {
		found = "there are providers for " + strings.Join(names, ", ")
	}
	return binary, diag.WithHint(fmt.Errorf("no provider for platform %q was found", platform), found+"; `capigen plugin install` adds one")
}
