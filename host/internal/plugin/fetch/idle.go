package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// An idleTransport cancels a request once nothing of its response has arrived for
// the timeout. A slow download goes on for as long as it makes progress.
type idleTransport struct {
	next    http.RoundTripper
	timeout time.Duration
}

var errStalled = errors.New("it sent nothing")

func (t idleTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	body := &idleBody{ctx: ctx, cancel: cancel, timeout: t.timeout}
	body.timer = time.AfterFunc(t.timeout, func() { cancel(fmt.Errorf("%w for %s (--timeout)", errStalled, t.timeout)) })

	response, err := t.next.RoundTrip(request.WithContext(ctx))
	if err = body.stopTimer(err); err != nil {
		cancel(nil)
		return nil, err
	}
	body.ReadCloser, response.Body = response.Body, body
	return response, nil
}

type idleBody struct {
	io.ReadCloser
	ctx     context.Context
	cancel  context.CancelCauseFunc
	timer   *time.Timer
	timeout time.Duration
}

func (b *idleBody) Read(p []byte) (int, error) {
	b.timer.Reset(b.timeout)
	n, err := b.ReadCloser.Read(p)
	return n, b.stopTimer(err)
}

func (b *idleBody) Close() error {
	defer b.cancel(nil)
	return b.ReadCloser.Close()
}

// stopTimer also gives a failure its cause, which HTTP/2 would not.
func (b *idleBody) stopTimer(err error) error {
	b.timer.Stop()
	if err != nil && b.ctx.Err() != nil {
		return context.Cause(b.ctx)
	}
	return err
}
