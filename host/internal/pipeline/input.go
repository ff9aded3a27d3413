package pipeline

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/capigen/capigen/sdk/driver"
)

const (
	// ConfigFile is the name of an install-config in a folder.
	ConfigFile = "install-config.yaml"
	// FactsFile is the name of the facts beside it.
	FactsFile = "facts.yaml"
	// Stdin stands for the standard input in [Job.Config].
	Stdin = "-"
)

// ConfigPath resolves the command line's CONFIG, which may be a folder.
func ConfigPath(arg string) string {
	if info, err := os.Stat(arg); arg != Stdin && err == nil && info.IsDir() {
		return filepath.Join(arg, ConfigFile)
	}
	return arg
}

// name is what diagnostics call the config.
func (j Job) name() string {
	if j.Config == Stdin {
		return "<stdin>"
	}
	return j.Config
}

// factsPath is empty for a config from the standard input, which has nothing beside it.
func (j Job) factsPath() string {
	if j.Facts != "" || j.Config == Stdin {
		return j.Facts
	}
	return filepath.Join(j.dir(), FactsFile)
}

// read parses the job's files. It returns nil if one cannot be read.
func (r *Runner) read(job Job, o *Outcome, factsMustExist bool) *driver.Cluster {
	config, facts := driver.File{Name: job.name()}, driver.File{Name: job.factsPath()}
	var err error
	if job.Config == Stdin {
		config.Data, err = readAtMost(r.Stdin, driver.MaxConfigSize)
	} else {
		config.Data, err = readFile(job.Config, driver.MaxConfigSize)
	}
	if err != nil {
		hint := ""
		if errors.Is(err, fs.ErrNotExist) {
			hint = "name the config, or its folder; `capigen init PLATFORM` writes one to start from"
		}
		o.unreadable(config.Name, err, hint)
	}
	if facts.Name != "" {
		if facts.Data, err = readFile(facts.Name, driver.MaxFactsSize); err != nil && (factsMustExist || !isAbsent(err)) {
			o.unreadable(facts.Name, err, "")
		}
	}
	if o.Status != Done {
		return nil
	}
	return driver.Read(config, facts)
}

func (o *Outcome) unreadable(file string, err error, hint string) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	o.refuse(file, "unreadable-file", "cannot be read: "+err.Error(), hint)
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func readFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAtMost(f, limit)
}

// readAtMost stops one byte past the limit, which is enough for the parser to refuse.
func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	var data bytes.Buffer
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil {
			data.Grow(int(min(info.Size(), limit)) + 1 + bytes.MinRead)
		}
	}
	_, err := data.ReadFrom(io.LimitReader(r, limit+1))
	return data.Bytes(), err
}
