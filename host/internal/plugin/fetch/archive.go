package fetch

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
)

const (
	maxArchiveSize    = 2 << 30 // unpacked
	maxArchiveEntries = 10_000
)

var errArchiveTooLarge = errors.New("it unpacks to more than the limit of 2 GiB")

// walkArchive visits the providers' binaries in a .tar.gz, at any depth. All else is
// skipped, and no path from the archive gets further than this function.
func walkArchive(archive io.Reader, visit func(name string, content io.Reader) error) error {
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return fmt.Errorf("it is not a .tar.gz: %w", err)
	}
	stream := &limitedReader{unzipped, maxArchiveSize, errArchiveTooLarge}
	entries := tar.NewReader(stream)
	seen := map[string]bool{}
	var unpacked int64 // the holes of a sparse file are not in the stream
	for range maxArchiveEntries + 1 {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, stream) // gzip's checksum is at the very end
			return explainArchiveError(err)
		} else if err != nil {
			return explainArchiveError(err)
		}

		name, isProvider := ProviderName(entry.Name)
		switch {
		case entry.Typeflag == tar.TypeXGlobalHeader:
			continue
		case !filepath.IsLocal(entry.Name):
			return fmt.Errorf("its entry %q points outside the archive", entry.Name)
		case entry.Size > maxArchiveSize-unpacked:
			return errArchiveTooLarge
		case !isProvider || entry.Typeflag == tar.TypeDir:
			continue
		case entry.Typeflag != tar.TypeReg:
			return fmt.Errorf("its entry %q is a link or a special file, not a binary", entry.Name)
		case seen[name]:
			return fmt.Errorf("it holds provider %s twice", name)
		case entry.Size > MaxBinarySize:
			return errTooLarge
		}
		seen[name] = true
		unpacked += entry.Size
		if err := visit(name, entries); err != nil {
			return explainArchiveError(err)
		}
	}
	return errors.New("it has more than the limit of 10,000 entries")
}

// explainArchiveError says what the errors of tar and gzip mean.
func explainArchiveError(err error) error {
	for _, damage := range []error{io.ErrUnexpectedEOF, tar.ErrHeader, gzip.ErrChecksum, gzip.ErrHeader} {
		if errors.Is(err, damage) {
			return fmt.Errorf("it is damaged or cut short: %w", err)
		}
	}
	return err
}
