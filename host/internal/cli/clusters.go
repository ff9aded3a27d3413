package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/fleet"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/pipeline"
)

// A cluster is one item of a batch.
type cluster struct {
	config string
	// named says that the command line has the config's own path.
	named bool
	// sub is its directory, relative to that of -R.
	sub string
	// deleted says that only its output directory is left.
	deleted bool
	// err is what to report in place of a result.
	err error
}

// prepare checks the command line, and finds the clusters that it stands for.
func (b *batch) prepare(cmd *cobra.Command, paths []string) (err error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	f := b.flags
	if err := f.check(cmd, paths); err != nil {
		return err
	}
	f.Environ = os.Environ()
	if f.WorkingDir, err = os.Getwd(); err != nil {
		return failed(err)
	}

	b.root = paths[0]
	for _, path := range paths {
		found, err := f.clustersOf(path)
		if err != nil {
			return err
		}
		b.clusters = append(b.clusters, found...)
	}
	if len(paths) > 1 || !f.InFleet {
		b.clusters = withoutRepeats(b.clusters)
	}
	if f.InFleet {
		b.findOrphans()
		if len(b.clusters) == 0 {
			return refused(fmt.Errorf("there is no %s under %s", pipeline.ConfigFile, strings.Join(paths, " or ")))
		}
		return nil
	}
	if f.InFleet = len(b.clusters) > 1; f.InFleet && (f.InfraID != "" || f.Facts != "") {
		return misused("--infra-id and --facts are for one cluster, and the paths name %d", len(b.clusters))
	}
	return nil
}

// clustersOf returns the clusters that a path of the command line stands for.
func (f *clusterFlags) clustersOf(path string) (clusters []cluster, err error) {
	if f.InFleet {
		return clustersUnder(path)
	}
	configs := []string{pipeline.ConfigPath(path)}
	if f.anyFile {
		if configs, err = pipeline.ConfigsOf(path); err != nil {
			clusters = append(clusters, cluster{config: path, err: err})
		}
	}
	for _, config := range configs {
		clusters = append(clusters, cluster{config: config, named: config == path, sub: "."})
	}
	return clusters, nil
}

func clustersUnder(root string) (clusters []cluster, _ error) {
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return nil, misused("-R takes a directory, and %s is a file", root)
	}
	root = filepath.Dir(inputfile.Join(root, pipeline.ConfigFile)) // without any ".." after a link
	matches, err := fleet.Find(root, pipeline.IsCluster)
	if err != nil {
		return nil, refused(err)
	}
	for _, m := range matches {
		dir := filepath.Join(root, m.Dir)
		c := cluster{config: filepath.Join(dir, pipeline.ConfigFile), sub: m.Dir}
		if m.Err != nil {
			c.err = &pipeline.Error{Status: pipeline.Refused, Diagnostics: []diag.Diagnostic{pipeline.Unreadable(dir, m.Err)}}
		}
		clusters = append(clusters, c)
	}
	return clusters, nil
}

// withoutRepeats keeps the first of each cluster. A config that is linked into two directories is two clusters.
func withoutRepeats(clusters []cluster) []cluster {
	seen := map[string]bool{}
	return slices.DeleteFunc(clusters, func(c cluster) bool {
		dir, err := inputfile.RealPath(filepath.Dir(c.config))
		if err != nil { // the cluster reports it
			dir = filepath.Dir(c.config)
		}
		key := filepath.Join(dir, filepath.Base(c.config))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// findOrphans looks for the directories in a fleet's output whose cluster is gone. Nothing
// would ever update or remove them.
func (b *batch) findOrphans() {
	out := b.flags.Out.Base
	if out == "" {
		return
	}
	matches, _ := fleet.Find(out, fleet.Has(outdir.StateFile)) // each cluster reports what it cannot read
	for _, m := range matches {
		dir := filepath.Join(b.root, m.Dir)
		if found, err := pipeline.IsCluster(dir); found || err != nil || m.Err != nil {
			continue
		}
		if config := filepath.Join(dir, pipeline.ConfigFile); b.deleted != nil {
			b.clusters = append(b.clusters, cluster{config: config, sub: m.Dir, deleted: true})
		} else {
			b.warnings = append(b.warnings, diag.Warning(filepath.Join(out, m.Dir), diag.Orphaned,
				"has capigen's files, but there is no "+config, "if that cluster is gone or renamed, remove them"))
		}
	}
}

// refuseSharedIDs refuses, before any is written, each cluster of a fleet that is given the infra ID of another.
// One of them has been copied, and nothing tells which.
func (b *batch) refuseSharedIDs(ctx context.Context) error {
	if !b.flags.InFleet {
		return nil
	}
	reports := map[int]pipeline.Report{}
	byID := map[string][]int{}
	err := fleet.Run(ctx, len(b.clusters), b.flags.jobs, func(ctx context.Context, i int) (pipeline.Report, int) {
		if c := b.clusters[i]; c.err == nil && !c.deleted {
			return b.runner.GivenInfraID(ctx, b.flags.job(c)), 0
		}
		return pipeline.Report{}, 0
	}, func(i int, r pipeline.Report) error {
		if id := r.InfraID.Value; id != "" {
			reports[i] = r
			byID[id] = append(byID[id], i)
		}
		return nil
	})
	for i, r := range reports {
		sharers := byID[r.InfraID.Value]
		if len(sharers) == 1 {
			continue
		}
		other := sharers[0]
		if other == i {
			other = sharers[1]
		}
		found := r.Apply(diag.AcceptableError(r.Config, diag.SharedInfraID,
			fmt.Sprintf("has the infra ID %s, as %s has", r.InfraID.Value, reports[other].Config),
			"the objects of one would be the other's: give each cluster its own"))
		if slices.ContainsFunc(found, diag.Diagnostic.IsError) {
			b.clusters[i].err = &pipeline.Error{Status: pipeline.Refused, Diagnostics: found}
		}
	}
	return err
}
