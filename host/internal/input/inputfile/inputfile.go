// Package inputfile reads the user's files. Its functions stop one byte past their
// limit, which is enough for a parser to reject the file.
package inputfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// ErrAbsent is the error of [Read] when nothing is at the path. It is an [fs.ErrNotExist].
var ErrAbsent error = syscall.ENOENT

var (
	errBrokenLink = errors.New("its path has a broken symbolic link")
	errNotRegular = errors.New("it is not a regular file")
)

// Read reads a file that capigen looks for by name. It never waits for a pipe, and
// never takes a broken link for an absent file. Its error is an [*fs.PathError].
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, &fs.PathError{Op: "open", Path: path, Err: whyAbsent(path)}
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() && !isNull(info):
		return nil, &fs.PathError{Op: "open", Path: path, Err: errNotRegular}
	}
	return ReadNamed(path, limit)
}

// ReadNamed reads a file that the user has named, which may be a pipe.
func ReadNamed(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadAll(f, limit)
}

// ReadAll reads a stream, such as stdin.
func ReadAll(r io.Reader, limit int64) ([]byte, error) { return io.ReadAll(io.LimitReader(r, limit+1)) }

// whyAbsent looks at the longest part of the path that exists.
func whyAbsent(path string) error {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if _, err := os.Stat(path); err != nil {
			return errBrokenLink
		}
		break
	}
	return ErrAbsent
}

// isNull reports whether the file is /dev/null: a link to that is an empty file.
func isNull(info fs.FileInfo) bool {
	null, err := os.Stat(os.DevNull)
	return err == nil && os.SameFile(info, null)
}

// Join is [filepath.Join], but a ".." after a symbolic link leads where it does for the system: to
// the parent of the link's target. So a path means one file, however its directory is named.
func Join(dir, path string) string {
	joined, typed := filepath.Join(dir, path), dir+"/"+path
	if !strings.Contains(typed, "..") {
		return joined
	}
	typedDir, name := filepath.Split(typed)
	actual, err := filepath.EvalSymlinks(typedDir)
	lexical, _ := filepath.EvalSymlinks(filepath.Dir(joined)) // empty if there is none, as actual is
	switch {
	case actual == lexical:
		return joined
	case err != nil:
		return typed // reading it says what is wrong
	}
	return filepath.Join(actual, name)
}

// Relative is the reverse of [Join]: it returns the path that leads from a directory to a file. Both must exist.
func Relative(dir, file string) (string, error) {
	from, err := actualDir(dir)
	if err != nil {
		return "", err
	}
	to, err := actualDir(filepath.Dir(file))
	if err != nil {
		return "", err
	}
	return filepath.Rel(from, filepath.Join(to, filepath.Base(file)))
}

func actualDir(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
