// Package filehash computes the SHA-256 of files. That costs about 1 ms per MiB,
// more than all the rest of a run, so it remembers the result for an unchanged file.
package filehash

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/opencontainers/go-digest"
	"golang.org/x/sys/unix"
)

// settleTime is the tick of the coarsest file system's clock. A file that is
// younger may change again without its times showing it.
const settleTime = 2 * time.Second

// Read returns the digest of all that r yields, in hexadecimal.
func Read(r io.Reader) (string, error) {
	sum, err := digest.SHA256.FromReader(r)
	if err != nil {
		return "", err
	}
	return sum.Encoded(), nil
}

// IsDigest reports whether s is a digest as [Read] spells it.
func IsDigest(s string) bool { return digest.SHA256.Validate(s) == nil }

// A Cache remembers digests across runs, in one small file for each path. It is
// only a shortcut: a cache that cannot be read or written is no error.
type Cache struct {
	dir string // empty if the user has no cache directory
	now func() time.Time
}

// UserCache returns the cache in the user's cache directory.
func UserCache() Cache {
	c := Cache{now: time.Now}
	if dir, err := os.UserCacheDir(); err == nil && filepath.IsAbs(dir) {
		c.dir = filepath.Join(dir, "capigen", "digests", "v1")
	}
	return c
}

// Sum returns the digest of the file at an absolute path.
func (c Cache) Sum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()

	var stat unix.Stat_t
	if err := unix.Fstat(int(file.Fd()), &stat); err != nil || c.dir == "" {
		return Read(file)
	}
	// Any write moves ctime, which, unlike mtime, a program cannot set back.
	stamp := fmt.Sprintf("%d %d %d %d %d ", stat.Dev, stat.Ino, stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano())
	settled := c.now().Sub(time.Unix(stat.Ctim.Unix())) > settleTime

	entry := filepath.Join(c.dir, fmt.Sprintf("%x", sha256.Sum256([]byte(path))))
	cached, _ := os.ReadFile(entry)
	if sum, ok := strings.CutPrefix(string(cached), stamp); ok && IsDigest(sum) {
		return sum, nil
	}
	sum, err := Read(file)
	if err == nil && settled && os.MkdirAll(c.dir, 0o700) == nil {
		_ = os.WriteFile(entry, []byte(stamp+sum), 0o600) // a partial entry is a miss
	}
	return sum, err
}
