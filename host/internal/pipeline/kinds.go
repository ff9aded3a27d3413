package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/sdk"
)

// checkKinds returns the error for a wanted kind that is not known. It comes before
// any writing, since a misspelled kind selects nothing and would empty a kustomization.
func (r *Runner) checkKinds(ctx context.Context, in *input, known []string) error {
	wanted := in.options.Kinds
	isUnknown := func(kind string) bool {
		return !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, kind) })
	}
	// A fleet's flags, and a capigen.yaml, may serve clusters of several clouds.
	inSettings := len(in.Flags.Kinds) == 0 && in.settings != nil && len(in.settings.Options.Kinds) > 0
	if (in.InFleet || inSettings) && slices.ContainsFunc(wanted, isUnknown) {
		known = append(known, r.kindsOfAllProviders(ctx, in.dir())...)
	}
	i := slices.IndexFunc(wanted, isUnknown)
	if i < 0 {
		return nil
	}
	slices.Sort(known)
	hint := "the known ones are " + strings.Join(slices.Compact(known), ", ")
	if inSettings {
		return refuse(in.settings.Locate(fmt.Sprintf("options.kinds[%d]", i), diag.Error("", diag.Code(sdk.CodeInvalid), "unknown kind", hint)))
	}
	return fmt.Errorf("unknown kind %q for --kind; %s", wanted[i], hint)
}

func (r *Runner) kindsOfAllProviders(ctx context.Context, dir string) []string {
	r.allKindsOnce.Do(func() {
		for _, name := range r.Finder.Names() {
			// A provider that is broken fails its own clusters, if there are any.
			if binary, err := r.Locate(name, dir); err == nil {
				if p, err := r.Providers.Describe(ctx, binary); err == nil {
					r.allKinds = append(r.allKinds, p.Kinds()...)
				}
			}
		}
	})
	return r.allKinds
}
