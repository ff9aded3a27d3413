package outdir

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/dirlock"
)

// attempts is how often to make a directory that has gone again. The clusters f and
// f/openshift share one, and either removes it when it finds it empty.
const attempts = 5

// A Request is what a directory should hold.
type Request struct {
	Objects []*manifest.Object
	// Options chose the objects.
	Options Options
	// Partial leaves alone the files that the options' Only and Kinds do not cover. Without it they
	// stop the run, since no later one would keep them true, or notice an edit.
	Partial bool
	// Force replaces and removes files that are not as capigen left them.
	Force bool
	// Kustomization chooses the files that kustomization.yaml lists. If it is nil, one that exists keeps its choice.
	Kustomization *manifest.Selection
	// Confirm, if set, is told what the run will do before anything is written, and again
	// if that gains a warning. Its error ends the run, and is returned as it is.
	Confirm func(Summary) error
}

// A Summary is what a run has done.
type Summary struct {
	// These count manifests.
	Written, Unchanged, Removed int
	// Previous has the manifests that the run replaces, removes or finds up to date, as they were.
	Previous []Manifest
	Warnings []diag.Diagnostic
}

// Write brings the directory up to date, creating it if need be. If the error is
// [Conflicts], or the disk is full, nothing has changed.
//
// Nothing is synced to disk: a killed process loses no write, and what a power cut
// loses, the next run makes again.
func (m *Manager) Write(ctx context.Context, at Location, req Request) (Summary, error) {
	if parent := existingParent(at.Path("")); parent != at.Path("") {
		defer removeEmpty(at.Path(""), parent) // only a failed run leaves it empty
	}
	d, err := m.create(ctx, at)
	if err != nil {
		return Summary{}, err
	}
	defer d.close()

	before, stateText, err := d.readState()
	if err != nil {
		return Summary{}, err
	}
	git, err := m.findSecrets(ctx, d, before, req.Objects)
	if err != nil {
		return Summary{}, err
	}
	p, err := newPlan(d, before, git, req)
	if err != nil {
		return Summary{}, err
	}
	p.refuseTracked(ctx)
	if err := ctx.Err(); err != nil { // Git was interrupted, and has not failed
		return Summary{}, err
	}
	if len(p.conflicts) > 0 {
		return Summary{}, p.conflicts
	}
	steps, err := p.steps(stateText)
	if err != nil {
		return Summary{}, err
	}
	p.warnings = append(p.warnings, strayWarnings(at, git.secrets)...)
	p.warnOfHidden(ctx)
	if err := p.confirm(); err != nil {
		return Summary{}, err
	}
	if err := p.commit(ctx, steps); err != nil {
		return Summary{}, err
	}
	p.releaseSecrets(ctx)
	return p.summary(), nil
}

func (p *plan) summary() Summary {
	return Summary{len(p.writes), p.unchanged, len(p.removals), p.previous, p.warnings}
}

func (p *plan) confirm() error {
	if p.Confirm == nil {
		return nil
	}
	return p.Confirm(p.summary())
}

// create opens the directory, and makes it if need be.
func (m *Manager) create(ctx context.Context, at Location) (d *directory, err error) {
	for range attempts {
		d, err = m.open(ctx, at, dirlock.Exclusive)
		if !errors.Is(err, fs.ErrNotExist) {
			return d, err
		}
		if err := os.MkdirAll(at.Path(""), 0o777); err != nil && !errors.Is(err, fs.ErrNotExist) { //nolint:gosec // less the umask
			return nil, err
		}
	}
	return nil, err
}

func existingParent(dir string) string {
	if exists(dir) || dir == filepath.Dir(dir) {
		return dir
	}
	return existingParent(filepath.Dir(dir))
}

// removeEmpty removes dir and its parents below top, as far as they are empty and unused.
func removeEmpty(dir, top string) {
	for dir != top && dirlock.RemoveIfUnused(dir) {
		dir = filepath.Dir(dir)
	}
}

// steps puts a plan's changes in an order that may stop anywhere.
func (p *plan) steps(stateText []byte) ([]file, error) {
	firstIgnores, lastIgnores, err := p.gitignores()
	var steps []file
	record := func(s *state) {
		if text := s.encode(); !bytes.Equal(text, withLF(stateText)) {
			steps = append(steps, file{StateFile, text, publicMode})
			stateText = text
		}
	}
	if len(p.writes)+len(p.removals) > 0 {
		record(p.during)
	}
	steps = slices.Concat(steps, firstIgnores, p.writes, p.removals, lastIgnores)
	record(p.after)
	return steps, err
}
