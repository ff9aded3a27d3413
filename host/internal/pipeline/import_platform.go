package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk"
)

// platformOf takes the dump's platform, else the user's, else that of the provider that knows the dump's provider specs.
func (r *Runner) platformOf(ctx context.Context, job ImportJob, dump *engine.Dump) (string, diagnostics, error) {
	switch {
	case dump.Platform != "" && job.Platform != "" && job.Platform != dump.Platform:
		summary := fmt.Sprintf("the cluster is on platform %q, so --platform has no effect", dump.Platform)
		return dump.Platform, diagnostics{diag.Warning(dump.Name, diag.Code(sdk.CodeIgnored), summary, "")}, nil
	case dump.Platform != "":
		return dump.Platform, nil, nil
	case job.Platform == "":
		platform, err := r.platformByKind(ctx, job.Dir, dump)
		return platform, nil, err
	}
	kinds, err := r.specKinds(ctx, job.Platform, job.Dir)
	if err != nil || len(kinds) == 0 || slices.Contains(kinds, dump.SpecKind) {
		return job.Platform, nil, err
	}
	// The Machine API does not check the kind, so sets run with a misspelt one.
	if other, err := r.platformByKind(ctx, job.Dir, dump); err == nil {
		summary := fmt.Sprintf("its provider specs are of the kind %q, which is platform %s's", dump.SpecKind, other)
		return "", nil, refuse(diag.Error(dump.Name, diag.Code(sdk.CodeConflict), summary, "correct --platform, or leave it out"))
	}
	return job.Platform, nil, nil
}

func (r *Runner) platformByKind(ctx context.Context, dir string, dump *engine.Dump) (string, error) {
	// A kind often starts with its platform's name, which spares starting the other providers.
	var likely, others []string
	for _, name := range r.Finder.Names() {
		if strings.HasPrefix(strings.ToLower(dump.SpecKind), name) {
			likely = append(likely, name)
		} else if dump.SpecKind != "" {
			others = append(others, name)
		}
	}
	var failure error // of a provider that may have known the kind
	for _, name := range append(likely, others...) {
		kinds, err := r.specKinds(ctx, name, dir)
		if slices.Contains(kinds, dump.SpecKind) {
			return name, nil
		}
		failure = cmp.Or(failure, err)
	}
	why := fmt.Sprintf("no provider knows the kind %q", dump.SpecKind)
	if dump.SpecKind == "" {
		why = "its provider specs have no kind, as if it were cut short"
	}
	unknown := diag.Error(dump.Name, diag.NoProvider, "the dump does not tell the platform: it has no Infrastructure, and "+why,
		"name it with --platform, which needs no provider, or make the dump with:\n"+engine.DumpCommand)
	return "", cmp.Or(after(diagnostics{unknown}, failure), refuse(unknown))
}

// specKinds returns none for a platform with no provider.
func (r *Runner) specKinds(ctx context.Context, platform, dir string) (kinds []string, err error) {
	binary, err := r.locateFor(platform, dir)
	if binary.Path != "" {
		_, err = callBinary(ctx, r, binary, dir, func(_ context.Context, p *engine.Provider) (*engine.Report, error) {
			kinds = p.SpecKinds()
			return &engine.Report{}, nil
		})
	}
	return kinds, err
}

// locateFor finds the provider of a cluster whose directory may not exist yet. It has no path if there is none.
func (r *Runner) locateFor(platform, dir string) (locate.Binary, error) {
	existing := dir
	for ; existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		if info, err := os.Stat(existing); err == nil && info.IsDir() {
			break
		}
	}
	binary, err := r.Locate(platform, existing)
	if err != nil && !errors.Is(err, errNoProvider) {
		return locate.Binary{}, refuse(diag.Error(dir, diag.NoProvider, err.Error(), diag.Hint(err)))
	}
	return binary, nil
}
