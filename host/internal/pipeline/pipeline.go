// Package pipeline takes one cluster through a command: it reads the files, settles
// the infra ID, calls the provider, and writes or compares. It prints nothing, so
// that a fleet's clusters can run side by side and still be reported in order.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk/driver"
)

// A Runner has what all clusters of a run share. It is safe for concurrent use.
type Runner struct {
	Finder    *locate.Finder
	Providers *supervisor.Pool
	Stdin     io.Reader
	Log       *slog.Logger

	allKinds struct {
		once  sync.Once
		kinds []string
	}
}

// A Job is one cluster, and what the user asked for.
type Job struct {
	// Config is a file, or [Stdin].
	Config string
	// Facts is a file. If it is empty, it is facts.yaml beside the config, if that exists.
	Facts string
	// Out has no Base if there is no output folder.
	Out outdir.Location
	// Options has an InfraID only if the user gave one.
	Options        driver.Options
	RequireInfraID bool
	// InFleet lets a kind pass that only another provider knows.
	InFleet bool

	// recordedInfraID stands in for a derived one.
	recordedInfraID string
}

// dir is where the files that belong with the config are.
func (j Job) dir() string { return filepath.Dir(j.Config) }

// generate runs the provider. The result is nil unless the cluster was accepted.
func (r *Runner) generate(ctx context.Context, job Job, cluster *driver.Cluster, o *Outcome) *driver.Result {
	job.Options.InfraID = resolveInfraID(job, o)
	var kinds []string
	result := r.call(ctx, job, cluster, o, func(ctx context.Context, p *driver.Provider) (*driver.Result, error) {
		kinds = p.Kinds()
		return p.Generate(ctx, cluster, job.Options)
	})
	if result == nil || o.Status != Done {
		return nil
	}
	o.InfraID, o.AccountSource = result.InfraID, result.AccountSource
	for _, object := range result.Objects {
		kinds = append(kinds, object.Kind) // a provider may not have declared it
	}
	if o.Misuse = r.checkKinds(ctx, job, kinds); o.Misuse != nil {
		o.Status = Misused
		return nil
	}
	return result
}

// call finds the cluster's provider and calls it. The result is nil if the call
// failed or was refused.
func (r *Runner) call(ctx context.Context, job Job, cluster *driver.Cluster, o *Outcome,
	call func(context.Context, *driver.Provider) (*driver.Result, error),
) *driver.Result {
	binary, err := r.Locate(cluster.Platform(), job.dir())
	if err != nil {
		summary, hint, _ := strings.Cut(err.Error(), "\n")
		o.add(cluster.Refuse(job.Options, summary, hint).Diagnostics...)
		return nil
	}
	result := &driver.Result{}
	err = r.Providers.Do(ctx, binary, func(ctx context.Context, p *driver.Provider) (err error) {
		began := time.Now()
		result, err = call(ctx, p)
		r.Log.Info("called provider", "name", p.Name(), "config", job.Config, "took", time.Since(began))
		return err
	})
	o.add(result.Diagnostics...)
	if failure, ok := errors.AsType[*supervisor.Error](err); ok {
		o.Status = Failed
		o.add(driver.Diagnostic{
			Severity: driver.SeverityError, Code: "provider-failed", File: job.name(),
			Summary: result.Redact(failure.Error()), Hint: result.Redact(failure.Output),
		})
	} else if err != nil {
		o.fail(job.name(), err)
	}
	if err != nil || result.Refused() {
		return nil
	}
	return result
}

// Locate finds a platform's provider for a config in dir. The error's first line
// says what is wrong, and the rest what to do.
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
	return binary, fmt.Errorf("no provider for platform %q was found\n%s; `capigen plugin install` adds one", platform, found)
}
