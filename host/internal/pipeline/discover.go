package pipeline

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/sdk/providerv1"
)

const factsHeader = "# Written by `capigen discover`, which keeps what the cloud cannot tell, but no comments.\n"

// DiscoverOptions is what the user asked of [Runner.Discover].
type DiscoverOptions struct {
	// Stream is CoreOS stream metadata, or nil.
	Stream []byte
	// Offline asks no cloud.
	Offline bool
	// Check writes nothing, and refuses facts that are out of date.
	Check bool
}

// Discovered is the result of [Runner.Discover].
type Discovered struct {
	// Patch is how the facts have changed. It also comes with the error of a failed Check.
	Patch string
	Report
	// Facts is the file's content, in capigen's layout.
	Facts   []byte
	Path    string
	Written bool
}

// Discover brings the job's facts file up to date.
func (r *Runner) Discover(ctx context.Context, job Job, opts DiscoverOptions) (Discovered, error) {
	job.createsFacts = true
	job.Flags.RequireInfraID = new(false) // facts come before the install that gives a cluster its ID
	in, err := r.load(ctx, job)
	if err != nil {
		return Discovered{}, err
	}
	in.checkOnly = opts.Check
	result, err := r.discover(ctx, in, opts)
	if err != nil {
		return Discovered{}, err
	}
	if err := in.check(result.Diagnostics); err != nil {
		return Discovered{}, err
	}

	d := Discovered{Report: in.report(result.Diagnostics), Facts: result.NewFacts, Path: job.factsPath()}
	name := diag.Printable(filepath.ToSlash(d.Path))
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

func (r *Runner) discover(ctx context.Context, in *input, opts DiscoverOptions) (*engine.Discovered, error) {
	if in.InFleet && in.settings.Imported() {
		return nil, in.skip(nil, "an imported cluster has no facts to discover")
	}
	id, problems := in.resolveInfraID()
	if err := refuse(problems...); err != nil {
		return nil, err
	}
	options := engine.DiscoverOptions{Options: in.engineOptions(id), Stream: opts.Stream, Offline: opts.Offline}
	unable := ""
	result, err := call(ctx, r, in, func(ctx context.Context, p *engine.Provider) (*engine.Discovered, error) {
		if p.Exists() && !p.CanDiscover() {
			unable = fmt.Sprintf("provider %s %s cannot discover facts", p.Name(), p.Version())
			p = engine.NoProvider(p.Name(), unable, "write facts.yaml by hand: `capigen explain facts."+p.Name()+"` lists its fields")
		}
		return p.Discover(ctx, in.cluster, options)
	})
	if in.InFleet && unable != "" {
		return nil, in.skip(nil, unable)
	}
	return result, err
}

// ReadStream reads the file of --stream, which may be [Stdin]. If there is none, it returns nothing.
func ReadStream(path string, stdin io.Reader) (data []byte, problems []diag.Diagnostic) {
	if path == "" {
		return nil, nil
	}
	data, err := readNamed(path, stdin, providerv1.MaxMessageSize)
	if err != nil {
		return nil, diagnostics{Unreadable(path, err)}
	}
	if len(data) == 0 {
		return nil, diagnostics{diag.Error(path, diag.UnreadableFile, "is empty", "make it with `openshift-install coreos print-stream-json`")}
	}
	return data, nil
}
