// Package pipeline takes one cluster through a command: it reads the files, resolves
// the options, the release and the infra ID, calls the provider, and writes or compares.
// It prints nothing, so that a fleet's clusters can run in parallel and still be reported in order.
//
// A command's error is an [*Error] or a [*Skip], unless the command line is invalid.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

// A Runner has what all clusters of a run share. It is safe for concurrent use.
type Runner struct {
	Finder    *locate.Finder
	Providers *supervisor.Pool
	Output    *outdir.Manager
	Stdin     io.Reader
	Log       *slog.Logger

	allKindsOnce sync.Once
	allKinds     []string
	inputsOnce   sync.Once
	inputs       *semaphore.Weighted
}

// A Job is one cluster, and what the user asked for.
type Job struct {
	// Config is a file, or [Stdin].
	Config string
	// ConfigNamed says that the user named Config itself, so that it may be a pipe.
	ConfigNamed bool
	// Facts is a file. If it is empty, it is facts.yaml beside the config, if that exists.
	Facts string
	// Out has no Base if there is no output directory.
	Out outdir.Location
	// Flags, InfraID and Release are set only as far as the user gave them.
	Flags   Options
	InfraID string
	Release *sdk.Release
	Force   bool
	// InFleet lets pass what only other clusters can do: a kind of another provider, or discovery.
	InFleet bool
	// SkipUnknown skips an install-config whose platform has no provider, once its common fields are checked.
	SkipUnknown bool
	// Environ and WorkingDir are as in [driver.Options].
	Environ    []string
	WorkingDir string

	// createsFacts lets Facts be absent.
	createsFacts bool
}

// A Report is what every command says about a cluster that is done.
type Report struct {
	Config   string
	Warnings diagnostics
	Notes    []string
	InfraID  InfraID
	// AccountSource is the credentials file that gave the cloud account, if one did.
	AccountSource string

	settings *driver.Settings
}

// Accepts reports whether the cluster's capigen.yaml accepts a warning about it as a whole.
func (r Report) Accepts(code diag.Code) bool {
	return r.settings.Accepts(diag.Warning("", code, "", ""))
}

// A providerCall returns a result even with an error.
type providerCall func(context.Context, *driver.Provider) (*driver.Result, error)

// call finds the cluster's provider and calls it. An imported cluster can do without
// one, and the provider is then nil. A result has no errors, only warnings.
func (r *Runner) call(ctx context.Context, in *input, call providerCall) (*driver.Result, error) {
	var binary *locate.Binary
	if found, err := r.Locate(in.cluster.Platform(), in.dir()); err == nil {
		binary = &found
	} else if !errors.Is(err, errNoProvider) || !in.imported() {
		return nil, noProvider(in, err)
	}
	result, err := r.callBinary(ctx, binary, in.name(), func(ctx context.Context, p *driver.Provider) (*driver.Result, error) {
		result, err := call(ctx, p)
		result.Diagnostics = in.settings.Accept(in.forInstall(result.Diagnostics))
		return result, err
	})
	if err != nil {
		return nil, err
	}
	return result, refuse(result.Diagnostics...)
}

// callBinary calls a provider, or with nil does without one. If it fails, the error points at the file.
func (r *Runner) callBinary(ctx context.Context, binary *locate.Binary, file string, call providerCall) (_ *driver.Result, err error) {
	result := &driver.Result{}
	if binary == nil {
		result, err = call(ctx, nil)
	} else {
		err = r.Providers.Do(ctx, *binary, func(ctx context.Context, p *driver.Provider) (err error) {
			began := time.Now()
			result, err = call(ctx, p)
			r.Log.Info("called provider", "name", binary.Name, "config", file, "took", time.Since(began))
			return err
		})
	}
	if failure, ok := errors.AsType[*supervisor.Error](err); ok {
		d := diag.Error(file, diag.ProviderFailed, result.Redact(failure.Error()), result.Redact(failure.Output))
		return nil, &Error{Failed, append(result.Diagnostics, d)}
	}
	if err != nil {
		return nil, outputError(file, err)
	}
	return result, nil
}

// noProvider reports an error of [Runner.Locate], with all that can be found without a provider.
func noProvider(in *input, err error) error {
	hint, unknown := diag.Hint(err), errors.Is(err, errNoProvider)
	if unknown && in.InFleet {
		hint += ", and --skip-unknown-platforms goes on without"
	}
	all := in.settings.Accept(in.cluster.Refuse(in.driverOptions(InfraID{}), err.Error(), hint).Diagnostics)
	others := slices.DeleteFunc(slices.Clone(all), func(d driver.Diagnostic) bool { return d.Code == string(diag.NoProvider) })
	if lock, ok := errors.AsType[*lockfile.UnreadableError](err); ok {
		return refuse(append(others, Unreadable(lock.Path, diag.WithHint(lock.Err, hint)))...)
	}
	if unknown && in.SkipUnknown {
		return cmp.Or(refuse(others...), in.checkStrict(others), in.skip(others, err.Error()+"; only the common fields are checked"))
	}
	return &Error{Refused, all}
}

var errNoProvider = errors.New("no provider")

// Locate finds a platform's provider for a config in dir.
func (r *Runner) Locate(platform, dir string) (locate.Binary, error) {
	if socket, ok := r.Providers.Attached[platform]; ok {
		return locate.Binary{Name: platform, Path: socket}, nil
	}
	binary, err := r.Finder.Find(platform, dir)
	if !errors.Is(err, locate.ErrNotFound) {
		return binary, err
	}
	found := "none is installed"
	if names := r.Finder.Names(); len(names) > 0 {
		found = "there are providers for " + strings.Join(names, ", ")
	}
	err = fmt.Errorf("%w for platform %q was found", errNoProvider, platform)
	return binary, diag.WithHint(err, found+"; `capigen plugin install` adds one")
}
