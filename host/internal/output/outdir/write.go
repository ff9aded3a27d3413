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

	"github.com/capigen/capigen/sdk/driver"
)

// stagingDir holds a run's files until all of them are whole.
const stagingDir = ".capigen-staging"

// A Request is what a folder should hold.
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

// Write brings the folder up to date, creating it if need be. If the error is
// [Conflicts], or the disk is full, nothing has changed.
//
// Nothing is synced to disk: a killed process loses no write, and what a power cut
// loses, the next run makes again.
func Write(ctx context.Context, at Location, req Request) (summary Summary, err error) {
	f, err := open(ctx, at, syscall.LOCK_EX)
	if errors.Is(err, fs.ErrNotExist) {
		var made []string
		defer func() {
			for _, dir := range slices.Backward(made) {
				if err != nil {
					_ = os.Remove(dir) // only if it is still empty
				}
			}
		}()
		if made, err = makeFolders(at.Path("")); err == nil {
			f, err = open(ctx, at, syscall.LOCK_EX)
		}
	}
	if err != nil {
		return Summary{}, err
	}
	defer f.close()

	before, stateText, err := f.readState()
	if err != nil {
		return Summary{}, err
	}
	p, err := f.plan(before, req)
	if err != nil {
		return Summary{}, err
	}
	if f.refuseTracked(ctx, p); len(p.conflicts) > 0 {
		return Summary{}, p.conflicts
	}
	steps, err := f.steps(p, stateText)
	if err == nil {
		err = f.commit(ctx, steps)
	}
	return Summary{Written: len(p.writes), Unchanged: p.unchanged, Removed: len(p.removals), Before: before.Options}, err
}

// makeFolders is os.MkdirAll that returns the folders that it made, outermost first.
func makeFolders(dir string) (made []string, err error) {
	err = os.Mkdir(dir, 0o777) //nolint:gosec // less the umask, as for any folder of the user's
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		if made, err = makeFolders(parent); err == nil {
			err = os.Mkdir(dir, 0o777) //nolint:gosec // as above
		}
	}
	switch {
	case err == nil:
		return append(made, dir), nil
	case errors.Is(err, fs.ErrExist): // another run was quicker
		return made, nil
	}
	return made, err
}

// steps puts a plan's changes in an order that may stop anywhere. A file with no
// data is removed.
func (f *folder) steps(p *plan, stateText []byte) ([]file, error) {
	firstIgnores, lastIgnores, err := f.planIgnores(p)
	if err != nil {
		return nil, err
	}
	var steps []file
	record := func(s *state) {
		if text := s.encode(); !bytes.Equal(text, withLF(stateText)) {
			steps, stateText = append(steps, file{StateFile, text, publicMode}), text
		}
	}
	if len(p.writes)+len(p.removals) > 0 {
		record(p.during)
	}
	steps = slices.Concat(steps, firstIgnores, p.writes)
	for _, path := range p.removals {
		steps = append(steps, file{path: path})
	}
	steps = append(steps, lastIgnores...)
	record(p.after)
	return steps, nil
}

// commit does all that can run out of room, and only then moves the files into place.
func (f *folder) commit(ctx context.Context, steps []file) error {
	// A killed run may have left one.
	if err := f.root.RemoveAll(stagingDir); err != nil || len(steps) == 0 {
		return f.failed(err)
	}
	defer func() { _ = f.root.RemoveAll(stagingDir) }()

	var made []string
	err := f.stage(steps)
	for _, step := range steps {
		if err == nil && len(step.data) > 0 {
			err = f.makeSubfolder(path.Dir(step.path), &made)
		}
	}
	if err != nil || ctx.Err() != nil {
		for _, dir := range slices.Backward(made) {
			_ = f.root.Remove(dir)
		}
		return errors.Join(f.failed(err), ctx.Err())
	}

	for i, step := range steps {
		if len(step.data) > 0 {
			err = f.root.Rename(staged(i), step.path)
		} else {
			err = f.remove(step.path)
		}
		if err != nil {
			return f.failed(err)
		}
	}
	return nil
}

func staged(i int) string { return stagingDir + "/" + strconv.Itoa(i) }

func (f *folder) stage(steps []file) error {
	if err := f.root.Mkdir(stagingDir, 0o700); err != nil {
		return err
	}
	if slices.ContainsFunc(steps, func(step file) bool { return step.mode == privateMode }) {
		if err := f.root.WriteFile(stagingDir+"/.gitignore", []byte("*\n"), publicMode); err != nil {
			return err
		}
	}
	for i, step := range steps {
		if len(step.data) == 0 {
			continue
		}
		if err := f.root.WriteFile(staged(i), step.data, step.mode); err != nil {
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = &fs.PathError{Op: "write", Path: step.path, Err: pathErr.Err}
			}
			return err
		}
	}
	return nil
}

func (f *folder) makeSubfolder(dir string, made *[]string) error {
	if f.subfolders[dir] {
		return nil
	}
	if err := f.makeSubfolder(path.Dir(dir), made); err != nil {
		return err
	}
	if err := f.root.Mkdir(dir, 0o777); err != nil {
		return err
	}
	f.subfolders[dir], *made = true, append(*made, dir)
	return nil
}

// remove removes a file, and the folders that this leaves empty.
func (f *folder) remove(name string) error {
	if err := f.root.Remove(name); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "." && f.root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}
