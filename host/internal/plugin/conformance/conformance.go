// Package conformance checks that a binary, in whatever language, conforms to the
// provider protocol. It starts and calls the binary through the host's own code,
// so it sends nothing that a host could not.
package conformance

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/capigen/capigen/host/internal/plugin/launch"
)

// A Suite is one provider and the clusters to try it on.
type Suite struct {
	// Binary is the provider's absolute path.
	Binary string
	// Configs are tried besides the provider's starter.
	Configs     []Config
	HostVersion string
	// Timeout is the deadline of each call.
	Timeout time.Duration
	// WorkingDir is an empty directory, so that the provider finds no credentials there.
	WorkingDir string
}

// A Verdict is how a check has ended.
type Verdict string

// The verdicts.
const (
	Passed  Verdict = "ok"
	Failed  Verdict = "FAIL"
	Skipped Verdict = "skip"
)

// A Result is the outcome of one check. Its text may be the provider's.
type Result struct {
	Check   string
	Verdict Verdict
	// Summary is what held, what did not, or why the check was skipped.
	Summary string
	// Detail is what the provider printed or reported, in any number of lines.
	Detail string
}

// A check gets a process of its own, so that one fault fails one check.
type check struct {
	name    string
	summary string
	run     func(*run, context.Context, *session) error
	// essential is set if the later checks mean nothing without this one.
	essential bool
}

func checks() []check {
	return []check{
		{"handshake", "starts, and listens on its socket", (*run).handshake, true},
		{"describe", "gives its name and version", (*run).describe, true},
		{"schemas", "are valid JSON Schema 2020-12, and the host can follow them", (*run).schemas, false},
		{"starter", "the starter config generates at each announced release", (*run).starter, false},
		{"objects", "every config gives valid objects, or is refused as it should be", (*run).objects, true},
		{"releases", "each announced release gives valid, repeatable objects", (*run).releases, false},
		{"options", "asking for fewer objects changes none of them", (*run).options, false},
		{"repeated", "the same request gets the same reply", (*run).repeated, false},
		{"interleaved", "one cluster leaves no trace in the next", (*run).interleaved, false},
		{"concurrent", "calls at the same time do not mix", (*run).concurrent, false},
		{"bad-input", "mistakes get diagnostics, not errors or crashes", (*run).badInput, false},
		{"pools", "a pool gets its base's spec, and odd settings get diagnostics", (*run).pools, false},
		{"newer-host", "unknown fields in a request are ignored", (*run).newerHost, false},
		{"large-request", "takes a request of nearly 64 MiB", (*run).largeRequest, false},
		{"discover", "answers an offline Discover", (*run).discover, false},
		{"restarted", "a later process gives the same replies", (*run).restarted, false},
		{"shutdown", "exits when asked to", (*run).shutdown, false},
		{"host-death", "exits when stdin ends", (*run).hostDeath, false},
	}
}

// run is what the checks learn for those after them.
type run struct {
	Suite
	// samples are the clusters with the provider's first replies.
	samples   []*sample
	sampledAt time.Time
}

// Run yields the result of each check as it ends. It stops early if ctx ends.
func (s Suite) Run(ctx context.Context) iter.Seq[Result] { return s.results(ctx, checks()) }

func (s Suite) results(ctx context.Context, checks []check) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		r := &run{Suite: s}
		failed := ""
		for _, c := range checks {
			result := Result{Check: c.name, Verdict: Skipped, Summary: "needs " + failed}
			if failed == "" {
				result = c.result(r.perform(ctx, c))
			}
			if c.essential && result.Verdict == Failed {
				failed = c.name
			}
			if ctx.Err() != nil || !yield(result) {
				return
			}
		}
	}
}

func (r *run) perform(ctx context.Context, c check) error {
	process, err := launch.Start(ctx, r.Binary, min(r.Timeout, launch.HandshakeTimeout))
	if err != nil {
		return err
	}
	defer process.Close()
	return c.run(r, ctx, &session{Suite: r.Suite, process: process})
}

func (c check) result(err error) Result {
	result := Result{Check: c.name, Verdict: Passed, Summary: c.summary}
	if reason, ok := errors.AsType[skip](err); ok {
		result.Verdict, result.Summary = Skipped, string(reason)
	} else if err != nil {
		result.Verdict, result.Summary = Failed, err.Error()
	}
	if failure, ok := errors.AsType[*launch.Failure](err); ok {
		result.Detail = failure.Output
	}
	return result
}

// skip is the error of a check that does not apply to the provider.
type skip string

func (s skip) Error() string { return string(s) }

// about says which input an error is about.
func about(input string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", input, err)
}
