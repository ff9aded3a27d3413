package gitrepo

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Repository is one work tree. It is safe for concurrent use. Its methods take
// paths from [inputfile.RealPath].
type Repository struct {
	// Root is the top of the work tree.
	Root string

	// dir and env are those that git is run with.
	dir string
	env []string
	// owned says that the user owns its .git.
	owned   bool
	exclude *excludeFile // nil if another Repository has the same one

	indexOnce sync.Once
	index     map[string]bool
	indexErr  error
}

// Contains reports whether the path is in the work tree.
func (r *Repository) Contains(path string) bool { return filepath.IsLocal(r.Rel(path)) }

// Rel returns the path from the top of the work tree.
func (r *Repository) Rel(path string) string {
	rel, _ := filepath.Rel(r.Root, path) // both are absolute
	return rel
}

// Tracks reports whether a .yaml file is in the index, even if it is not on disk.
// An error means that Git did not answer.
func (r *Repository) Tracks(ctx context.Context, path string) (bool, error) {
	err := r.readIndex(ctx)
	return r.index[strings.ToLower(r.Rel(path))], err
}

// readIndex lists all files at once, since a fleet asks about thousands. It folds
// their case, as some file systems do.
func (r *Repository) readIndex(ctx context.Context) error {
	r.indexOnce.Do(func() {
		var files string
		files, r.indexErr = r.git(ctx, "ls-files", "-z", "--full-name", "--", ":(top,icase)*.yaml")
		r.index = map[string]bool{}
		for file := range strings.SplitSeq(strings.ToLower(files), "\x00") {
			r.index[file] = true
		}
	})
	return r.indexErr
}

// git returns a command's stdout. Its error is Git's own first line.
func (r *Repository) git(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = r.dir
	// Under these variables a pattern would match nothing, which would read as "untracked".
	cmd.Env = slices.Concat(r.env, []string{"GIT_LITERAL_PATHSPECS=0", "GIT_GLOB_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0"})
	if r.dir != "" {
		// If its .git is damaged, an outer repository must not answer in its place.
		cmd.Env = append(cmd.Env, "GIT_CEILING_DIRECTORIES="+filepath.Dir(r.dir))
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		return "", errors.New("git: " + cmp.Or(reason, exit.Error()))
	}
	return string(out), err
}
