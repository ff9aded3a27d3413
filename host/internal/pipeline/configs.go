package pipeline

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/fleet"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// The usual names of the files that a capigen.yaml refers to.
const (
	baseFile     = engine.BaseFile
	defaultsFile = "defaults.yaml"
)

// IsCluster reports whether dir has an install-config, or a capigen.yaml that names a base. One
// that is too wrong to tell counts, so that its errors are seen. So does a base that nothing names.
func IsCluster(dir string) (bool, error) {
	if found, err := fleet.Has(ConfigFile)(dir); found || err != nil {
		return found, err
	}
	settings, err := ReadSettings(filepath.Join(dir, SettingsFile))
	if err != nil || settings.Imported() || hasBase(dir) {
		return true, nil
	}
	return slices.ContainsFunc(settings.Diagnostics(), func(d diag.Diagnostic) bool {
		return d.Code == conform.CodeUnknown && text.Closest(d.Path, []string{"base"}) != ""
	}), nil
}

// hasBase reports whether dir has the base of an imported cluster, under its usual name.
func hasBase(dir string) bool {
	_, found := baseInfraID(filepath.Join(dir, baseFile))
	return found
}

// baseInfraID returns the infra ID of a base that can be read, and has one.
func baseInfraID(path string) (id string, found bool) {
	data, _ := inputfile.Read(path, source.MaxLargeFile)
	id, found, _ = source.ReadText(data, "infraID")
	return id, found
}

// ConfigsOf returns the [Job.Config] of each cluster that a path of the command line stands for:
// a config, a cluster's directory, or a file that clusters read. For such a file that no
// cluster reads, the error is a [*Skip], or an [*Error] if it has mistakes of its own.
func ConfigsOf(path string) ([]string, error) {
	name, dir := filepath.Base(path), filepath.Dir(path)
	if config := ConfigPath(path); config != path || path == Stdin || name == ConfigFile {
		return []string{config}, nil
	}

	// The name alone does not tell: an install-config may have any.
	isConfig, parsed := peek(path)
	usual := slices.Contains([]string{FactsFile, SettingsFile, baseFile, defaultsFile}, name)
	if isConfig || !usual && !parsed {
		return []string{path}, nil
	}
	info, _ := os.Stat(path) // nil if it has been deleted
	if found, _ := IsCluster(dir); found && (name == FactsFile || name == SettingsFile || reads(dir, info)) {
		return []string{filepath.Join(dir, ConfigFile)}, nil
	}
	if configs := configsThatRead(path, info); len(configs) > 0 {
		return configs, nil
	}
	if !usual || !parsed {
		return []string{path}, nil // reading it as a config says what is wrong
	}
	return nil, unread(path)
}

// peek reports whether a file is an install-config, and whether it is regular and YAML at all.
func peek(path string) (isConfig, parsed bool) {
	data, err := inputfile.Read(path, source.MaxSmallFile)
	if err == nil {
		_, isConfig, err = source.ReadText(data, "baseDomain")
	}
	return isConfig, err == nil
}

// configsThatRead searches the working directory, and the file's too if that is outside it.
func configsThatRead(path string, file os.FileInfo) (configs []string) {
	if file == nil {
		return nil
	}
	roots := []string{"."}
	abs, _ := inputfile.Abs(path) // if that fails, so does Rel
	here, _ := os.Getwd()
	if rel, err := filepath.Rel(here, abs); err != nil || !filepath.IsLocal(rel) {
		roots = append(roots, filepath.Dir(path))
	}
	isReader := func(dir string) (bool, error) {
		if !reads(dir, file) {
			return false, nil
		}
		return IsCluster(dir)
	}
	for _, root := range roots {
		matches, _ := fleet.Find(root, isReader) // what cannot be read is not known to use the file
		for _, m := range matches {
			if m.Err == nil {
				configs = append(configs, filepath.Join(root, m.Dir, ConfigFile))
			}
		}
	}
	return configs
}

// reads reports whether a cluster in dir would read the file, under any name.
func reads(dir string, file os.FileInfo) bool {
	paths := []string{filepath.Join(dir, FactsFile), filepath.Join(dir, workdir.MetadataFile)}
	if settings, _ := parseSettings(filepath.Join(dir, SettingsFile)); settings != nil {
		paths = append(paths, settings.Files()...)
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, file)
	})
}

// unread checks a file of no cluster, as far as that can be done.
func unread(path string) error {
	skip := &Skip{Report: Report{Config: path}, Reason: "no cluster reads it"}
	name := filepath.Base(path)
	settings, _ := parseSettings(path)
	if settings != nil && (name == SettingsFile || name == defaultsFile && !settings.IsForeign()) {
		skip.Warnings = engine.Acceptance{Settings: settings}.Apply(settings.Diagnostics())
	}
	if err := refuse(skip.Warnings...); err != nil {
		return err
	}
	return skip
}
