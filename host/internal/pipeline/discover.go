package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

const factsHeader = "# Written by `capigen discover`, which keeps what the cloud cannot tell, but no comments.\n"

// DiscoverOptions is what the user asked of [Runner.Discover].
type DiscoverOptions struct {
	// Stream is a file of CoreOS stream metadata, [Stdin], or empty.
	Stream string
	// Offline asks no cloud.
	Offline bool
	// Check writes nothing, and refuses facts that are out of date.
	Check bool
}

// Discovered is the result of [Runner.Discover].
type Discovered struct {
	// Patch is how the facts have changed. It also comes with the error of a failed Check.
	Patch    string
	Warnings diagnostics
	Path     string
	Written  bool
}

// Discover brings the job's facts file up to date.
func (r *Runner) Discover(ctx context.Context, job Job, opts DiscoverOptions) (Discovered, error) {
	stream, problems := r.readStream(opts.Stream)
	cluster, err := r.readFiles(job, false)
	if err != nil {
		return Discovered{}, after(problems, err)
	}
	id, idProblems := resolveInfraID(job)
	if err := refuse(append(problems, idProblems...)...); err != nil {
		return Discovered{}, err
	}
	job.Options.InfraID = id.Value
	result, err := r.call(ctx, job, cluster, func(ctx context.Context, p *driver.Provider) (*driver.Result, error) {
		if !p.CanDiscover() {
			return cluster.Refuse(job.Options, fmt.Sprintf("provider %s %s cannot discover facts", p.Name(), p.Version()),
				"write facts.yaml by hand: `capigen explain facts."+p.Name()+"` lists its fields"), nil
		}
		return p.Discover(ctx, cluster, driver.DiscoverOptions{Options: job.Options, Stream: stream, Offline: opts.Offline})
	})
	if err != nil {
		return Discovered{}, err
	}

	d := Discovered{Warnings: result.Diagnostics, Path: job.factsPath()}
	name := driver.Printable(filepath.ToSlash(d.Path))
	d.Patch = udiff.Unified(name, name, string(result.OldFacts), string(result.NewFacts))
	if _, err := os.Stat(d.Path); d.Patch == "" && (opts.Check || err == nil) {
		return d, nil // a rewrite would lose the user's comments
	}
	if opts.Check {
		stale := diag.Error(d.Path, diag.StaleFacts, "no longer matches the cloud", "run `capigen discover`, and review what that changes")
		return d, refuse(append(d.Warnings, stale)...)
	}
	if err := atomicfile.Write(d.Path, append([]byte(factsHeader), result.NewFacts...)); err != nil {
		return Discovered{}, after(d.Warnings, outputError(d.Path, err))
	}
	d.Written = true
	return d, nil
}

func (r *Runner) readStream(path string) ([]byte, diagnostics) {
	if path == "" {
		return nil, nil
	}
	data, err := r.readNamed(path, providerv1.MaxMessageSize)
	if err != nil {
		return nil, diagnostics{Unreadable(path, err)}
	}
	if len(data) == 0 {
		return nil, diagnostics{diag.Error(path, diag.UnreadableFile, "is empty", "make it with `openshift-install coreos print-stream-json`")}
	}
	return data, nil
}
