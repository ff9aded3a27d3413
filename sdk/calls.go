package sdk

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A Call describes a request that Discover makes of a cloud, for when it fails.
type Call struct {
	// At is the field that made the call necessary.
	At Path
	// Action completes "could not", as in `read the network "shared"`.
	Action string
	// Permission is what the login must be allowed, in the cloud's words. It may be empty.
	Permission string
	// Optional marks a call that only a check depends on, and that a login need not be allowed.
	// If it is denied, the check is skipped with a warning.
	Optional bool
	// Advisory marks a call whose check the cluster can do without. Any failure skips the check
	// with a warning, unless the run is out of time.
	Advisory bool
}

// CallFailed reports a call that has failed. The provider chooses the code: [CodeDenied], [CodeNotFound]
// for a thing that does not exist, or else [CodeCloudFailure]. The text of err is shown, so it must hold no secret.
func (d *Diagnostics) CallFailed(call Call, code Code, err error) Diagnostic {
	if errors.Is(err, context.DeadlineExceeded) {
		return d.Error(call.At, CodeCloudFailure, "could not %s: timed out", call.Action).Hint("check the network, or raise --timeout")
	}
	report, format := d.Error, "could not %s: %s"
	if call.Advisory || call.Optional && code == CodeDenied {
		report, format = d.Warning, "not checked: could not %s: %s"
	}
	reason := fmt.Sprintf("%.400s", strings.Join(strings.Fields(err.Error()), " "))
	diagnostic := report(call.At, code, format, call.Action, reason)
	if code == CodeDenied && call.Permission != "" {
		diagnostic.Hint("the login needs the permission %s", call.Permission)
	}
	return diagnostic
}

// maxParallel spares a cloud that throttles, or a small vCenter.
const maxParallel = 6

// Parallel runs the tasks, a few at a time, and waits for them. A task may call it again.
//
// A task that panics is reported as an error at the path. Cloud libraries panic on a reply that is
// well-formed but lacks its result, and that must not end a process which serves other clusters too.
func Parallel(out *Diagnostics, at Path, tasks ...func()) {
	var group errgroup.Group
	group.SetLimit(maxParallel)
	for _, task := range tasks {
		group.Go(func() error {
			defer func() {
				if r := recover(); r != nil {
					out.Error(at, CodeCloudFailure, "a reply of the cloud could not be read: %v", r)
				}
			}()
			task()
			return nil
		})
	}
	_ = group.Wait() // no task returns an error
}
