package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// A Config is a cluster's files, and what the provider must make of them.
type Config struct {
	// InstallConfig is the base for an imported cluster. Settings has no data if there is no capigen.yaml.
	InstallConfig, Facts, Settings engine.File
	// Release is zero for the provider's oldest.
	Release release.Version
	// Refused is set if the provider must refuse the cluster; otherwise it must accept it.
	Refused bool
}

// Load reads the cluster of an install-config. If its directory has the golden files of package
// sdktest, it returns a Config for each release that they are for, which must end as they do.
func Load(path string) ([]Config, error) {
	dir := filepath.Dir(path)
	c := Config{InstallConfig: engine.File{Name: path}}
	var factsErr, settingsErr, err error
	c.Facts, factsErr = readOptional(filepath.Join(dir, pipeline.FactsFile), source.MaxLargeFile)
	c.Settings, settingsErr = readOptional(filepath.Join(dir, pipeline.SettingsFile), source.MaxSmallFile)
	settings := cmp.Or(c.settings(), &engine.Settings{})
	if settings.Base != "" {
		c.InstallConfig.Name = settings.Base
	} else if _, err := engine.ParseRelease(settings.Release.String()); err != nil && !settings.Release.IsZero() {
		return nil, fmt.Errorf("%s: %w", c.Settings.Name, err)
	}
	c.Release = settings.Release
	c.InstallConfig.Data, err = inputfile.ReadNamed(c.InstallConfig.Name, source.MaxLargeFile)
	return c.atGoldenReleases(dir), cmp.Or(err, factsErr, settingsErr)
}

func readOptional(path string, limit int64) (engine.File, error) {
	data, err := inputfile.Read(path, limit)
	if errors.Is(err, inputfile.ErrAbsent) {
		err = nil
	}
	return engine.File{Name: path, Data: data}, err
}

func (c Config) atGoldenReleases(dir string) (configs []Config) {
	for _, version := range engine.Releases() {
		golden, want := c, filepath.Join(dir, "want")
		if version != release.First {
			golden.Release, want = version, want+"-"+version.String()
		}
		_, noObjects := os.Stat(want + ".yaml")
		text, noDiagnostics := inputfile.Read(want+".txt", source.MaxSmallFile)
		if noObjects == nil || noDiagnostics == nil {
			golden.Refused = noObjects != nil && regexp.MustCompile(`(?m)^\S*:? ?error\b`).Match(text)
			configs = append(configs, golden)
		}
	}
	if configs == nil {
		return []Config{c}
	}
	return configs
}

// settings parses capigen.yaml afresh, since a call marks what it reads.
func (c Config) settings() *engine.Settings {
	if len(c.Settings.Data) == 0 {
		return nil
	}
	return engine.ReadSettings(c.Settings, func(path string) ([]byte, error) { return inputfile.Read(path, source.MaxSmallFile) })
}

func (c Config) cluster() *engine.Cluster {
	return engine.ReadFiles(engine.Files{Config: c.InstallConfig, Facts: c.Facts, Settings: c.settings()})
}

// options returns what a user would get with no flag but --infra-id.
func (c Config) options(p *engine.Provider, infraID string) engine.Options {
	opts := engine.Options{InfraID: infraID, Release: cmp.Or(c.Release, p.Releases()[0])}
	if settings := c.settings(); settings != nil {
		opts.Assume, opts.Lenient = *cmp.Or(settings.Options.Assume, new(false)), *cmp.Or(settings.Options.Lenient, new(false))
		if settings.Base != "" { // which has the infra ID
			opts.InfraID = ""
		}
	}
	return opts
}
