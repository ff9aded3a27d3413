// Package pipeline takes one cluster through a command: it reads the files, resolves
// the options, the release and the infra ID, calls the provider, and writes or compares.
// It prints nothing, so that a fleet's clusters can run in parallel and still be reported in order.
//
// A command's error is an [*Error] or a [*Skip], unless the command line is invalid.
package pipeline

import (
	"io"
	"log/slog"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/host/internal/plugin/supervisor"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// A Runner has what all clusters of a run share. It is safe for concurrent use.
type Runner struct {
	Finder    *locate.Finder
	Providers *supervisor.Supervisor
	Output    *outdir.Manager
	Stdin     io.Reader
	Log       *slog.Logger

	allKindsOnce sync.Once
	allKinds     []string
	inputsOnce   sync.Once
	inputs       *semaphore.Weighted
}

// A Job is one cluster, and what the user asked for.
type Job struct {
	// Config is a file, or [Stdin].
	Config string
	// ConfigNamed says that the user named Config itself, so that it may be a pipe.
	ConfigNamed bool
	// Facts is a file. If it is empty, it is facts.yaml beside the config, if that exists.
	Facts string
	// Out has no Base if there is no output directory.
	Out outdir.Location
	// Flags, InfraID and Release are set only as far as the user gave them.
	Flags   Options
	InfraID string
	Release release.Version
	Force   bool
	// Accept has the codes of the errors and warnings that this run goes on in spite of.
	Accept []string
	// InFleet lets pass what only other clusters can do: a kind of another provider, or discovery.
	InFleet bool
	// SkipUnknown skips an install-config whose platform has no provider, once its common fields are checked.
	SkipUnknown bool
	// Environ and WorkingDir are as in [engine.Options].
	Environ    []string
	WorkingDir string

	// createsFacts lets Facts be absent.
	createsFacts bool
}

// A Report is what every command says about a cluster that is done.
type Report struct {
	Config   string
	Warnings diagnostics
	Notes    []string
	InfraID  InfraID
	// AccountSource is the credentials file that gave the cloud account, if one did.
	AccountSource string

	acceptance engine.Acceptance
}

// Apply returns a diagnostic about the cluster as a whole, as far as the user has not accepted it.
func (r Report) Apply(d diag.Diagnostic) []diag.Diagnostic { return r.acceptance.Apply(diagnostics{d}) }
