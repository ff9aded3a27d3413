package pack

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/capigen/capigen/host/internal/plugin/fetch"
)

// archives returns an archive for each system, and their checksums in the format of sha256sum.
func (r release) archives() ([]file, error) {
	var archives []file
	checksums := file{path: fetch.ChecksumsName(r.stem()), mode: regularMode}
	for _, b := range r.binaries {
		name := fetch.ArchiveName(r.stem(), b.system)
		program := file{path: r.binaryName(), mode: executableMode, data: b.data}
		data, err := tarGz(strings.TrimSuffix(name, ".tar.gz"), append([]file{program}, r.included...))
		if err != nil {
			return nil, err
		}
		archives = append(archives, file{path: name, mode: regularMode, data: data})
		checksums.data = fmt.Appendf(checksums.data, "%x  %s\n", sha256.Sum256(data), name)
	}
	return append(archives, checksums), nil
}

// tarGz returns an archive that unpacks into dir. Its files have no owner, and a fixed date.
func tarGz(dir string, files []file) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	date := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, f := range files {
		header := &tar.Header{Name: dir + "/" + f.path, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: date}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return out.Bytes(), err
}
