package workdir

import (
	"errors"
	"path/filepath"
	"regexp"

	"github.com/capigen/capigen/host/internal/inputfile"
	"github.com/capigen/capigen/sdk/driver"
)

// releaseSources are where `create manifests` records its release, the best first.
// Users edit the channel, and a self-made installer has any text as its version. The
// log is no source, since a later run of another installer adds to it.
var releaseSources = []struct{ file, section, key, pattern string }{
	{"manifests/cvo-overrides.yaml", "spec", "channel", `^[A-Za-z]+-([4-9]\.\d+)$`},
	{"openshift/openshift-install-manifests.yaml", "data", "version", `^v?([4-9]\.\d+)\.`},
}

// Release returns the release of the installer that wrote dir, such as "4.21", and
// the file that tells it or cannot be read. The release is "" if no file tells it,
// and may be one that capigen does not know.
func Release(dir string) (release, file string, err error) {
	for _, source := range releaseSources {
		file = filepath.Join(dir, source.file)
		data, err := inputfile.Read(file, driver.MaxConfigSize)
		if errors.Is(err, inputfile.ErrAbsent) {
			continue
		}
		if err != nil {
			return "", file, err
		}
		text, _, err := driver.ReadText(data, source.section, source.key)
		if err != nil {
			return "", file, err
		}
		if match := regexp.MustCompile(source.pattern).FindStringSubmatch(text); match != nil {
			return match[1], file, nil
		}
	}
	return "", "", nil
}
