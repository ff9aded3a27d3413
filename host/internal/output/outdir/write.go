package outdir

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/capigen/capigen/host/internal/output/dirlock"
	"github.com/capigen/capigen/sdk/driver"
)

// stagingDir holds a run's files until all of them are whole.
const stagingDir = ".capigen-staging"

// A Request is what a directory should hold.
type Request struct {
	Objects []*driver.Object
	// Options chose the objects. Files that they would not choose are left alone.
	Options Options
	// Force replaces and removes files that are not as capigen left them.
	Force bool
	// Kustomization lists the objects' files in a kustomization.yaml.
	Kustomization bool
}

// A Summary is what a run has done.
type Summary struct {
	// These count manifests.
	Written, Unchanged, Removed int
	// Before is the options of the run before it, if there was one.
	Before Options
}

// Write brings the directory up to date, creating it if need be. If the error is
// [Conflicts], or the disk is full, nothing has changed.
//
// Nothing is synced to disk: a killed process loses no write, and what a power cut
// loses, the next run makes again.
func Write(ctx context.Context, at Location, req Request) (summary Summary, err error) {
	d, err := open(ctx, at, dirlock.Exclusive)
	if errors.Is(err, fs.ErrNotExist) {
		existing := existingParent(at.Path(""))
		defer removeEmpty(at.Path(""), existing)               // only a failed run leaves it empty
		if err = os.MkdirAll(at.Path(""), 0o777); err == nil { //nolint:gosec // less the umask
			d, err = open(ctx, at, dirlock.Exclusive)
		}
	}
	if err != nil {
		return Summary{}, err
	}
	defer d.close()

	before, stateText, err := d.readState()
	if err != nil {
		return Summary{}, err
	}
	p, err := newPlan(d, before, req)
	if err != nil {
		return Summary{}, err
	}
	if p.refuseTracked(ctx); len(p.conflicts) > 0 {
		return Summary{}, p.conflicts
	}
	steps, err := p.steps(stateText)
	if err == nil {
		err = d.wrap(d.commit(ctx, steps))
	}
	return Summary{Written: len(p.writes), Unchanged: p.unchanged, Removed: len(p.removals), Before: before.Options}, err
}

func existingParent(dir string) string {
	if _, err := os.Lstat(dir); err == nil || dir == filepath.Dir(dir) {
		return dir
	}
	return existingParent(filepath.Dir(dir))
}

// removeEmpty removes dir and its parents below top, as far as they are empty.
func removeEmpty(dir, top string) {
	for dir != top && syscall.Rmdir(dir) == nil {
		dir = filepath.Dir(dir)
	}
}

// steps puts a plan's changes in an order that may stop anywhere.
func (p *plan) steps(stateText []byte) ([]file, error) {
	firstIgnores, lastIgnores, err := p.gitignores()
	var steps []file
	record := func(s *state) {
		if text := s.encode(); !bytes.Equal(text, withLF(stateText)) {
			steps, stateText = append(steps, file{StateFile, text, publicMode}), text
		}
	}
	if len(p.writes)+len(p.removals) > 0 {
		record(p.during)
	}
	steps = slices.Concat(steps, firstIgnores, p.writes, p.removals, lastIgnores)
	record(p.after)
	return steps, err
}

// commit does all that can run out of room, and only then moves the files into place.
func (d *directory) commit(ctx context.Context, steps []file) error {
	// A killed run may have left one.
	if err := d.root.RemoveAll(stagingDir); err != nil || len(steps) == 0 {
		return err
	}
	dirs := map[string]bool{}
	for _, step := range steps {
		dirs[path.Dir(step.path)] = true
	}
	defer func() {
		_ = d.root.RemoveAll(stagingDir)
		for dir := range dirs {
			removeEmpty(d.Path(dir), d.Path(""))
		}
	}()

	err := d.stage(steps)
	for dir := range dirs {
		if err == nil {
			err = d.root.MkdirAll(dir, 0o777)
		}
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	for i, step := range steps {
		if len(step.data) > 0 {
			err = d.root.Rename(staged(i), step.path)
		} else {
			err = d.root.Remove(step.path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func staged(i int) string { return stagingDir + "/" + strconv.Itoa(i) }

func (d *directory) stage(steps []file) error {
	if err := d.root.Mkdir(stagingDir, 0o700); err != nil {
		return err
	}
	if slices.ContainsFunc(steps, func(step file) bool { return step.mode == privateMode }) {
		if err := d.root.WriteFile(stagingDir+"/.gitignore", []byte("*\n"), publicMode); err != nil {
			return err
		}
	}
	for i, step := range steps {
		if err := d.root.WriteFile(staged(i), step.data, step.mode); err != nil {
			return &fs.PathError{Op: "write", Path: step.path, Err: errors.Unwrap(err)}
		}
	}
	return nil
}
