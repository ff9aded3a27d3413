package inputfile

import (
	"os"
	"path/filepath"
	"strings"
)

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
	from, err := RealPath(dir)
	if err != nil {
		return "", err
	}
	to, err := RealPath(filepath.Dir(file))
	if err != nil {
		return "", err
	}
	return filepath.Rel(from, filepath.Join(to, filepath.Base(file)))
}

// Abs is [filepath.Abs], but takes a ".." as [Join] does. A shell may have reached the working directory through a link.
func Abs(path string) (string, error) {
	if filepath.IsAbs(path) {
		return Join("/", path), nil
	}
	dir, err := os.Getwd()
	return Join(dir, path), err
}

// RealPath returns the absolute path of an existing file, free of symbolic links.
func RealPath(path string) (string, error) {
	path, err := Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
