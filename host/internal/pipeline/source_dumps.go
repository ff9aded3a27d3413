package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/fleet"
	"github.com/capigen/capigen/host/internal/input/inputfile"
)

// A DumpDir is a directory with the dumps of a fleet, under any names. Their infra IDs tell whose they are.
type DumpDir struct {
	dir  string
	byID map[string][]foundDump
	// unusable has a warning for each file that is not the dump of one known cluster.
	unusable diagnostics

	mu    sync.Mutex
	asked map[string]bool
}

// A foundDump is a file of a DumpDir.
type foundDump struct {
	path string
	// dump is nil if there was no room to keep it, so that it must be read again.
	dump *engine.Dump
}

// maxKeptBytes bounds the files whose dumps are kept until their clusters' turn.
const maxKeptBytes = 32 << 20

// ReadDumps reads every file under a directory, but for those that are hidden.
func ReadDumps(ctx context.Context, dir string) (*DumpDir, error) {
	paths, err := filesUnder(dir)
	if err != nil {
		return nil, err
	}
	type result struct {
		dump *engine.Dump
		size int
		err  error
	}
	d := &DumpDir{dir: dir, byID: map[string][]foundDump{}, asked: map[string]bool{}}
	room := maxKeptBytes
	return d, fleet.Run(ctx, len(paths), runtime.GOMAXPROCS(0), func(ctx context.Context, i int) (result, int) {
		dump, size, err := readIdentified(ctx, paths[i])
		return result{dump, size, err}, size
	}, func(i int, r result) error {
		if e, ok := errors.AsType[*Error](r.err); ok {
			// Its cluster, if it has one, gets the error that it has no dump.
			cause := e.Diagnostics[slices.IndexFunc(e.Diagnostics, diag.Diagnostic.IsError)]
			cause.Severity = diag.SeverityWarning
			d.unusable = append(d.unusable, cause)
			return nil
		}
		if r.err != nil {
			return r.err
		}
		found := foundDump{path: paths[i]}
		if r.size <= room {
			found.dump = r.dump
			room -= r.size
		}
		d.byID[r.dump.InfraID] = append(d.byID[r.dump.InfraID], found)
		return nil
	})
}

func filesUnder(dir string) (paths []string, _ error) {
	root := filepath.Clean(dir) + "/" // which makes WalkDir follow a link
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := path != root && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// readIdentified reads a dump that must tell its infra ID.
func readIdentified(ctx context.Context, path string) (_ *engine.Dump, size int, _ error) {
	data, err := inputfile.Read(path, engine.MaxDumpSize)
	if err != nil {
		return nil, 0, refuse(Unreadable(path, err))
	}
	dump, err := parseDump(ctx, engine.File{Name: path, Data: data}, engine.ReadDump)
	if err == nil && dump.InfraID == "" {
		err = refuse(diag.Error(path, diag.InfraID, "the dump does not tell its cluster's infra ID",
			"this makes one that does:\n"+engine.DumpCommand))
	}
	return dump, len(data), err
}

func (d *DumpDir) read(ctx context.Context, _ *Runner, t target) (*engine.Dump, error) {
	d.mu.Lock()
	d.asked[t.infraID] = true
	d.mu.Unlock()
	dumps := d.byID[t.infraID]
	if len(dumps) == 0 {
		summary := fmt.Sprintf("the cluster has no dump: none under %s has its infra ID, %s", d.dir, t.infraID)
		return nil, absentError{refuse(diag.Error(t.name, diag.UnreadableCluster, summary, "this makes one:\n"+engine.DumpCommand))}
	}
	if len(dumps) > 1 {
		summary := fmt.Sprintf("the cluster has more than one dump: %s and %s", dumps[0].path, dumps[1].path)
		return nil, refuse(diag.Error(t.name, diag.UnreadableCluster, summary, "keep only the newest"))
	}
	if dumps[0].dump != nil {
		return dumps[0].dump, nil
	}
	dump, _, err := readIdentified(ctx, dumps[0].path)
	return dump, err
}

// Unused returns, after a run, a warning for each file that has served no cluster.
func (d *DumpDir) Unused() []diag.Diagnostic {
	d.mu.Lock()
	defer d.mu.Unlock()
	warnings := slices.Clone(d.unusable)
	for id, dumps := range d.byID {
		if d.asked[id] {
			continue
		}
		for _, dump := range dumps {
			warnings = append(warnings, diag.Warning(dump.path, diag.UnusedDump,
				fmt.Sprintf("is the dump of %s, and no cluster that was read has this infra ID", id),
				"if that cluster is not in Git yet, `capigen import` puts it there"))
		}
	}
	slices.SortFunc(warnings, func(a, b diag.Diagnostic) int { return strings.Compare(a.File, b.File) })
	return warnings
}
