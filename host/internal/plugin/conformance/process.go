package conformance

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/emptypb"
)

// exitTimeout is how long a provider may take to exit.
const exitTimeout = 5 * time.Second

// handshake has nothing left to do: every check starts with one.
func (*run) handshake(context.Context, *session) error { return nil }

func (*run) shutdown(ctx context.Context, s *session) error {
	const method = "/plugin.GRPCController/Shutdown"
	return s.exitsAfter(ctx, "a call of "+method, func(ctx context.Context) {
		// A provider may well be gone before it has answered.
		_ = s.process.Conn().Invoke(ctx, method, &emptypb.Empty{}, &emptypb.Empty{})
	})
}

func (*run) hostDeath(ctx context.Context, s *session) error {
	return s.exitsAfter(ctx, "the end of stdin", func(context.Context) { s.process.CloseStdin() })
}

func (s *session) exitsAfter(ctx context.Context, event string, cause func(context.Context)) error {
	if _, err := s.describe(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, exitTimeout)
	defer cancel()
	cause(ctx)
	select {
	case <-s.process.Exited():
		return nil
	case <-ctx.Done():
		return fmt.Errorf("was still running %s after %s", exitTimeout, event)
	}
}
