// Package supervisor keeps one running process for each provider that a run needs,
// and tells a cluster that crashed a provider from those that were only in flight.
package supervisor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
)

// DefaultTimeout is how long a provider may take over a call that asks no cloud.
const DefaultTimeout = 30 * time.Second

// Config is the settings of a [Supervisor].
type Config struct {
	HostVersion string
	// Timeout is the deadline of each call.
	Timeout time.Duration
	// Retry tries a call again, alone, when its provider died under it.
	Retry bool
	// Attached has the sockets of providers that are running already, by name.
	Attached map[string]string
	Log      *slog.Logger
}

// A Supervisor is safe for concurrent use.
type Supervisor struct {
	Config
	lifetime context.Context // the processes end with it
	replies  *semaphore.Weighted

	mu    sync.Mutex
	slots map[locate.Binary]*slot
}

// A slot is the successive processes of one binary.
type slot struct {
	// calls is shared by ordinary calls, and held alone by a retry.
	calls sync.RWMutex

	mu       sync.Mutex
	current  *instance
	startErr error // once it is set, the binary is not started again
}

// New returns a Supervisor that has started nothing. Its processes end with ctx, or at [Supervisor.Close].
func New(ctx context.Context, config Config) *Supervisor {
	return &Supervisor{Config: config, lifetime: ctx, replies: semaphore.NewWeighted(maxReplyBytes), slots: map[locate.Binary]*slot{}}
}

// A Call is some work with a provider. Its error is that of a gRPC call.
type Call func(ctx context.Context, p *engine.Provider) error

// Do makes the call, after starting the provider if need be. Any error but ctx's
// is an *[Error].
func (sv *Supervisor) Do(ctx context.Context, binary locate.Binary, call Call) error {
	s := sv.slot(binary)
	// The lock's holders may be waiting for room, so none is held while waiting for the lock.
	reservationOf(ctx).release()
	s.calls.RLock()
	died, err := sv.try(ctx, s, binary, call)
	s.calls.RUnlock()
	if !died || !sv.Retry {
		return err
	}
	reservationOf(ctx).release()
	s.calls.Lock()
	defer s.calls.Unlock()
	_, err = sv.try(ctx, s, binary, call)
	return err
}

// Describe returns what the provider says of itself.
func (sv *Supervisor) Describe(_ context.Context, binary locate.Binary) (*engine.Provider, error) {
	in, err := sv.running(sv.slot(binary), binary)
	if err != nil {
		return nil, err
	}
	return in.provider, nil
}

func (sv *Supervisor) slot(binary locate.Binary) *slot {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	if sv.slots[binary] == nil {
		sv.slots[binary] = &slot{}
	}
	return sv.slots[binary]
}

func (sv *Supervisor) try(ctx context.Context, s *slot, binary locate.Binary, call Call) (died bool, err error) {
	in, err := sv.running(s, binary)
	if err != nil {
		return false, err
	}
	err = in.explain(ctx, call(ctx, in.provider))
	return err != nil && ctx.Err() == nil && in.dead.Load(), err
}

// maxStarts is how many times in a row a provider may die as it starts.
const maxStarts = 3

// running returns the slot's process, which it starts if there is none.
func (sv *Supervisor) running(s *slot, binary locate.Binary) (*instance, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.startErr != nil || s.current != nil && !s.current.dead.Load() {
		return s.current, s.startErr
	}
	for range maxStarts {
		s.current, s.startErr = sv.start(binary)
		if e, ok := errors.AsType[*Error](s.startErr); !ok || !e.Died {
			break
		}
		sv.Log.Info("provider died as it started", "error", s.startErr)
	}
	return s.current, s.startErr
}

// Close ends every process, and waits for that.
func (sv *Supervisor) Close() {
	var closing sync.WaitGroup
	for _, in := range sv.instances() {
		closing.Go(in.close)
	}
	closing.Wait()
}

// instances waits for any that is starting.
func (sv *Supervisor) instances() (all []*instance) {
	sv.mu.Lock()
	defer sv.mu.Unlock()
	for _, s := range sv.slots {
		s.mu.Lock()
		if s.current != nil {
			all = append(all, s.current)
		}
		s.mu.Unlock()
	}
	return all
}

// An Error is the failure of a provider.
type Error struct {
	locate.Binary
	// Version is empty if the provider did not get as far as to say it.
	Version string
	launch.Failure
}

func (e *Error) Error() string {
	version := e.Version
	if version == "" {
		version = "of unknown version"
	}
	return fmt.Sprintf("provider %s %s (%s) %s", e.Name, version, e.Path, e.Cause)
}
