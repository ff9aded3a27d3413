package fetch

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/plugin/filehash"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// A release is the archives named STEM_OS_ARCH.tar.gz in one directory, and their checksums.
type release struct {
	dir string
	// archives are file names, by system.
	archives map[string]string
	// checksums are by file name. With none, nothing is verified.
	checksums map[string]string
}

// fromRelease takes the binaries from this system's archive, whichever one of the
// release was named: a lock names the archive of the machine that wrote it.
func fromRelease(req Request) ([]Binary, error) {
	r, err := findRelease(req.Source)
	if err != nil {
		return nil, err
	}
	if r.checksums == nil && req.Pinned == "" {
		req.Note("no checksums file beside %s lists it, so it is not verified", r.archives[lockfile.ThisSystem])
	}

	var binaries []Binary
	err = r.walk(lockfile.ThisSystem, func(name string, content io.Reader) error {
		if req.Pinned != "" && name != req.Pinned {
			return nil
		}
		binary, err := saveBinary(filepath.Join(req.Dir, store.Prefix+name), content)
		binary.Name = name
		binaries = append(binaries, binary)
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case len(binaries) == 0:
		return nil, fmt.Errorf("it holds no file named %s%s", store.Prefix, cmp.Or(req.Pinned, "NAME"))
	case req.Pinned != "":
		return binaries, nil
	}
	return binaries, r.addOtherSystems(binaries)
}

func (r release) addOtherSystems(binaries []Binary) error {
	for _, system := range slices.Sorted(maps.Keys(r.archives)) {
		if system == lockfile.ThisSystem {
			continue
		}
		err := r.walk(system, func(name string, content io.Reader) (err error) {
			if i := slices.IndexFunc(binaries, func(b Binary) bool { return b.Name == name }); i >= 0 {
				binaries[i].Digests[system], err = filehash.Read(content)
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("its sibling %s: %w", r.archives[system], err)
		}
	}
	return nil
}

func findRelease(archive string) (r release, err error) {
	r = release{dir: filepath.Dir(archive), archives: map[string]string{}}
	stem, system := splitArchiveName(filepath.Base(archive))
	if system != "" {
		r.archives = ArchivesIn(r.dir, stem)
	}
	if system == "" || system == lockfile.ThisSystem {
		r.archives[lockfile.ThisSystem] = filepath.Base(archive)
	}
	own, ok := r.archives[lockfile.ThisSystem]
	if !ok {
		return r, fmt.Errorf("it is for %s, and this machine is %s: put %s beside it",
			system, lockfile.ThisSystem, ArchiveName(stem, lockfile.ThisSystem))
	}
	r.checksums, err = findChecksums(r.dir, stem, own)
	return r, err
}

// ArchivesIn returns the names of a release's archives in a directory, by system.
func ArchivesIn(dir, stem string) map[string]string {
	archives := map[string]string{}
	entries, _ := os.ReadDir(dir) // opening an archive says what is wrong with the directory
	for _, entry := range entries {
		if s, system := splitArchiveName(entry.Name()); s == stem && system != "" {
			archives[system] = entry.Name()
		}
	}
	return archives
}

// ArchiveName returns STEM_OS_ARCH.tar.gz.
func ArchiveName(stem, system string) string {
	return stem + "_" + strings.ReplaceAll(system, "/", "_") + ".tar.gz"
}

// splitArchiveName reads STEM_OS_ARCH.tar.gz. Any other name has no system.
func splitArchiveName(file string) (stem, system string) {
	stem, isArchive := strings.CutSuffix(file, ".tar.gz")
	parts := strings.Split(stem, "_")
	n := len(parts) - 2
	if !isArchive || n < 1 || !IsReleaseSystem(parts[n]+"/"+parts[n+1]) {
		return stem, ""
	}
	return strings.Join(parts[:n], "_"), parts[n] + "/" + parts[n+1]
}

// IsReleaseSystem reports whether an archive can be named for OS/ARCH.
func IsReleaseSystem(system string) bool {
	return isSystem(system) && slices.Contains([]string{"linux", "darwin", "freebsd"}, path.Dir(system))
}

// isSystem reports whether s could be GOOS/GOARCH.
func isSystem(s string) bool { return systemPattern().MatchString(s) }

var systemPattern = text.Pattern(`^[a-z0-9]+/[a-z0-9]+$`)

// walk verifies a system's archive, and then visits its providers.
func (r release) walk(system string, visit func(name string, content io.Reader) error) error {
	name := r.archives[system]
	file, err := openFile(filepath.Join(r.dir, name))
	if err != nil {
		return err
	}
	defer file.Close()
	if r.checksums != nil {
		if err := verify(file, name, r.checksums); err != nil {
			return err
		}
	}
	return walkArchive(file, visit)
}
