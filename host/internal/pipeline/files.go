package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
)

// The names of a cluster's files in its directory.
const (
	ConfigFile   = "install-config.yaml"
	FactsFile    = "facts.yaml"
	SettingsFile = "capigen.yaml"
)

// Stdin stands for stdin in place of a path.
const Stdin = "-"

// ConfigPath resolves the command line's CONFIG, which may be a directory.
func ConfigPath(arg string) string {
	if info, err := os.Stat(arg); arg != Stdin && err == nil && info.IsDir() {
		return inputfile.Join(arg, ConfigFile)
	}
	return arg
}

// dir is where the files that belong with the config are.
func (j Job) dir() string {
	dir, name := filepath.Split(j.Config)
	return filepath.Dir(inputfile.Join(cmp.Or(dir, "."), name))
}

// name is the file at which the diagnostics about the whole cluster point.
func (in *input) name() string {
	switch {
	case in.Config == Stdin:
		return "<stdin>"
	case in.settings.Imported():
		return in.settingsPath()
	}
	return in.Config
}

// beside returns the path of a file beside the config. It is empty for stdin, and never the config's own.
func (j Job) beside(name string) string {
	if j.Config == Stdin || filepath.Base(j.Config) == name {
		return ""
	}
	return filepath.Join(j.dir(), name)
}

func (j Job) factsPath() string    { return cmp.Or(j.Facts, j.beside(FactsFile)) }
func (j Job) settingsPath() string { return j.beside(SettingsFile) }

// ReadSettings reads a capigen.yaml. It returns nil if there is none, and an [*Error] unless it is usable.
func ReadSettings(path string) (*engine.Settings, error) {
	settings, err := parseSettings(path)
	switch {
	case errors.Is(err, inputfile.ErrAbsent):
		return nil, nil
	case err != nil:
		return nil, refuse(Unreadable(path, err))
	case !settings.Usable():
		return nil, &Error{Refused, settings.Diagnostics()}
	}
	return settings, nil
}

// readLayer reads a capigen.yaml, or a file that it extends.
func readLayer(path string) ([]byte, error) { return inputfile.Read(path, source.MaxSmallFile) }

func parseSettings(path string) (*engine.Settings, error) {
	data, err := readLayer(path)
	if err != nil {
		return nil, err
	}
	return engine.ReadSettings(engine.File{Name: path, Data: data}, readLayer), nil
}

// readConfig reads the install-config, or an imported cluster's base in its place.
func (r *Runner) readConfig(in *input) (engine.File, error) {
	if in.settings.Imported() {
		data, err := inputfile.Read(in.settings.Base, source.MaxLargeFile)
		return engine.File{Name: in.settings.Base, Data: data}, err
	}
	read := inputfile.Read
	if in.ConfigNamed {
		read = func(path string, limit int64) ([]byte, error) { return readNamed(path, r.Stdin, limit) }
	}
	data, err := read(in.Config, source.MaxSmallFile)
	if errors.Is(err, fs.ErrNotExist) {
		hint := "name the config, or its directory; `capigen init PLATFORM` writes one to start from"
		if hasBase(in.dir()) {
			hint = fmt.Sprintf("if this is an imported cluster, %s needs the line `base: %s`", in.settingsPath(), baseFile)
		}
		err = diag.WithHint(err, hint)
	}
	return engine.File{Name: in.name(), Data: data}, err
}

func readFacts(job Job) (engine.File, error) {
	read := inputfile.Read
	if job.Facts != "" {
		read = inputfile.ReadNamed
	}
	data, err := read(job.factsPath(), source.MaxLargeFile)
	if errors.Is(err, inputfile.ErrAbsent) && (job.Facts == "" || job.createsFacts) {
		err = nil
	}
	return engine.File{Name: job.factsPath(), Data: data}, err
}

// readNamed reads a file of the command line, or [Stdin].
func readNamed(path string, stdin io.Reader, limit int64) ([]byte, error) {
	if path == Stdin {
		return inputfile.ReadAll(stdin, limit)
	}
	return inputfile.ReadNamed(path, limit)
}

// Unreadable returns the diagnostic for an input that cannot be read.
func Unreadable(file string, err error) diag.Diagnostic {
	hint := diag.Hint(err)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return diag.Error(file, diag.UnreadableFile, "cannot be read: "+err.Error(), hint)
}
