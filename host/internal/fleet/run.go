package fleet

import (
	"context"
	"sync"
)

// No work starts while the results that wait for delivery are over maxWaiting
// bytes. That keeps memory from growing with the fleet.
const (
	maxWaiting = 16 << 20
	overhead   = 32 << 10 // counted for each result, besides its size
)

// Run calls work for 0 to n-1, at most jobs at a time, and hands the results to
// deliver in that order. It stops early when ctx ends or deliver fails.
func Run[R any](ctx context.Context, n, jobs int,
	work func(ctx context.Context, i int) (result R, size int), deliver func(i int, result R) error,
) error {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()

	q := &queue[R]{results: map[int]sized[R]{}}
	q.changed.L = &q.mu
	context.AfterFunc(ctx, q.close)
	for range min(jobs, n) {
		workers.Go(func() {
			for i, ok := q.start(); ok && i < n && ctx.Err() == nil; i, ok = q.start() {
				result, size := work(ctx, i)
				q.put(i, sized[R]{result, size + overhead})
			}
		})
	}
	for i := range n {
		result := q.take(i)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := deliver(i, result); err != nil {
			return err
		}
	}
	return nil
}

// A queue hands out numbers in order, and holds their results until they are taken.
// The next result to be taken is always under way, so waiting for room cannot deadlock.
type queue[R any] struct {
	mu      sync.Mutex
	changed sync.Cond
	next    int
	results map[int]sized[R]
	size    int
	closed  bool
}

type sized[R any] struct {
	value R
	size  int
}

// start returns the next number once there is room, or false if the queue is closed.
func (q *queue[R]) start() (int, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.size > maxWaiting && !q.closed {
		q.changed.Wait()
	}
	q.next++
	return q.next - 1, !q.closed
}

func (q *queue[R]) put(i int, result sized[R]) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.results[i] = result
	q.size += result.size
	q.changed.Broadcast()
}

// take waits for result i, unless the queue is closed.
func (q *queue[R]) take(i int) R {
	q.mu.Lock()
	defer q.mu.Unlock()
	for {
		if result, ok := q.results[i]; ok || q.closed {
			delete(q.results, i)
			q.size -= result.size
			q.changed.Broadcast()
			return result.value
		}
		q.changed.Wait()
	}
}

func (q *queue[R]) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.changed.Broadcast()
}
