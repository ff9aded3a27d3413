package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/capigen/capigen/host/internal/inputfile"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

// A Config is a cluster's files, and what the provider must make of them.
type Config struct {
	// InstallConfig is the base for an imported cluster. Settings has no data if there is no capigen.yaml.
	InstallConfig, Facts, Settings driver.File
	// Release is nil for the provider's oldest.
	Release *sdk.Release
	// Refused is set if the provider must refuse the cluster; otherwise it must accept it.
	Refused bool
}

// Load reads the cluster of an install-config. If its directory has the golden files of package
// sdktest, it returns a Config for each release that they are for, which must end as they do.
func Load(path string) ([]Config, error) {
	dir := filepath.Dir(path)
	c := Config{InstallConfig: driver.File{Name: path}}
	var factsErr, settingsErr, err error
	c.Facts, factsErr = readOptional(filepath.Join(dir, pipeline.FactsFile), driver.MaxFactsSize)
	c.Settings, settingsErr = readOptional(filepath.Join(dir, pipeline.SettingsFile), driver.MaxConfigSize)
	settings := cmp.Or(c.settings(), &driver.Settings{})
	if settings.Base != "" {
		c.InstallConfig.Name = settings.Base
	} else if settings.Release != "" {
		release, err := sdk.ParseRelease(settings.Release)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Settings.Name, err)
		}
		c.Release = &release
	}
	c.InstallConfig.Data, err = inputfile.ReadNamed(c.InstallConfig.Name, driver.MaxFactsSize)
	return c.atGoldenReleases(dir), cmp.Or(err, factsErr, settingsErr)
}

func readOptional(path string, limit int64) (driver.File, error) {
	data, err := inputfile.Read(path, limit)
	if errors.Is(err, inputfile.ErrAbsent) {
		err = nil
	}
	return driver.File{Name: path, Data: data}, err
}

func (c Config) atGoldenReleases(dir string) (configs []Config) {
	for _, release := range sdk.Releases() {
		golden, want := c, filepath.Join(dir, "want")
		if release != (sdk.Release{}) {
			golden.Release, want = &release, want+"-"+release.String()
		}
		_, noObjects := os.Stat(want + ".yaml")
		text, noDiagnostics := inputfile.Read(want+".txt", driver.MaxConfigSize)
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
func (c Config) settings() *driver.Settings {
	if len(c.Settings.Data) == 0 {
		return nil
	}
	return driver.ReadSettings(c.Settings, func(path string) ([]byte, error) { return inputfile.Read(path, driver.MaxConfigSize) })
}

func (c Config) cluster() *driver.Cluster {
	return driver.ReadFiles(driver.Files{Config: c.InstallConfig, Facts: c.Facts, Settings: c.settings()})
}

// options returns what a user would get with no flag but --infra-id.
func (c Config) options(p *driver.Provider, infraID string) driver.Options {
	opts := driver.Options{InfraID: infraID, Release: *cmp.Or(c.Release, &p.Releases()[0])}
	if settings := c.settings(); settings != nil {
		opts.Assume, opts.Lenient = *cmp.Or(settings.Options.Assume, new(false)), *cmp.Or(settings.Options.Lenient, new(false))
		if settings.Base != "" { // which has the infra ID
			opts.InfraID = ""
		}
	}
	return opts
}
