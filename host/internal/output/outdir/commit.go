package outdir

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
)

// stagingDir holds a run's files until all of them are whole.
const stagingDir = ".capigen-staging"

// commit does all that can run out of room, and only then moves the files into place.
func (p *plan) commit(ctx context.Context, steps []file) error {
	// A killed run may have left one.
	if err := p.root.RemoveAll(stagingDir); err != nil {
		return p.wrap(err)
	}
	dirs := map[string]bool{}
	for _, step := range steps {
		dirs[path.Dir(step.path)] = true
	}
	defer func() {
		_ = p.root.RemoveAll(stagingDir)
		for dir := range dirs {
			removeEmpty(p.Path(dir), p.Path(""))
		}
	}()

	if err := p.stage(steps); err != nil {
		return p.wrap(err)
	}
	for dir := range dirs {
		if err := p.root.MkdirAll(dir, 0o777); err != nil && !errors.Is(err, fs.ErrNotExist) { // rename tries again
			return p.wrap(err)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := p.excludeSecrets(ctx); err != nil {
		return err
	}
	for i, step := range steps {
		var err error
		if len(step.data) > 0 {
			err = p.rename(staged(i), step.path)
		} else {
			err = p.root.Remove(step.path)
		}
		if err != nil {
			return p.wrap(err)
		}
	}
	return nil
}

func (d *directory) rename(from, to string) (err error) {
	for range attempts {
		err = d.root.Rename(from, to)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
		_ = d.root.MkdirAll(path.Dir(to), 0o777) // the next rename fails if this has
	}
	return err
}

func staged(i int) string { return stagingDir + "/" + strconv.Itoa(i) }

func (d *directory) stage(steps []file) error {
	if len(steps) == 0 {
		return nil
	}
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
