// Package outdir keeps a folder of manifests that is safe to put in Git: it touches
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
	"syscall"
	"time"
)

// maxFileSize is more than any file of ours.
const maxFileSize = 128 << 20

// A Location is a cluster's output folder: Sub, which may be ".", under the folder
// that the user named. Base may be a symbolic link; nothing below it is followed.
type Location struct {
	Base, Sub string
}

// Path returns the path of the folder, or of a file in it.
func (l Location) Path(name string) string {
	return filepath.Join(l.Base, l.Sub, filepath.FromSlash(name))
}

// A Conflict is a file in the way of a run.
type Conflict struct {
	// Path is the file's, from the working folder.
	Path    string
	Summary string
	Hint    string
}

// Conflicts is the error of a run that was refused, and has written nothing.
type Conflicts []Conflict

func (c Conflicts) Error() string { return c[0].Path + ": " + c[0].Summary }

// folder is an output folder that is open and locked.
type folder struct {
	Location
	root *os.Root
	lock *os.File
	// subfolders says which of those looked at are there.
	subfolders map[string]bool
}

// open locks the folder, with syscall.LOCK_EX or LOCK_SH, waiting for any other
// run. The error is fs.ErrNotExist if there is no such folder.
func open(ctx context.Context, at Location, how int) (*folder, error) {
	if err := checkFolders(at); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(at.Path(""))
	if err != nil {
		return nil, err
	}
	f := &folder{Location: at, root: root, subfolders: map[string]bool{".": true}}
	// The lock is on the folder itself, so it leaves no file and ends with the process.
	if f.lock, err = root.Open("."); err == nil {
		err = flock(ctx, f.lock, how)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

// checkFolders refuses anything but real folders on the way to a cluster's own.
func checkFolders(at Location) error {
	dir, stat := at.Base, os.Stat
	for part := range strings.SplitSeq(filepath.Join(at.Sub, ".")+"/", "/") {
		info, err := stat(dir)
		if errors.Is(err, syscall.ENOTDIR) || err == nil && !info.IsDir() {
			return Conflicts{notAFolder(dir)}
		}
		if err != nil || part == "." {
			return err
		}
		dir, stat = filepath.Join(dir, part), os.Lstat
	}
	return nil
}

func notAFolder(path string) Conflict {
	return Conflict{Path: path, Summary: "is a file or a symbolic link, where capigen needs a folder", Hint: "move it away"}
}

func flock(ctx context.Context, dir *os.File, how int) error {
	for {
		err := syscall.Flock(int(dir.Fd()), how|syscall.LOCK_NB)
		if err == nil {
			return nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) && !errors.Is(err, syscall.EINTR) {
			return &fs.PathError{Op: "lock", Path: dir.Name(), Err: err}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (f *folder) close() {
	_ = f.lock.Close()
	_ = f.root.Close()
}

// found is what stands at a path in the folder.
type found struct {
	exists bool
	mode   fs.FileMode
	data   []byte // of a regular file
}

// look reads what is at a path, and follows no link.
func (f *folder) look(name string) (found, error) {
	if there, err := f.hasFolder(path.Dir(name)); err != nil || !there {
		return found{}, err
	}
	info, err := f.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return found{}, nil
	}
	if err != nil {
		return found{}, f.failed(err)
	}
	result := found{exists: true, mode: info.Mode()}
	if !info.Mode().IsRegular() {
		return result, nil
	}
	file, err := f.root.Open(name)
	if err != nil {
		return found{}, f.failed(err)
	}
	defer file.Close()
	result.data = make([]byte, min(info.Size(), maxFileSize))
	_, err = io.ReadFull(file, result.data)
	return result, f.failed(err)
}

func (f *folder) hasFolder(dir string) (bool, error) {
	if there, known := f.subfolders[dir]; known {
		return there, nil
	}
	at, err := f.look(dir)
	if err != nil {
		return false, err
	}
	if at.exists && !at.mode.IsDir() {
		return false, Conflicts{notAFolder(f.Path(dir))}
	}
	f.subfolders[dir] = at.exists
	return at.exists, nil
}

// failed says which folder an error of os.Root, whose paths are relative, is about.
func (f *folder) failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("in %s: %w", f.Path(""), err)
}
