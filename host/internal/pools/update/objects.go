package update

import (
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (u *updater) takeObjects() {
	if u.ImagesOnly {
		u.checkChosenPools(nil)
	} else {
		u.mendDrift()
	}
}

// mendDrift edits capigen.yaml until only what Git alone has, and what no edit can mend, is drift.
func (u *updater) mendDrift() {
	old := u.generated
	before := u.compare(old)
	u.checkInstalled(before)
	if len(before.drift) == 0 || u.hasFailed() {
		u.checkChosenPools(nil)
		return
	}
	original := u.own()
	merged := keyed(u.Merge(u.result.Settings))
	target := u.describe(merged)
	if target == nil {
		return
	}
	u.checkChosenPools(target)

	described := u.generateFrom(u.complete(merged, target))
	s := &search{own: original.Clone(), preferred: original}
	s.overrider = overrider{inherited: u.inherited(original), target: target, generated: described}
	var known [][]string
	for _, path := range u.paths(merged, target, described) {
		put(s.own, path, s.at(path))
		if merged.Get(path...) != nil { // what is new stays as an import writes it
			known = append(known, path)
		}
	}
	exact := u.compare(u.generateFrom(s.own))
	s.isRight = func(own *tree.Node) bool { return u.compare(u.generateFrom(own)).addsNothingTo(exact, before) }
	if exact.generated.Objects != nil {
		s.revertHealthChecks()
		s.run(known)
	}
	u.write(s.own)
	if u.canGoOn() {
		u.verify(old)
	}
}

// describe returns the keyed content that an import would write on Git's base, or nil.
func (u *updater) describe(merged *tree.Node) *tree.Node {
	read := func(draft []byte) *tree.Node {
		content := keyed(u.Platform.Content(draft))
		put(content, []string{"zones"}, clusterfile.Merge(merged.Get("zones"), content.Get("zones")))
		u.leaveToInstallConfig(content)
		return content
	}
	req := u.Request.Request
	req.Generate = func(draft importer.Files) (importer.Generated, error) {
		generated := u.generateFrom(u.complete(merged, read(draft.Settings)))
		return generated, u.err
	}
	adopted, err := importer.Adopt(req, u.generated)
	if err != nil {
		u.err = err
	}
	u.result.Diagnostics = append(u.result.Diagnostics, adopted.Diagnostics...)
	if u.hasFailed() {
		return nil
	}
	return read(adopted.Settings)
}

// complete returns a file that stands by itself, with the objects of one content and all else of the merged files.
func (u *updater) complete(merged, objects *tree.Node) *tree.Node {
	whole := merged.Clone()
	whole.Take("extends")
	for _, key := range objectKeys {
		put(whole, []string{key}, objects.Get(key))
	}
	return whole
}

// paths returns the parts of the files that are to follow the cluster. A pool that only Git has is none of them.
func (u *updater) paths(merged, target *tree.Node, described importer.Generated) (paths [][]string) {
	for _, zone := range keysOf(target.Get("zones")) {
		if merged.Get("zones", zone) == nil && u.hasChosenPool(zone, described) {
			paths = append(paths, []string{"zones", zone})
		}
	}
	for _, name := range keysOf(target.Get("pools")) {
		if u.isChosen(name) {
			paths = append(paths, []string{"pools", name})
		}
	}
	if !u.askedForAll() {
		u.keepHealthChecks(merged, target)
		return paths
	}
	if len(u.Pools) > 0 {
		u.keepListedHealthChecks(merged, target)
		return paths
	}
	for _, name := range keysOf(merged.Get("healthChecks"), target.Get("healthChecks")) {
		if target.Get("healthChecks", name) != nil || !isOnlyForAbsentPools(merged.Get("healthChecks", name), target) {
			paths = append(paths, []string{"healthChecks", name})
		}
	}
	return slices.Concat(paths, u.takenHealthChecks(merged, target, described), [][]string{{"clusterAutoscaler"}})
}

func (u *updater) isChosen(pool string) bool {
	return len(u.Pools) == 0 || slices.Contains(u.Pools, pool)
}

func (u *updater) hasChosenPool(zone string, generated importer.Generated) bool {
	for _, o := range generated.Objects {
		if o.Base != nil && o.Base.Zone == zone && u.isChosen(o.Pool) {
			return true
		}
	}
	return false
}

// askedForAll reports whether the dump can be trusted to have every kind. One that has only sets may not have asked for more.
func (u *updater) askedForAll() bool {
	return u.Dump.Whole || slices.ContainsFunc(u.Dump.Objects, func(o *dump.Object) bool {
		return o.Kind == manifest.KindHealthCheck || o.Kind == manifest.KindClusterAutoscaler
	})
}

// checkChosenPools reports a pool of --pool that neither side has.
func (u *updater) checkChosenPools(target *tree.Node) {
	merged := keyed(u.Merge(u.result.Settings))
	known := slices.Concat(keysOf(merged.Get("pools"), target.Get("pools")), u.installedPools())
	for _, name := range u.Pools {
		if !slices.Contains(known, name) {
			u.refuse("`capigen list` shows Git's pools, and --dry-run without --pool those that would be added",
				"neither Git nor the cluster has a pool named %q", name)
		}
	}
}
