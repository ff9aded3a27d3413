package workdir

import (
	"errors"
	"path/filepath"
	"regexp"

	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// releaseSources are where `create manifests` records its release, the best first.
// Users edit the channel, and a self-made installer has any text as its version. The
// log is no source, since a later run of another installer adds to it.
var releaseSources = []struct{ file, section, key, pattern string }{
	{"manifests/cvo-overrides.yaml", "spec", "channel", `^[A-Za-z]+-(\d+\.\d+)$`},
	{"openshift/openshift-install-manifests.yaml", "data", "version", `^(v?\d+\.\d+)\.`},
}

// firstMajor tells a release from the version of a self-made installer, such as v1.5.0.
const firstMajor = 4

// Release returns the release of the installer that wrote dir, and the file that tells it or
// cannot be read. The release is zero if no file tells it, and may be one that capigen does not know.
func Release(dir string) (v release.Version, file string, err error) {
	for _, from := range releaseSources {
		file = filepath.Join(dir, from.file)
		data, err := inputfile.Read(file, source.MaxSmallFile)
		if errors.Is(err, inputfile.ErrAbsent) {
			continue
		}
		if err != nil {
			return v, file, err
		}
		text, _, err := source.ReadText(data, from.section, from.key)
		if err != nil {
			return v, file, err
		}
		if match := regexp.MustCompile(from.pattern).FindStringSubmatch(text); match != nil {
			if found, _ := release.Parse(match[1]); found.Major >= firstMajor {
				return found, file, nil
			}
		}
	}
	return v, "", nil
}
