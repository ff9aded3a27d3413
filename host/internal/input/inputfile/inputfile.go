// Package inputfile reads the user's files. Its functions stop one byte past their
// limit, which is enough for a parser to reject the file.
package inputfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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
