package pipeline

import (
	"context"
	"errors"
	"io/fs"

	"golang.org/x/sync/semaphore"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
)

// A Source is where running clusters are read from: a [DumpFile], a [*DumpDir] or a [*Connection].
type Source interface {
	// read returns a dump with no error. It may yet be of another cluster than the target.
	read(ctx context.Context, r *Runner, t target) (*engine.Dump, error)
}

// A target is a cluster to be read, as far as Git tells.
type target struct {
	// name is the file or the directory at which errors point.
	name            string
	infraID, server string
	// isNew is set if Git does not have the cluster yet.
	isNew bool
}

// An absentError says that a source has no way to a cluster.
type absentError struct{ error }

func (e absentError) Unwrap() error { return e.error }

// readRunning reads the job's cluster, which has the ID.
func (r *Runner) readRunning(ctx context.Context, from Source, in *input, id InfraID) (*engine.Dump, error) {
	dump, err := from.read(ctx, r, target{name: in.name(), infraID: id.Value, server: in.cluster.Server()})
	if _, absent := errors.AsType[absentError](err); absent && id.Derived && in.InFleet {
		return nil, in.skip(nil, notInstalled)
	}
	return dump, err
}

// A DumpFile is the path of one cluster's dump, or [Stdin].
type DumpFile string

func (f DumpFile) read(ctx context.Context, r *Runner, _ target) (*engine.Dump, error) {
	name := string(f)
	if f == Stdin {
		name = "<stdin>"
	}
	data, err := readNamed(string(f), r.Stdin, engine.MaxDumpSize)
	if errors.Is(err, fs.ErrNotExist) {
		err = diag.WithHint(err, "--connect reads the cluster itself, and this makes a dump:\n"+engine.DumpCommand)
	}
	if err != nil {
		return nil, refuse(Unreadable(name, err))
	}
	return parseDump(ctx, engine.File{Name: name, Data: data}, engine.ReadDump)
}

// parsing bounds the dumps that are parsed at a time. Little of each is kept.
var parsing = semaphore.NewWeighted(maxInputBytes)

// parseDump waits until there is memory to parse a dump, and does.
func parseDump(ctx context.Context, file engine.File, parse func(engine.File) *engine.Dump) (*engine.Dump, error) {
	size := min(int64(len(file.Data)), maxInputBytes)
	if err := parsing.Acquire(ctx, size); err != nil {
		return nil, err
	}
	defer parsing.Release(size)
	dump := parse(file)
	return dump, refuse(dump.Diagnostics...)
}
