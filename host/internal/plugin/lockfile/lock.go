// Package lockfile reads and writes capigen.lock, which pins providers to the digests
// of their binaries. docs/plugins.md has its format.
package lockfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/plugin/filehash"
	"github.com/capigen/capigen/sdk/providerv1"
)

const (
	// FileName is a lock's name in its directory.
	FileName = "capigen.lock"
	// ThisSystem is the key of this machine's digest in a [Pin].
	ThisSystem = runtime.GOOS + "/" + runtime.GOARCH

	formatVersion = 1
	header        = "# Written by `capigen plugin install`. Commit it.\n"
)

// A File is a lock. The zero File pins nothing.
type File struct {
	// Path is absolute.
	Path string
	// Pins are by the name of the provider.
	Pins map[string]Pin
}

// A Pin says which binaries of a provider may run.
type Pin struct {
	Version string `yaml:"version"`
	// Source is where to install it from. It is never run from there.
	Source string `yaml:"source"`
	// Digests are by system, such as "linux/amd64".
	Digests map[string]string `yaml:"sha256"`
}

// Systems returns those that have a digest, as a list for people.
func (p Pin) Systems() string { return strings.Join(slices.Sorted(maps.Keys(p.Digests)), ", ") }

// Names returns the pinned providers, sorted.
func (f File) Names() []string { return slices.Sorted(maps.Keys(f.Pins)) }

// Digest returns the digest that a pinned provider must have on this machine.
func (f File) Digest(name string) (string, error) {
	pin := f.Pins[name]
	if digest, ok := pin.Digests[ThisSystem]; ok {
		return digest, nil
	}
	err := fmt.Errorf("%s pins provider %s %s for %s, but not for %s", f.Path, name, pin.Version, pin.Systems(), ThisSystem)
	return "", diag.WithHint(err, "`capigen plugin install SOURCE`, with that version for this system, adds its digest")
}

type document struct {
	Version   int            `yaml:"version"`
	Providers map[string]Pin `yaml:"providers"`
}

// errNewer is the error of a lock that a later capigen wrote.
var errNewer = fmt.Errorf("this capigen knows only version %d", formatVersion)

// parse is strict, since a misspelt key would otherwise unpin a provider silently.
func parse(data []byte) (map[string]Pin, error) {
	// The version comes first: nothing else is known of a newer format.
	var head struct {
		Version int `yaml:"version"`
	}
	if err := yaml.Unmarshal(data, &head); err == nil && head.Version > formatVersion {
		return nil, fmt.Errorf("it has format version %d, and %w", head.Version, errNewer)
	}

	var doc document
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&doc); err != nil && !errors.Is(err, io.EOF) {
		return nil, explainYAMLError(err)
	}
	var more any
	if err := decoder.Decode(&more); more != nil || err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.New("it has more than one YAML document")
	}
	if doc.Version != formatVersion {
		return nil, fmt.Errorf(`it has no line "version: %d"`, formatVersion)
	}
	for _, name := range slices.Sorted(maps.Keys(doc.Providers)) {
		if err := check(name, doc.Providers[name]); err != nil {
			return nil, fmt.Errorf("provider %q %w", name, err)
		}
	}
	return doc.Providers, nil
}

// explainYAMLError keeps the line and the problem, without the name of a Go type.
func explainYAMLError(err error) error {
	first, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return err
	}
	problem, _, isUnknown := strings.Cut(first.Message, " not found in type ")
	if isUnknown {
		problem += " is unknown"
	}
	return fmt.Errorf("line %d: %s", first.Mark.Line, problem)
}

func check(name string, pin Pin) error {
	switch {
	case !providerv1.IsName(name):
		return errors.New("has a name that no provider can have")
	case pin.Version == "":
		return errors.New("has no version")
	case len(pin.Digests) == 0:
		return errors.New("has no sha256")
	}
	for _, system := range slices.Sorted(maps.Keys(pin.Digests)) {
		if !filehash.IsDigest(pin.Digests[system]) {
			return fmt.Errorf("has a sha256 for %q that is not 64 digits of 0-9 and a-f", system)
		}
	}
	return nil
}

func encode(pins map[string]Pin) ([]byte, error) {
	out := bytes.NewBufferString(header)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document{Version: formatVersion, Providers: pins}), encoder.Close())
	return out.Bytes(), err
}
