package outdir

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/gitrepo"
)

// manifestDirs are where the installer's layout has objects.
var manifestDirs = []string{"cluster-api", "cluster-api/machines", "openshift"}

// A checkout is a directory as the repositories around it see it.
type checkout struct {
	// path has no symbolic links.
	path  string
	repos []*gitrepo.Repository
	// secrets has the files on disk that hold one, and whether each is a stray: one that
	// the state does not list as such, since a pull or a checkout has replaced the state.
	secrets map[string]bool
}

func (m *Manager) findSecrets(ctx context.Context, d *directory, s *state, objects []*manifest.Object) (*checkout, error) {
	resolved, err := inputfile.RealPath(d.Path(""))
	if err != nil {
		return nil, err
	}
	m.visited.Store(resolved, true)
	c := &checkout{path: resolved, secrets: map[string]bool{}}
	dirs := slices.Clone(manifestDirs)
	for _, o := range objects {
		if o.HasSecrets() && !slices.Contains(dirs, path.Dir(o.Path)) {
			dirs = append(dirs, path.Dir(o.Path))
		}
	}
	for _, dir := range dirs { // each may be a repository of its own
		for _, repo := range m.git.Enclosing(ctx, c.abs(dir)) {
			if !slices.Contains(c.repos, repo) {
				c.repos = append(c.repos, repo)
			}
		}
	}
	if len(c.repos) == 0 {
		return c, nil
	}

	candidates := d.unlistedSecrets(s)
	for name, e := range s.Files {
		if e.Secret {
			candidates = append(candidates, name)
		}
	}
	for _, repo := range c.repos {
		own, _, _ := repo.Excluded(c.path)
		for _, e := range own {
			if !s.Files[e.Name].Secret && manifest.CheckPath(e.Name) == nil {
				candidates = append(candidates, e.Name)
			}
		}
	}
	for _, name := range candidates {
		current, err := d.readFile(name)
		if err != nil {
			return nil, err
		}
		// A checkout may have put an ordinary file in a secret's place.
		if e := s.Files[name]; current.isRegular() && (e.Secret || !e.owns(current.data)) {
			c.secrets[name] = !e.Secret
		}
	}
	return c, nil
}

func (c *checkout) abs(name string) string { return filepath.Join(c.path, name) }

// unlistedSecrets finds the strays of which no repository has a record, as after a
// move or a `git init`: private files that are byte for byte as capigen writes objects.
func (d *directory) unlistedSecrets(s *state) (names []string) {
	for _, dir := range manifestDirs {
		if found, _ := d.hasSubdir(dir); !found {
			continue
		}
		entries, _ := os.ReadDir(d.Path(dir)) // what cannot be read cannot be staged
		for _, entry := range entries {
			name := dir + "/" + entry.Name()
			if _, listed := s.Files[name]; listed || manifest.CheckPath(name) != nil {
				continue
			}
			if current, _ := d.readFile(name); current.mode == privateMode {
				if o, err := manifest.Read(name, current.data); err == nil && bytes.Equal(o.YAML(), current.data) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// Abandoned warns of the secrets in output directories that have lost their state
// file, as when a pull renames a cluster. It looks in the repositories that the
// Manager has worked in, so it is for the end of a run.
func (m *Manager) Abandoned() (warnings []diag.Diagnostic) {
	cwd, _ := inputfile.RealPath(".")
	strays := map[string]bool{}
	for _, repo := range m.git.Found() {
		for _, dir := range repo.ExcludedDirs() {
			if _, visited := m.visited.Load(dir); visited || exists(filepath.Join(dir, StateFile)) {
				continue
			}
			own, _, _ := repo.Excluded(dir)
			for _, e := range own {
				if file, err := filepath.Rel(cwd, filepath.Join(dir, e.Name)); err == nil && exists(file) {
					strays[file] = true
				}
			}
		}
	}
	return strayWarnings(Location{}, strays)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func strayWarnings(at Location, strays map[string]bool) (warnings []diag.Diagnostic) {
	for _, name := range slices.Sorted(maps.Keys(strays)) {
		if strays[name] {
			warnings = append(warnings, diag.Warning(at.Path(name), diag.StraySecret,
				"holds a secret from an earlier run, and is no part of what is checked out now",
				"unless another branch needs it: rm "+ShellQuote(at.Path(name))))
		}
	}
	return warnings
}
