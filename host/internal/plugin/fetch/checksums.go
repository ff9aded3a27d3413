package fetch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/filehash"
	"github.com/capigen/capigen/sdk/unstable/text"
)

const maxChecksumsSize = 1 << 20

// ChecksumsName returns the name of a release's own checksums file.
func ChecksumsName(stem string) string { return stem + "_checksums.txt" }

// findChecksums returns the checksums that cover an archive, by file name, or nil.
func findChecksums(dir, stem, archive string) (map[string]string, error) {
	own := ChecksumsName(stem)
	for _, name := range []string{own, "checksums.txt", "SHA256SUMS"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err != nil {
			continue
		}
		checksums, err := readChecksums(filepath.Join(dir, name))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		// In a directory of downloads, a file with a common name may be another program's.
		if name == own || checksums[archive] != "" {
			return checksums, nil
		}
	}
	return nil, nil
}

// readChecksums reads the output of sha256sum.
func readChecksums(name string) (map[string]string, error) {
	data, err := inputfile.Read(name, maxChecksumsSize)
	if err != nil {
		return nil, errors.Unwrap(err) // without the path
	}
	checksums := map[string]string{}
	for line := range strings.Lines(string(text.Decode(data))) {
		digest, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		checksums[path.Base(strings.TrimLeft(file, " *"))] = strings.ToLower(digest)
	}
	return checksums, nil
}

// verify compares an open archive with its checksum, and rewinds it.
func verify(archive io.ReadSeeker, name string, checksums map[string]string) error {
	want, ok := checksums[name]
	if !ok {
		return fmt.Errorf("the checksums file does not list %s: get both from the same release", name)
	}
	got, err := filehash.Read(archive)
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf("the SHA-256 of %s is %s, but the checksums file says %s: download it again", name, got, want)
	}
	_, err = archive.Seek(0, io.SeekStart)
	return err
}
