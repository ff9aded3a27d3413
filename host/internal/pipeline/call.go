package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
)

// A providerCall returns a result even with an error.
type providerCall[R engine.Result] func(context.Context, *engine.Provider) (R, error)

// call finds the cluster's provider and calls it. An imported cluster can do without one.
// The result has no errors, and only the warnings that the user has not accepted.
func call[R engine.Result](ctx context.Context, r *Runner, in *input, do providerCall[R]) (result R, _ error) {
	binary, err := r.Locate(in.cluster.Platform(), in.dir())
	if err != nil && (!errors.Is(err, errNoProvider) || !in.settings.Imported()) {
		return result, noProvider(ctx, in, err)
	}
	result, err = callBinary(ctx, r, binary, in.name(), do)
	if e, ok := errors.AsType[*Error](err); ok {
		e.Diagnostics = in.acceptance().Apply(e.Diagnostics)
	}
	if err != nil {
		return result, err
	}
	report := result.Findings()
	report.Diagnostics = in.acceptance().Apply(report.Diagnostics)
	return result, refuse(report.Diagnostics...)
}

// callBinary calls a provider, or [engine.NoProvider] if the binary has no path. If it fails, the error points at the file.
func callBinary[R engine.Result](
	ctx context.Context, r *Runner, binary locate.Binary, file string, do providerCall[R],
) (result R, err error) {
	report := &engine.Report{}
	if binary.Path == "" {
		result, err = do(ctx, engine.NoProvider(binary.Name, "has no provider", ""))
	} else {
		err = r.Providers.Do(ctx, binary, func(ctx context.Context, p *engine.Provider) (err error) {
			began := time.Now()
			result, err = do(ctx, p)
			report = result.Findings()
			r.Log.Info("called provider", "name", binary.Name, "config", file, "took", time.Since(began))
			return err
		})
	}
	if failure, ok := errors.AsType[*supervisor.Error](err); ok {
		d := diag.Error(file, diag.ProviderFailed, report.Redact(failure.Error()), report.Redact(failure.Output))
		return result, &Error{Failed, append(report.Diagnostics, d)}
	}
	if err != nil {
		return result, outputError(file, err)
	}
	return result, nil
}

// noProvider reports an error of [Runner.Locate], with all that can be found without a provider.
func noProvider(ctx context.Context, in *input, err error) error {
	hint, unknown := diag.Hint(err), errors.Is(err, errNoProvider)
	if unknown && in.InFleet {
		hint += ", and --skip-unknown-platforms goes on without"
	}
	all := in.checkWithout(ctx, err.Error(), hint)
	others := slices.DeleteFunc(slices.Clone(all), func(d diag.Diagnostic) bool { return d.Code == string(diag.NoProvider) })
	if lock, ok := errors.AsType[*lockfile.UnreadableError](err); ok {
		return refuse(append(others, Unreadable(lock.Path, diag.WithHint(lock.Err, hint)))...)
	}
	if !unknown || !in.SkipUnknown {
		return &Error{Refused, all}
	}
	if err := in.check(others); err != nil {
		return err
	}
	return in.skip(others, err.Error()+"; only the common fields are checked")
}

// checkWithout returns all that can be found without a provider, and the error that says why there is none.
func (in *input) checkWithout(ctx context.Context, summary, hint string) diagnostics {
	p := engine.NoProvider(in.cluster.Platform(), summary, hint)
	result, _ := p.Generate(ctx, in.cluster, in.engineOptions(InfraID{})) // only a real provider can fail
	all := in.acceptance().Apply(result.Diagnostics)
	if in.settings.Imported() { // which the engine can read without
		all = append(all, diag.Error(in.settings.Base, diag.NoProvider, summary, hint))
	}
	return all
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
	return locate.Binary{Name: platform}, diag.WithHint(err, found+"; `capigen plugin install` adds one")
}
