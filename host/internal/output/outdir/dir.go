// Package outdir keeps a directory of manifests that is safe to put in Git: it touches
// only its own files, keeps secrets private, and survives being killed.
package outdir

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/dirlock"
	"github.com/capigen/capigen/host/internal/output/gitrepo"
)

// maxFileSize is more than any file of ours.
const maxFileSize = 128 << 20

// A Manager reads and writes the output directories of one run, and asks Git only
// once for all of them. The zero value is ready, and safe for concurrent use.
type Manager struct {
	// Waiting, if set, is called when another process holds a directory's lock.
	Waiting func(dir string)

	git     gitrepo.Finder
	visited sync.Map // the real paths of the directories
}

// A Location is a cluster's output directory: Sub, which may be ".", under the one
// that the user named. Base may be a symbolic link; nothing below it is followed.
type Location struct {
	Base, Sub string
}

// Path returns the path of the directory, or of a file in it.
func (l Location) Path(name string) string {
	return filepath.Join(l.Base, l.Sub, filepath.FromSlash(name))
}

// Conflicts is the error of a run that was refused, and has written nothing.
type Conflicts []diag.Diagnostic

func (c Conflicts) Error() string { return c[0].File + ": " + c[0].Summary }

func inTheWay(path, summary, hint string) Conflicts {
	return Conflicts{diag.Error(path, diag.FileInTheWay, summary, hint)}
}

// directory is an output directory that is open and locked.
type directory struct {
	Location
	root    *os.Root
	lock    *os.File
	waiting func(dir string)
	// subdirs caches whether each exists.
	subdirs map[string]bool
}

// open waits for any other run. The error is fs.ErrNotExist if there is no such directory.
func (m *Manager) open(ctx context.Context, at Location, mode dirlock.Mode) (*directory, error) {
	if err := checkParents(at); err != nil {
		return nil, err
	}
	lock, err := dirlock.Lock(ctx, at.Path(""), mode, m.Waiting)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(at.Path(""))
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	return &directory{Location: at, root: root, lock: lock, waiting: m.Waiting, subdirs: map[string]bool{".": true}}, nil
}

func (d *directory) close() {
	_ = d.root.Close()
	_ = d.lock.Close()
}

// checkParents refuses anything but real directories on the way to a cluster's own.
func checkParents(at Location) error {
	dir, stat := at.Base, os.Stat
	for part := range strings.SplitSeq(filepath.Join(at.Sub, ".")+"/", "/") {
		info, err := stat(dir)
		if errors.Is(err, syscall.ENOTDIR) || err == nil && !info.IsDir() {
			return notDirectory(dir)
		}
		if err != nil || part == "." {
			return err
		}
		dir, stat = filepath.Join(dir, part), os.Lstat
	}
	return nil
}

func notDirectory(path string) error {
	return inTheWay(path, "is a file or a symbolic link, where capigen needs a directory", "move it away")
}

// onDisk is what is at a path in the directory.
type onDisk struct {
	exists bool
	mode   fs.FileMode
	data   []byte // of a regular file
}

func (f onDisk) isRegular() bool { return f.exists && f.mode.IsRegular() }

// readFile follows no link.
func (d *directory) readFile(name string) (onDisk, error) {
	if exists, err := d.hasSubdir(path.Dir(name)); !exists {
		return onDisk{}, err
	}
	info, err := d.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return onDisk{}, nil
	}
	if err != nil {
		return onDisk{}, d.wrap(err)
	}
	result := onDisk{exists: true, mode: info.Mode()}
	if !result.isRegular() {
		return result, nil
	}
	file, err := d.root.Open(name)
	if err != nil {
		return onDisk{}, d.wrap(err)
	}
	defer file.Close()
	result.data = make([]byte, min(info.Size(), maxFileSize))
	_, err = io.ReadFull(file, result.data)
	return result, d.wrap(err)
}

func (d *directory) hasSubdir(name string) (bool, error) {
	if exists, known := d.subdirs[name]; known {
		return exists, nil
	}
	dir, err := d.readFile(name)
	if err != nil {
		return false, err
	}
	if dir.exists && !dir.mode.IsDir() {
		return false, notDirectory(d.Path(name))
	}
	d.subdirs[name] = dir.exists
	return dir.exists, nil
}

// wrap names the directory in an error of os.Root, whose paths are relative.
func (d *directory) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("in %s: %w", d.Path(""), err)
}
