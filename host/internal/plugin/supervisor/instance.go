package supervisor

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// An instance is one process of a provider.
type instance struct {
	binary   locate.Binary
	conn     *grpc.ClientConn
	process  *launch.Process // nil if it is attached
	provider *driver.Provider
	dead     atomic.Bool
}

func (p *Pool) start(binary locate.Binary) (*instance, error) {
	began := time.Now()
	in, err := p.connect(binary)
	if failure, ok := errors.AsType[*launch.Failure](err); ok {
		return nil, &Error{Binary: binary, Failure: *failure}
	} else if err != nil {
		return nil, err
	}
	connected := time.Now()

	err = in.call(p.lifetime, min(p.Timeout, DefaultTimeout), func(ctx context.Context) (err error) {
		in.provider, err = driver.Describe(ctx, providerv1.NewProviderServiceClient(in.conn), p.HostVersion)
		if err == nil && in.provider.Name() != binary.Name {
			err = fmt.Errorf("it calls itself %q", in.provider.Name())
		}
		return err
	})
	if err != nil {
		in.close()
		return nil, err
	}
	if in.process != nil {
		in.process.Unlink()
	}
	p.Log.Info("started provider", "name", binary.Name, "version", in.provider.Version(), "path", binary.Path,
		"handshake", connected.Sub(began), "describe", time.Since(connected))
	return in, nil
}

func (p *Pool) connect(binary locate.Binary) (in *instance, err error) {
	in = &instance{binary: binary}
	if socket, ok := p.Attached[binary.Name]; ok {
		in.conn, err = providerv1.Dial(socket)
		return in, err
	}
	if in.process, err = launch.Start(p.lifetime, binary.Path, min(p.Timeout, launch.HandshakeTimeout)); err == nil {
		in.conn = in.process.Conn()
	}
	return in, err
}

// call runs f with a deadline, unless a person may have the provider in a debugger.
func (in *instance) call(ctx context.Context, timeout time.Duration, f func(context.Context) error) error {
	callCtx := ctx
	if in.process != nil {
		var cancel context.CancelFunc
		callCtx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	err := f(callCtx)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}

	e := &Error{Binary: in.binary}
	if in.provider != nil {
		e.Version = in.provider.Version()
	}
	if in.process == nil {
		e.Failure = *launch.ExplainCall(err, timeout)
		if e.Fatal {
			e.Cause = "is not listening where " + providerv1.AttachVariable + " says"
		}
		return e
	}
	// Mark it first: closing the process fails the other calls, which then ask.
	if launch.ExplainCall(err, timeout).Fatal {
		in.dead.Store(true)
	}
	e.Failure = *in.process.Explain(err, timeout)
	return e
}

func (in *instance) close() {
	if in.process == nil {
		_ = in.conn.Close()
		return
	}
	in.process.Close()
}
