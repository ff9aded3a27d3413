package pipeline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/inputfile"
	"github.com/capigen/capigen/sdk/driver"
)

const (
	// ConfigFile is the name of an install-config in a directory.
	ConfigFile = "install-config.yaml"
	// FactsFile is the name of the facts beside it.
	FactsFile = "facts.yaml"
	// SettingsFile is the name of capigen's own settings beside it.
	SettingsFile = "capigen.yaml"
	// Stdin stands for stdin in [Job.Config].
	Stdin = "-"
)

// ConfigPath resolves the command line's CONFIG, which may be a directory.
func ConfigPath(arg string) string {
	if info, err := os.Stat(arg); arg != Stdin && err == nil && info.IsDir() {
		return filepath.Join(arg, ConfigFile)
	}
	return arg
}

// dir is where the files that belong with the config are.
func (j Job) dir() string { return filepath.Dir(j.Config) }

// name is what diagnostics call the config.
func (j Job) name() string {
	if j.Config == Stdin {
		return "<stdin>"
	}
	return j.Config
}

// factsPath is empty for a config from stdin, which has nothing beside it.
func (j Job) factsPath() string {
	if j.Facts != "" || j.Config == Stdin {
		return j.Facts
	}
	return filepath.Join(j.dir(), FactsFile)
}

// read parses the job's files.
func (r *Runner) read(job Job) (*driver.Cluster, error) { return r.readFiles(job, job.Facts != "") }

func (r *Runner) readFiles(job Job, factsMustExist bool) (*driver.Cluster, error) {
	var problems diagnostics
	config, err := r.readConfig(job)
	if errors.Is(err, fs.ErrNotExist) {
		err = diag.WithHint(err, "name the config, or its directory; `capigen init PLATFORM` writes one to start from")
	}
	if err != nil {
		problems = append(problems, Unreadable(job.name(), err))
	}
	readFacts := inputfile.Read
	if job.Facts != "" {
		readFacts = inputfile.ReadNamed
	}
	facts, err := readFacts(job.factsPath(), driver.MaxFactsSize)
	if err != nil && (factsMustExist || !errors.Is(err, inputfile.ErrAbsent)) {
		problems = append(problems, Unreadable(job.factsPath(), err))
	}
	if err := refuse(problems...); err != nil {
		return nil, err
	}
	return driver.Read(driver.File{Name: job.name(), Data: config}, driver.File{Name: job.factsPath(), Data: facts}), nil
}

// Unreadable returns the diagnostic for an input that cannot be read.
func Unreadable(file string, err error) driver.Diagnostic {
	hint := diag.Hint(err)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return diag.Error(file, diag.UnreadableFile, "cannot be read: "+err.Error(), hint)
}

func (r *Runner) readConfig(job Job) ([]byte, error) {
	if job.ConfigNamed {
		return r.readNamed(job.Config, driver.MaxConfigSize)
	}
	return inputfile.Read(job.Config, driver.MaxConfigSize)
}

// readNamed reads a file of the command line, or [Stdin].
func (r *Runner) readNamed(path string, limit int64) ([]byte, error) {
	if path == Stdin {
		return inputfile.ReadAll(r.Stdin, limit)
	}
	return inputfile.ReadNamed(path, limit)
}
