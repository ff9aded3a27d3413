package pack

import (
	"bytes"
	"cmp"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/plugin/fetch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/store"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
)

// A binary is the provider's program for one system.
type binary struct {
	system, source string
	data           []byte
}

// readInputs returns a release that has no name or version yet.
func readInputs(req Request) (r release, err error) {
	for _, arg := range req.Binaries {
		b, err := readBinary(arg)
		if err != nil {
			return r, err
		}
		if other, ok := binaryFor(r.binaries, b.system); ok {
			err := fmt.Errorf("%s and %s are both for %s", other.source, b.source, b.system)
			return r, diag.WithHint(err, "name the system of a binary that is not written in Go, as in darwin/arm64=PATH")
		}
		r.binaries = append(r.binaries, b)
	}
	for _, path := range req.Include {
		f := file{path: filepath.Base(path), mode: regularMode}
		if _, isProvider := fetch.ProviderName(f.path); isProvider {
			return r, fmt.Errorf("cannot include %s: an install would take it for a provider", path)
		}
		if slices.ContainsFunc(r.included, func(other file) bool { return other.path == f.path }) {
			return r, fmt.Errorf("cannot include two files named %s", f.path)
		}
		if f.data, err = read(path); err != nil {
			return r, err
		}
		r.included = append(r.included, f)
	}
	slices.SortFunc(r.binaries, func(a, b binary) int { return cmp.Compare(a.system, b.system) })
	slices.SortFunc(r.included, func(a, b file) int { return cmp.Compare(a.path, b.path) })
	return r, nil
}

func binaryFor(binaries []binary, system string) (binary, bool) {
	i := slices.IndexFunc(binaries, func(b binary) bool { return b.system == system })
	if i < 0 {
		return binary{}, false
	}
	return binaries[i], true
}

// readBinary reads PATH or OS/ARCH=PATH.
func readBinary(arg string) (b binary, err error) {
	b.source = arg
	if _, err := os.Lstat(arg); err != nil && strings.Contains(arg, "=") {
		b.system, b.source, _ = strings.Cut(arg, "=")
	}
	if b.data, err = read(b.source); err != nil {
		return b, err
	}
	builtFor := goSystem(b.data)
	b.system = cmp.Or(b.system, builtFor, lockfile.ThisSystem)
	if !fetch.IsReleaseSystem(b.system) {
		return b, fmt.Errorf("%s: capigen does not run on %q; a system is one such as linux/amd64 or darwin/arm64", b.source, b.system)
	}
	if builtFor != "" && builtFor != b.system {
		return b, fmt.Errorf("%s is built for %s, not %s", b.source, builtFor, b.system)
	}
	return b, nil
}

// goSystem returns the system that a Go program is built for, or "" for any other file.
func goSystem(program []byte) string {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return ""
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	return path.Join(settings["GOOS"], settings["GOARCH"])
}

func read(path string) ([]byte, error) {
	data, err := inputfile.Read(path, fetch.MaxBinarySize)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	if len(data) > fetch.MaxBinarySize {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, fetch.MaxBinarySize>>20)
	}
	return data, nil
}

// identify returns the provider's name and version. It asks a copy of this system's
// binary, alone in dir as it will be once installed.
func identify(ctx context.Context, req Request, binaries []binary, dir string) (name, version string, err error) {
	own, ok := binaryFor(binaries, lockfile.ThisSystem)
	if !ok {
		name, err = nameFromFile(binaries[0].source, req.Version)
		return name, req.Version, err
	}
	program := file{path: filepath.Base(own.source), mode: executableMode, data: own.data}
	if err := writeFiles(dir, []file{program}); err != nil {
		return "", "", err
	}
	original := locate.Binary{Name: "binary", Path: own.source}
	if name, version, err = supervisor.Probe(ctx, filepath.Join(dir, program.path), original, req.HostVersion); err != nil {
		return "", "", err
	}
	if req.Version != "" && req.Version != version {
		return "", "", fmt.Errorf("%s reports version %s, not %s", own.source, version, req.Version)
	}
	for _, b := range binaries {
		if other, isNamed := fetch.ProviderName(b.source); isNamed && other != name && !strings.HasPrefix(other, name+"-") {
			return "", "", fmt.Errorf("%s is named for provider %s, but %s calls itself %q", b.source, other, own.source, name)
		}
	}
	return name, version, nil
}

// nameFromFile names a provider that cannot be asked, and checks the version that it was given.
func nameFromFile(source, version string) (string, error) {
	name, isNamed := fetch.ProviderName(source)
	if !isNamed || !semver.IsValid("v"+version) {
		err := fmt.Errorf("no binary is for %s, so none can be asked its name and version", lockfile.ThisSystem)
		return "", diag.WithHint(err, "add one that is; or call the files "+store.Prefix+"NAME, and pass a --version such as 1.2.3")
	}
	return name, nil
}
