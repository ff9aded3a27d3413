package pipeline

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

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

// Discover brings the job's facts file up to date. Its output is what changed there.
func (r *Runner) Discover(ctx context.Context, job Job, opts DiscoverOptions) *Outcome {
	o := &Outcome{}
	stream := r.readStream(opts.Stream, o)
	cluster := r.read(job, o, false)
	if cluster == nil {
		return o
	}
	job.Options.InfraID = resolveInfraID(job, o)
	if o.Status != Done {
		return o
	}
	result := r.call(ctx, job, cluster, o, func(ctx context.Context, p *driver.Provider) (*driver.Result, error) {
		if !p.CanDiscover() {
			return cluster.Refuse(job.Options, fmt.Sprintf("provider %s %s cannot discover facts", p.Name(), p.Version()),
				"write facts.yaml by hand: `capigen explain facts."+p.Name()+"` lists its fields"), nil
		}
		return p.Discover(ctx, cluster, driver.DiscoverOptions{Options: job.Options, Stream: stream, Offline: opts.Offline})
	})
	if result == nil {
		return o
	}

	path := job.factsPath()
	name := driver.Printable(filepath.ToSlash(path))
	o.Stdout = []byte(udiff.Unified(name, name, string(result.OldFacts), string(result.NewFacts)))
	_, missing := os.Stat(path)
	switch same := bytes.Equal(result.OldFacts, result.NewFacts); {
	case same && (opts.Check || missing == nil): // a rewrite would lose the user's comments
		o.note("%s is up to date", path)
	case opts.Check:
		o.refuse(path, "stale-facts", "no longer matches the cloud", "run `capigen discover`, and review what that changes")
	default:
		if err := atomicfile.Write(path, append([]byte(factsHeader), result.NewFacts...)); err != nil {
			o.Stdout = nil
			o.fail(path, err)
			return o
		}
		o.note("wrote %s", path)
	}
	return o
}

func (r *Runner) readStream(path string, o *Outcome) (data []byte) {
	const limit = providerv1.MaxMessageSize
	var err error
	switch path {
	case "":
		return nil
	case Stdin:
		data, err = readAtMost(r.Stdin, limit)
	default:
		data, err = readFile(path, limit)
	}
	if err != nil {
		o.unreadable(path, err, "")
	} else if len(data) == 0 {
		o.refuse(path, "unreadable-file", "is empty", "make it with `openshift-install coreos print-stream-json`")
	}
	return data
}
