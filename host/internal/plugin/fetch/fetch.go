// Package fetch copies the binaries of providers out of a source: a binary, a
// release archive, an OCI layout directory or an OCI registry. It runs none of them,
// and trusts no name or size that a source states.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/filehash"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
	"github.com/capigen/capigen/sdk/providerv1"
)

// MaxBinarySize is several times that of any provider.
const MaxBinarySize = 512 << 20

var errTooLarge = errors.New("the binary is over the limit of 512 MiB")

// A Request says what to fetch.
type Request struct {
	// Source is a path, or a reference that starts with oci://.
	Source string
	// Dir is an empty directory for the binaries.
	Dir string
	// Pinned, if it is set, names the one provider that is wanted. Its digests for
	// other systems are known, and are not looked for.
	Pinned string
	Options
}

// Options are the same for every fetch of a run.
type Options struct {
	// IdleTimeout is how long a registry may send nothing.
	IdleTimeout time.Duration
	// Note tells the user of something that is not an error.
	Note func(format string, args ...any)
	// Progress is called as a provider's binary is downloaded, and with done equal to size when that ends in any way.
	Progress func(name string, done, size int64)
}

// A Binary is a provider for this system, copied into [Request.Dir].
type Binary struct {
	// Name is the one that the source gives it. A bare binary has none.
	Name string
	Path string
	// Digests has the copy's, and those of the source's binaries for other systems.
	Digests map[string]string
}

// IsPath reports whether a source is on this machine. Only a source with a scheme
// is not, so that a mistyped path never reaches the network.
func IsPath(source string) bool { return !strings.Contains(source, "://") }

// Fetch returns the source's providers, of which there is at least one.
func Fetch(ctx context.Context, req Request) ([]Binary, error) {
	if reference, ok := strings.CutPrefix(req.Source, registryScheme); ok {
		return fromRegistry(ctx, req, reference)
	}
	if !IsPath(req.Source) {
		// The rest of a URL may hold a password or a token.
		scheme, _, _ := strings.Cut(req.Source, "://")
		return nil, fmt.Errorf("cannot install from %s://; download the file first, or name a registry with %s", scheme, registryScheme)
	}
	binaries, err := fromPath(ctx, req)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", req.Source, err)
	}
	return binaries, nil
}

func fromPath(ctx context.Context, req Request) ([]Binary, error) {
	if dir, reference, ok := cutLayout(req.Source); ok {
		return fromLayout(ctx, req, dir, reference)
	}
	if strings.HasSuffix(req.Source, ".tar.gz") || strings.HasSuffix(req.Source, ".tgz") {
		return fromRelease(req)
	}
	return fromBinary(req)
}

func fromBinary(req Request) ([]Binary, error) {
	file, err := openFile(req.Source)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	switch extension := strings.ToLower(filepath.Ext(req.Source)); extension {
	case ".zip", ".tar", ".gz", ".bz2", ".xz", ".zst":
		err := fmt.Errorf("it is a %s archive, and the only kind that capigen installs is a .tar.gz", extension)
		return nil, diag.WithHint(err, "unpack it, and name the binary or the OCI layout directory in it")
	}
	binary, err := saveBinary(filepath.Join(req.Dir, filepath.Base(req.Source)), file)
	return []Binary{binary}, err
}

// openFile opens a regular file. A pipe would block, and a device never end.
func openFile(path string) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no such file or directory: a source is a binary, a .tar.gz, an OCI layout, or %s", referenceForm)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is neither a file nor an OCI layout directory: name the provider's binary or its .tar.gz")
	}
	return os.Open(path)
}

// saveBinary writes this system's binary to a new file.
func saveBinary(path string, content io.Reader) (Binary, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755) //nolint:gosec // it is a program
	if err != nil {
		return Binary{}, err
	}
	digest, err := filehash.Read(io.TeeReader(&limitedReader{content, MaxBinarySize, errTooLarge}, file))
	return Binary{Path: path, Digests: map[string]string{lockfile.ThisSystem: digest}}, cmp.Or(err, file.Sync(), file.Close())
}

// ProviderName returns the provider that a file in an archive or an artifact is named for.
func ProviderName(file string) (string, bool) {
	name, ok := strings.CutPrefix(path.Base(file), store.Prefix)
	return name, ok && providerv1.IsName(name)
}

// A limitedReader fails at a limit, where [io.LimitReader] would end silently.
type limitedReader struct {
	io.Reader
	left     int64
	exceeded error
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, l.exceeded
	}
	return n, err
}
