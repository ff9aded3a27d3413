package lockfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/output/atomicfile"
	"github.com/capigen/capigen/host/internal/output/dirlock"
)

const maxSize = 1 << 20

// Nearest returns the path of the lock in dir or the closest directory above it, or ""
// if there is none. Like Git, it climbs the real directories, whichever link led there.
func Nearest(dir string) (string, error) {
	var child fs.FileInfo
	// filepath.Join would drop a link along with the ".." that follows it.
	for ; ; dir += "/.." {
		here, err := os.Stat(dir)
		if err != nil {
			return "", searchError(err)
		}
		if os.SameFile(here, child) {
			return "", nil // the root is its own parent
		}
		child = here
		if _, err := os.Lstat(dir + "/" + FileName); err == nil {
			dir, err = inputfile.RealPath(dir)
			return filepath.Join(dir, FileName), err
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", searchError(err)
		}
	}
}

// searchError returns nil for a directory that the user may not enter: no lock above it is theirs.
func searchError(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return fmt.Errorf("cannot look for %s: %w", FileName, err)
}

// An UnreadableError is a lock that exists and cannot be used.
type UnreadableError struct {
	Path string
	Err  error
}

func (e *UnreadableError) Error() string { return fmt.Sprintf("cannot read %s: %v", e.Path, e.Err) }

// Read reads the lock at a path from [Nearest], so "" gives the zero File.
func Read(path string) (File, error) {
	if path == "" {
		return File{}, nil
	}
	pins, err := readPins(path)
	if err == nil {
		return File{Path: path, Pins: pins}, nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	hint := "restore it from Git, or delete it and install the providers again"
	if errors.Is(err, errNewer) {
		hint = "upgrade capigen"
	}
	return File{}, diag.WithHint(&UnreadableError{path, err}, hint)
}

func readPins(path string) (map[string]Pin, error) {
	data, err := inputfile.Read(path, maxSize)
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, errors.New("it is over the limit of 1 MiB")
	}
	return parse(data)
}

// Update lets change edit the pins of the lock at path, which need not exist yet.
// Updates of one lock take turns, so none is lost.
func Update(ctx context.Context, path string, waiting func(dir string), change func(pins map[string]Pin)) error {
	lock, err := dirlock.Lock(ctx, filepath.Dir(path), dirlock.Exclusive, waiting)
	if err != nil {
		return err
	}
	defer lock.Close()

	pins := map[string]Pin{}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		file, err := Read(path)
		if err != nil {
			return err
		}
		maps.Copy(pins, file.Pins)
	}
	change(pins)
	data, err := encode(pins)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}
