package conformance

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// repeats is enough to show the order of a small map, which often comes out the same.
	repeats = 20
	// callers is how many calls are in flight at once.
	callers = 8
)

func (r *run) repeated(ctx context.Context, s *session) error {
	for _, first := range r.perConfig() {
		if err := s.replay(ctx, slices.Repeat([]*sample{first}, repeats)...); err != nil {
			return err
		}
	}
	return nil
}

// interleaved goes backwards first, so that each sample follows others than it did.
func (r *run) interleaved(ctx context.Context, s *session) error {
	backwards := slices.Clone(r.samples)
	slices.Reverse(backwards)
	return s.replay(ctx, slices.Concat(backwards, r.samples)...)
}

func (r *run) concurrent(ctx context.Context, s *session) error {
	errs := make([]error, callers)
	var wg sync.WaitGroup
	for caller := range callers {
		wg.Go(func() {
			for i := 0; i < repeats && errs[caller] == nil; i++ {
				errs[caller] = s.replay(ctx, r.samples[(caller+i)%len(r.samples)])
			}
		})
	}
	wg.Wait()
	return cmp.Or(errs...)
}

// restarted lets a second pass since the first replies, so that a timestamp shows.
func (r *run) restarted(ctx context.Context, s *session) error {
	select {
	case <-time.After(time.Until(r.sampledAt.Add(time.Second))):
		return s.replay(ctx, r.samples...)
	case <-ctx.Done():
		return ctx.Err()
	}
}
