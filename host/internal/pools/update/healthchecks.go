package update

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// revertHealthChecks tries to put all of them back at once. An import may write on a pool
// what the user has in the list, or the reverse, and neither half can then come back alone.
func (s *search) revertHealthChecks() {
	trial := s.own.Clone()
	put(trial, []string{"healthChecks"}, s.preferred.Get("healthChecks"))
	for _, name := range keysOf(trial.Get("pools")) {
		path := []string{"pools", name, "healthCheck"}
		put(trial, path, s.preferred.Get(path...))
	}
	if s.isRight(trial) {
		s.own = trial
	}
}

// keepHealthChecks gives the target's pools the checks that Git has.
func (u *updater) keepHealthChecks(merged, target *tree.Node) {
	for _, name := range keysOf(target.Get("pools")) {
		path := []string{"pools", name, "healthCheck"}
		put(target, path, merged.Get(path...))
	}
}

// keepListedHealthChecks takes from the target's pools each check that Git has in its list, which is not to change.
func (u *updater) keepListedHealthChecks(merged, target *tree.Node) {
	for _, pool := range target.Get("pools").Items() {
		if merged.Get("healthChecks", u.checkName(pool)) != nil {
			pool.Take("healthCheck")
		}
	}
}

// takenHealthChecks returns the path of each check that runs, though only Git has its pool. The target has it elsewhere.
func (u *updater) takenHealthChecks(merged, target *tree.Node, described importer.Generated) (paths [][]string) {
	for id := range described.Objects {
		for _, pool := range merged.Get("pools").Items() {
			if id.Kind == manifest.KindHealthCheck && id.Name == u.checkName(pool) && target.Get("pools", pool.Key) == nil {
				paths = append(paths, []string{"pools", pool.Key, "healthCheck"})
			}
		}
	}
	slices.SortFunc(paths, slices.Compare)
	return paths
}

// checkName returns the name of a pool's own check, or "".
func (u *updater) checkName(pool *tree.Node) string {
	if pool.Get("healthCheck") == nil {
		return ""
	}
	return cmp.Or(pool.Get("healthCheck", "name").Str(), u.Dump.InfraID+"-"+pool.Key)
}

// isOnlyForAbsentPools reports whether a check belongs to pools that only Git has, and so is kept with them.
func isOnlyForAbsentPools(check, target *tree.Node) bool {
	pools := check.Get("pools").Items()
	return len(pools) > 0 && !slices.ContainsFunc(pools, func(name *tree.Node) bool { return target.Get("pools", name.Text) != nil })
}
