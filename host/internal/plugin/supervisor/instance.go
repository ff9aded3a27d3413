package supervisor

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk/providerv1"
)

// An instance is one process of a provider.
type instance struct {
	binary locate.Binary
	*grpc.ClientConn
	timeout  time.Duration
	process  *launch.Process // nil if it is attached
	provider *engine.Provider
	dead     atomic.Bool
}

func (sv *Supervisor) start(binary locate.Binary) (*instance, error) {
	began := time.Now()
	in, err := sv.connect(binary)
	if failure, ok := errors.AsType[*launch.Failure](err); ok {
		return nil, &Error{Binary: binary, Failure: *failure}
	} else if err != nil {
		return nil, err
	}
	connected := time.Now()

	in.timeout = min(sv.Timeout, DefaultTimeout)
	in.provider, err = engine.Describe(sv.lifetime, providerv1.NewClient(in), sv.HostVersion)
	if err == nil && in.provider.Name() != binary.Name {
		err = fmt.Errorf("it calls itself %q", in.provider.Name())
	}
	if err := in.explain(sv.lifetime, err); err != nil {
		in.close()
		return nil, err
	}
	in.timeout = sv.Timeout
	if in.process != nil {
		in.process.Unlink()
	}
	sv.Log.Info("started provider", "name", binary.Name, "version", in.provider.Version(), "path", binary.Path,
		"handshake", connected.Sub(began), "describe", time.Since(connected))
	return in, nil
}

func (sv *Supervisor) connect(binary locate.Binary) (in *instance, err error) {
	in = &instance{binary: binary}
	if socket, ok := sv.Attached[binary.Name]; ok {
		in.ClientConn, err = providerv1.Dial(socket)
		return in, err
	}
	if in.process, err = launch.Start(sv.lifetime, binary.Path, min(sv.Timeout, launch.HandshakeTimeout)); err == nil {
		in.ClientConn = in.process.Conn()
	}
	return in, err
}

// Invoke makes a gRPC call, with a deadline unless the provider may be in a debugger.
// The wait for room for the reply does not count against it.
func (in *instance) Invoke(ctx context.Context, method string, request, reply any, opts ...grpc.CallOption) error {
	callCtx := ctx
	if in.process != nil {
		var cancel context.CancelFunc
		callCtx, cancel = context.WithTimeout(ctx, in.timeout)
		defer cancel()
	}
	if err := in.ClientConn.Invoke(callCtx, method, request, reply, opts...); err != nil {
		return err
	}
	return reservationOf(ctx).grow(ctx, proto.Size(reply.(proto.Message)))
}

// explain turns the error of a call into an *[Error], unless ctx has ended.
func (in *instance) explain(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}

	e := &Error{Binary: in.binary}
	if in.provider != nil {
		e.Version = in.provider.Version()
	}
	if in.process == nil {
		e.Failure = *launch.ExplainCall(err, in.timeout)
		if e.Fatal {
			e.Cause = "is not listening where " + providerv1.AttachVariable + " says"
		}
		return e
	}
	// Mark it first: closing the process fails the other calls, which then ask.
	if launch.ExplainCall(err, in.timeout).Fatal {
		in.dead.Store(true)
	}
	e.Failure = *in.process.Explain(err, in.timeout)
	return e
}

func (in *instance) close() {
	if in.process == nil {
		_ = in.Close()
		return
	}
	in.process.Close()
}
