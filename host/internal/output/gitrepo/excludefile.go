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

	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/host/internal/output/dirlock"
)

// An excludeFile is a repository's info/exclude.
type excludeFile struct {
	path, worktree string

	mu sync.Mutex
	// The rest is as it was last read.
	info  fs.FileInfo
	text  []byte
	byDir map[string][]Exclusion
}

func newExclude(gitDir string) *excludeFile {
	worktree := "."
	if common := readPath(filepath.Join(gitDir, "commondir"), ""); common != "" {
		worktree, gitDir = filepath.Base(gitDir), common
	}
	if resolved, err := inputfile.RealPath(gitDir); err == nil {
		gitDir = resolved
	}
	return &excludeFile{path: filepath.Join(gitDir, "info", "exclude"), worktree: worktree, byDir: map[string][]Exclusion{}}
}

func (x *excludeFile) hasWorktree(name string) bool {
	_, err := os.Lstat(filepath.Join(x.path, "../../worktrees", name))
	return name == "." || !errors.Is(err, fs.ErrNotExist)
}

// load reads the file, unless it is as it was.
func (x *excludeFile) load() error {
	info, err := os.Stat(x.path)
	if err == nil && os.SameFile(info, x.info) && info.Size() == x.info.Size() && info.ModTime().Equal(x.info.ModTime()) {
		return nil
	}
	x.info, x.text = nil, nil
	clear(x.byDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New(x.path + " is not a regular file")
	}
	text, err := os.ReadFile(x.path)
	if err == nil {
		x.remember(string(text), info)
	}
	return err
}

// remember notes that the file has grown by the text.
func (x *excludeFile) remember(text string, info fs.FileInfo) {
	x.info = info
	x.text = append(x.text, text...)
	var comment string
	for line := range strings.Lines(text) {
		if e, ok := parseExclusion(comment, line); ok {
			x.byDir[e.Dir] = append(x.byDir[e.Dir], e)
		}
		comment = line
	}
}

// update appends where it can, so that a fleet does not rewrite the file for each cluster.
func (x *excludeFile) update(ctx context.Context, added string, stale []Exclusion, waiting func(string)) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if err := os.Mkdir(filepath.Dir(x.path), 0o777); err != nil && !errors.Is(err, fs.ErrExist) { //nolint:gosec // less the umask
		return err
	}
	lock, err := dirlock.Lock(ctx, filepath.Dir(x.path), dirlock.Exclusive, waiting)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := x.load(); err != nil {
		return err
	}
	if n := len(x.text); n > 0 && x.text[n-1] != '\n' {
		added = "\n" + added
	}
	if len(stale) > 0 {
		return atomicfile.Write(x.path, []byte(without(string(x.text)+added, stale)))
	}

	f, err := os.OpenFile(x.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666) //nolint:gosec // less the umask
	if err != nil {
		return err
	}
	defer f.Close()
	if _, err := f.WriteString(added); err != nil {
		// Half a pattern could ignore a whole directory.
		return errors.Join(err, f.Truncate(int64(len(x.text))))
	}
	info, err := f.Stat()
	x.remember(added, info)
	return err
}

func without(text string, stale []Exclusion) string {
	var kept []string
	var comment string
	for line := range strings.Lines(text) {
		if e, ok := parseExclusion(comment, line); ok && slices.Contains(stale, e) {
			kept = kept[:len(kept)-1]
		} else {
			kept = append(kept, line)
		}
		comment = line
	}
	return strings.Join(kept, "")
}
