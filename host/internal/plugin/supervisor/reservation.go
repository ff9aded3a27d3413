package supervisor

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// maxReplyBytes bounds the replies that are in use at a time. Parsed and encoded
// again, a reply takes several times its size.
const maxReplyBytes = 32 << 20

// A reservation is one caller's share of [maxReplyBytes]. A nil one holds nothing, and never waits.
type reservation struct {
	budget *semaphore.Weighted
	held   int64
}

type reservationKey struct{}

// Reserve returns a context in which a call returns only once there is room for its
// reply, and holds that room until release. The calls must be made one at a time.
func (sv *Supervisor) Reserve(ctx context.Context) (_ context.Context, release func()) {
	r := &reservation{budget: sv.replies}
	return context.WithValue(ctx, reservationKey{}, r), r.release
}

func reservationOf(ctx context.Context) *reservation {
	r, _ := ctx.Value(reservationKey{}).(*reservation)
	return r
}

// grow makes room for a reply. It holds nothing while it waits, so it cannot deadlock.
func (r *reservation) grow(ctx context.Context, size int) error {
	need := min(int64(size), maxReplyBytes)
	if r == nil || need <= r.held {
		return nil
	}
	r.release()
	if err := r.budget.Acquire(ctx, need); err != nil {
		return err
	}
	r.held = need
	return nil
}

func (r *reservation) release() {
	if r != nil {
		r.budget.Release(r.held)
		r.held = 0
	}
}
