package sdk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/text"
)

// maxFileSize is far more than any credentials file or CA bundle needs.
const maxFileSize = 4 << 20

// Env is the user's environment. A provider's process serves many clusters and has
// few variables of its own, so credentials are found through this, not package os.
type Env struct {
	vars map[string]string
	dir  string
}

// Get returns a variable that the [Provider] has declared, or "".
func (e Env) Get(name string) string { return e.vars[name] }

// Abs resolves a path from the user's working directory.
func (e Env) Abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	if strings.Contains(path, "..") {
		return e.dir + "/" + path // Join would cancel it against the directory's name, which may be a link's
	}
	return filepath.Join(e.dir, path)
}

// ReadFile reads a regular file of at most 4 MiB, from the user's working directory.
// Its errors are of type *[fs.PathError].
func (e Env) ReadFile(path string) ([]byte, error) {
	path = e.Abs(path)
	// Look before opening: opening a pipe would wait for a writer.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("larger than 4 MiB")}
	}
	return data, err
}

// ReadText is [Env.ReadFile] for a file that a person may have saved in any way.
// The result is UTF-8, with LF line ends and no byte order mark.
func (e Env) ReadText(path string) ([]byte, error) {
	data, err := e.ReadFile(path)
	return text.Decode(data), err
}

// ProxyEnv returns the variables that choose a proxy for net/http, for [Provider.DiscoverEnv].
func ProxyEnv() []string {
	return []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"}
}
