package outdir

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
)

const (
	// StateFile lists the files that capigen wrote. docs/output.md has its format.
	StateFile = ".capigen-state.json"

	// stateVersion is the format that is written. Format 1 is a part of it.
	stateVersion = 2
)

// Options are those of a run that decide what it writes.
type Options struct {
	manifest.Selection
	// InfraID is set only if it came from the flag.
	InfraID string `json:"infraID,omitempty"`
	Assume  bool   `json:"assume,omitempty"`
	Lenient bool   `json:"lenient,omitempty"`
	// Release is zero for an imported cluster of an unknown one.
	Release release.Version `json:"release,omitzero"`
	// Settings says that the cluster has a capigen.yaml.
	Settings bool `json:"capigenYAML,omitempty"`
	// FromSettings names the options above that it gave. The next run does not inherit those.
	FromSettings []string `json:"fromCapigenYAML,omitempty"`
}

type state struct {
	Version int     `json:"version"`
	Options Options `json:"options"`
	// Kustomization chooses the files that kustomization.yaml lists, if there is one.
	Kustomization *manifest.Selection `json:"kustomization,omitempty"`
	Files         map[string]entry    `json:"files"`
}

// An entry is a file that capigen wrote, or was about to.
type entry struct {
	Kind string `json:"kind"`
	// SHA256 is empty for a file with secrets, since a hash lets a guess be tested.
	SHA256 string `json:"sha256,omitempty"`
	// Replaces is the hash of what was there before a run that did not finish.
	Replaces  string   `json:"replaces,omitempty"`
	Secret    bool     `json:"secret,omitempty"`
	Sensitive []string `json:"sensitive,omitempty"`
	// Pool marks an object that only capigen.yaml asks for.
	Pool bool `json:"pool,omitempty"`
	// PoolName and Protect are a MachineSet's Pool and Protected, which must outlast the pool's removal.
	PoolName string `json:"poolName,omitempty"`
	Protect  bool   `json:"protect,omitempty"`
}

// manifests yields, in the order of their paths, the objects that have a file. They have no content and no name.
func (s *state) manifests() iter.Seq[*manifest.Object] {
	return func(yield func(*manifest.Object) bool) {
		for _, path := range slices.Sorted(maps.Keys(s.Files)) {
			e := s.Files[path]
			if path != kustomizationFile && !yield(&manifest.Object{ID: manifest.ID{Kind: e.Kind}, Path: path, Sensitive: e.Sensitive}) {
				return
			}
		}
	}
}

// owns reports whether the content is as capigen left it, as far as can be told.
func (e entry) owns(data []byte) bool {
	return e.Secret || slices.Contains([]string{e.SHA256, e.Replaces}, hash(data))
}

// hash ignores CRLF, which Git may bring in on checkout.
func hash(data []byte) string {
	sum := sha256.Sum256(withLF(data))
	return hex.EncodeToString(sum[:])
}

func withLF(data []byte) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

func (s *state) encode() []byte {
	stored := *s
	stored.Version = stateVersion
	data, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		panic(err) // a state holds nothing that JSON cannot
	}
	return append(data, '\n')
}

// readState returns the directory's state, an empty one if it has none, and the file's text.
func (d *directory) readState() (*state, []byte, error) {
	s := &state{Files: map[string]entry{}}
	file, err := d.readFile(StateFile)
	if err != nil || !file.exists {
		return s, nil, err
	}
	refuse := func(summary, hint string) (*state, []byte, error) {
		return nil, nil, inTheWay(d.Path(StateFile), summary, hint)
	}
	const repair = "restore it from Git; or delete it, run with --force, and remove any stale file by hand"

	err = json.Unmarshal(bytes.TrimPrefix(file.data, []byte("\ufeff")), s)
	switch {
	case s.Version > stateVersion:
		return refuse(fmt.Sprintf("has format version %d, which this capigen does not know", s.Version), "upgrade capigen")
	case err != nil || s.Version < 1 || s.Files == nil:
		return refuse("is not a state file that capigen can read", repair)
	}
	if s.Version == 1 {
		s.Options.Release = release.First
	}
	// The file may come from anybody's pull request, and says what may be deleted.
	for path := range s.Files {
		if path != kustomizationFile && manifest.CheckPath(path) != nil {
			return refuse("lists a file that capigen cannot have written", repair)
		}
	}
	return s, file.data, nil
}
