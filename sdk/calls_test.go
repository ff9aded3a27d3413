package sdk_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/capigen/capigen/sdk"
)

// reported returns each diagnostic as a line.
func reported(out *sdk.Diagnostics) string {
	var lines []string
	for _, d := range out.Proto() {
		severity := strings.ToLower(strings.TrimPrefix(d.GetSeverity().String(), "SEVERITY_"))
		lines = append(lines, fmt.Sprintf("%s %s %s: %s (%s)", severity, d.GetPath(), d.GetCode(), d.GetSummary(), d.GetHint()))
	}
	return strings.Join(lines, "\n")
}

func TestCallFailed(t *testing.T) {
	t.Parallel()
	const (
		failed   = "could not list zones: the cloud says no"
		hint     = " (the login needs the permission zones.list)"
		timedOut = "error region cloud-failure: could not list zones: timed out (check the network, or raise --timeout)"
	)
	no, late := errors.New(" the cloud\n\tsays no "), fmt.Errorf("GET: %w", context.DeadlineExceeded)
	optional, advisory := sdk.Call{Optional: true}, sdk.Call{Advisory: true}
	for _, test := range []struct {
		call sdk.Call
		code sdk.Code
		err  error
		want string
	}{
		{sdk.Call{}, sdk.CodeDenied, no, "error region permission-denied: " + failed + hint},
		{optional, sdk.CodeDenied, no, "warning region permission-denied: not checked: " + failed + hint},
		{optional, sdk.CodeNotFound, no, "error region not-found: " + failed + " ()"},
		{optional, sdk.CodeCloudFailure, no, "error region cloud-failure: " + failed + " ()"},
		{advisory, sdk.CodeCloudFailure, no, "warning region cloud-failure: not checked: " + failed + " ()"},
		{advisory, sdk.CodeDenied, late, timedOut},
	} {
		var out sdk.Diagnostics
		test.call.At, test.call.Action, test.call.Permission = sdk.Field("region"), "list zones", "zones.list"
		out.CallFailed(test.call, test.code, test.err)
		if got := reported(&out); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func TestParallelNestsAndSurvivesAPanic(t *testing.T) {
	t.Parallel()
	var out sdk.Diagnostics
	var done atomic.Int32
	tasks := []func(){func() { panic("no result") }}
	for range 20 {
		tasks = append(tasks, func() { sdk.Parallel(&out, sdk.Field("inner"), func() { done.Add(1) }, func() { done.Add(1) }) })
	}
	sdk.Parallel(&out, sdk.Field("outer"), tasks...)
	const want = "error outer cloud-failure: a reply of the cloud could not be read: no result ()"
	if got := reported(&out); got != want || done.Load() != 40 {
		t.Errorf("%d of 40 tasks ran, and the diagnostics are:\n%s", done.Load(), got)
	}
}
