// Package gitrepo keeps files out of the Git repositories that enclose them. It
// starts git at most once for each repository, and never outside of one.
package gitrepo

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/capigen/capigen/host/internal/input/inputfile"
)

// A Finder finds repositories, and remembers them for the length of a run. The zero
// value is ready, and safe for concurrent use.
type Finder struct {
	mu    sync.Mutex
	byDir map[string][]*Repository
	// all has each repository that was found.
	all []*Repository

	envOnce sync.Once
	fromEnv *Repository
}

// Enclosing returns every repository that could take a file in dir, the innermost
// first: an outer one may track files of a nested one. The directory need not exist,
// but its path must be one from [inputfile.RealPath].
func (f *Finder) Enclosing(ctx context.Context, dir string) []*Repository {
	f.envOnce.Do(func() { f.fromEnv = fromEnvironment(ctx) })
	f.mu.Lock()
	defer f.mu.Unlock()
	repos := f.discover(dir)
	if env := f.fromEnv; env != nil && env.Contains(dir) {
		if !slices.Contains(f.all, env) {
			f.all = append(f.all, env)
		}
		return append(slices.Clip(repos), env)
	}
	return repos
}

// Found returns the repositories that [Finder.Enclosing] has returned.
func (f *Finder) Found() []*Repository {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.all)
}

func (f *Finder) discover(dir string) []*Repository {
	repos, known := f.byDir[dir]
	if known {
		return repos
	}
	if parent := filepath.Dir(dir); parent != dir {
		repos = f.discover(parent)
	}
	if repo := at(dir); repo != nil {
		repos = slices.Insert(repos, 0, repo)
		f.all = append(f.all, repo)
	}
	if f.byDir == nil {
		f.byDir = map[string][]*Repository{}
	}
	f.byDir[dir] = repos
	return repos
}

// at returns the repository whose work tree starts at dir, or nil.
func at(dir string) *Repository {
	gitDir := filepath.Join(dir, ".git")
	info, err := os.Lstat(gitDir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	// A linked worktree or a submodule has a file that names its Git directory.
	if target := readPath(gitDir, "gitdir: "); target != "" {
		gitDir = target
	}
	repo := &Repository{Root: dir, dir: dir, env: slices.DeleteFunc(os.Environ(), selectsRepository), exclude: newExclude(gitDir)}
	repo.owned = err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid()
	return repo
}

// fromEnvironment returns the repository that Git's variables select, or nil. In a
// hook it has the index that is being committed, and it may have no .git at all.
func fromEnvironment(ctx context.Context) *Repository {
	if !slices.ContainsFunc(os.Environ(), selectsRepository) {
		return nil
	}
	repo := &Repository{env: os.Environ()}
	root, err := repo.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		root = os.Getenv("GIT_WORK_TREE")
	}
	if root == "" {
		return nil
	}
	if repo.Root, err = inputfile.RealPath(strings.TrimSuffix(root, "\n")); err != nil {
		return nil
	}
	if gitDir, err := repo.git(ctx, "rev-parse", "--absolute-git-dir"); err == nil {
		// One that has a .git is also found by that, with a root that does not depend on where a hook has gone.
		exclude := newExclude(strings.TrimSuffix(gitDir, "\n"))
		if !slices.ContainsFunc(new(Finder).discover(repo.Root), func(r *Repository) bool { return r.exclude.path == exclude.path }) {
			repo.exclude = exclude
		}
	}
	return repo
}

func selectsRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
}

// readPath returns the path that one of Git's files holds after the prefix, or "".
func readPath(file, prefix string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, err := os.ReadFile(file)
	path, ok := strings.CutPrefix(strings.TrimRight(string(data), "\r\n"), prefix)
	if err != nil || !ok {
		return ""
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}
