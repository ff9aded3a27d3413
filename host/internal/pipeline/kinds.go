package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// checkKinds returns the usage error for a wanted kind that is not known. It comes
// before any writing, since a misspelled kind selects nothing and would empty a kustomization.
func (r *Runner) checkKinds(ctx context.Context, job Job, known []string) error {
	isUnknown := func(kind string) bool {
		return !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, kind) })
	}
	if job.InFleet && slices.ContainsFunc(job.Options.Kinds, isUnknown) {
		known = append(known, r.kindsOfAllProviders(ctx, job)...)
	}
	if i := slices.IndexFunc(job.Options.Kinds, isUnknown); i >= 0 {
		slices.Sort(known)
		return fmt.Errorf("unknown kind %q for --kind; the known ones are %s", job.Options.Kinds[i], strings.Join(slices.Compact(known), ", "))
	}
	return nil
}

// kindsOfAllProviders is for a fleet of mixed clouds, in which a kind may be another cluster's.
func (r *Runner) kindsOfAllProviders(ctx context.Context, job Job) []string {
	r.allKindsOnce.Do(func() {
		for _, name := range r.Finder.Names() {
			// A provider that is broken fails its own clusters, if there are any.
			if binary, err := r.Locate(name, job.dir()); err == nil {
				if p, err := r.Providers.Describe(ctx, binary); err == nil {
					r.allKinds = append(r.allKinds, p.Kinds()...)
				}
			}
		}
	})
	return r.allKinds
}
