package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/fleet"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/driver"
)

// findClusters returns the directories of the clusters, relative to CONFIG.
func (b *batch) findClusters() ([]fleet.Match, error) {
	if !b.flags.InFleet {
		return []fleet.Match{{Dir: "."}}, nil
	}
	if info, err := os.Stat(b.root); err == nil && !info.IsDir() {
		return nil, misused("-R takes a directory, and %s is a file", b.root)
	}
	matches, err := fleet.Find(b.root, pipeline.IsCluster)
	if err != nil {
		return nil, refused(err)
	}
	if len(matches) == 0 {
		return nil, refused(fmt.Errorf("there is no %s under %s", pipeline.ConfigFile, b.root))
	}
	return matches, nil
}

// orphans warns of each directory in a fleet's output whose cluster is gone. Nothing
// would ever update or remove it.
func (b *batch) orphans() (warnings []driver.Diagnostic) {
	out := b.flags.Out.Base
	if !b.flags.InFleet || out == "" {
		return nil
	}
	matches, _ := fleet.Find(out, fleet.Has(outdir.StateFile)) // each cluster reports what it cannot read
	for _, m := range matches {
		dir := filepath.Join(b.root, m.Dir)
		if found, err := pipeline.IsCluster(dir); !found && err == nil && m.Err == nil {
			warnings = append(warnings, diag.Warning(filepath.Join(out, m.Dir), diag.Orphaned,
				"has capigen's files, but there is no "+filepath.Join(dir, pipeline.ConfigFile), "if that cluster is gone or renamed, remove them"))
		}
	}
	return warnings
}

// dryRun returns the warnings about the fleet as a whole, and writes nothing.
func (b *batch) dryRun(ctx context.Context) ([]driver.Diagnostic, error) {
	dry := *b
	dry.work = func(ctx context.Context, runner *pipeline.Runner, job pipeline.Job) outcome {
		job.Flags.Strict = new(false)
		return validate(ctx, runner, job)
	}
	warnings, tally := b.orphans(), newTally()
	err := dry.each(ctx, func(_ int, o outcome) error {
		if o.err == nil { // the real run reports it
			warnings = append(warnings, tally.add(o.Report)...)
		}
		return nil
	})
	return append(warnings, tally.sharedAccounts()...), err
}
