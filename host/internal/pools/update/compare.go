package update

import (
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/drift"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
)

// A comparison is how some files stand to the cluster.
type comparison struct {
	generated importer.Generated
	pairs     []*drift.Pair
	// drift has a line for each way in which an object has drifted, and remarks one for each note, warning and image's owner.
	drift, remarks map[string]bool
}

func (u *updater) compare(generated importer.Generated) comparison {
	c := comparison{generated: generated, drift: map[string]bool{}, remarks: map[string]bool{}}
	if generated.Objects == nil || u.err != nil {
		return c
	}
	req := drift.Request{Dump: u.Dump, Provider: u.Provider, ImageFields: u.ImageFields, ImageOwners: map[manifest.ID]machineset.ImageOwner{}}
	for _, id := range slices.SortedFunc(maps.Keys(generated.Objects), manifest.ID.Compare) {
		req.Git = append(req.Git, generated.Objects[id].Tree)
		owner := generated.Objects[id].Image.Owner(u.Provider.UpdatesImages)
		c.remarks[fmt.Sprint(id, owner)] = true
		req.ImageOwners[id] = owner
		if u.ownsNoImage {
			req.ImageOwners[id] = machineset.Git
		}
	}
	var compared drift.Result
	compared, u.err = drift.Compare(req)
	c.pairs = compared.Pairs
	for _, pair := range c.pairs {
		id := idOf(pair)
		for _, difference := range manifest.Compare(pair.Cluster, pair.Git) {
			c.drift[fmt.Sprint(id, difference.Path, describe(difference))] = true
		}
		for _, fault := range pair.Faults {
			c.drift[fmt.Sprint(id, fault)] = true
		}
		for _, note := range pair.Notes {
			c.remarks[fmt.Sprint(id, note)] = true
		}
	}
	for _, warning := range generated.Warnings {
		c.remarks[warning] = true
	}
	return c
}

func idOf(pair *drift.Pair) manifest.ID {
	if pair.Git != nil {
		return manifest.IDOf(pair.Git)
	}
	return manifest.IDOf(pair.Cluster)
}

// describe returns Git's side of a difference.
func describe(d manifest.Difference) string {
	if d.After == nil {
		return ""
	}
	return string(d.After.AppendJSON(nil))
}

// addsNothingTo reports whether the files have no drift that the exact ones lack, and no remark that the user's lack too.
func (c comparison) addsNothingTo(exact, users comparison) bool {
	for line := range c.drift {
		if !exact.drift[line] {
			return false
		}
	}
	for line := range c.remarks {
		if !exact.remarks[line] && !users.remarks[line] {
			return false
		}
	}
	return c.generated.Objects != nil
}

// verify reports the drift that is left: as an error if an edit should have mended it. old is what the files gave before.
func (u *updater) verify(old importer.Generated) {
	pairs := u.compare(u.generated).pairs
	running := map[string]bool{}
	for _, pair := range pairs {
		if pool := u.generated.Objects[idOf(pair)].Pool; pair.Cluster != nil && pool != "" {
			running[pool] = true
		}
	}
	var kept []string
	for _, pair := range pairs {
		id := idOf(pair)
		pool := u.generated.Objects[id].Pool
		switch {
		case !u.isChosen(pool):
		case pair.Cluster == nil && !running[pool]:
			if pool != "" && !slices.Contains(kept, pool) {
				kept = append(kept, pool)
			}
		case len(pair.Faults) > 0:
			u.note("no edit can mend %s: %s", id, pair.Faults[0])
		case !pair.Cluster.Equal(pair.Git):
			u.refuse("`capigen diff` shows how it differs: write that by hand, or leave it out with --pool",
				"%s cannot be written so that it is generated as it is", id)
		}
	}
	for _, pool := range kept {
		u.note("pool %s is only in Git, and is kept", pool)
	}
	handedOver := slices.DeleteFunc(u.Dump.Kept(manifest.KindMachineSet), func(set *dump.Object) bool {
		return !u.generated.Objects[set.ID].Autoscaled || old.Objects[set.ID].Autoscaled
	})
	u.result.Diagnostics = append(u.result.Diagnostics, dump.Resets(handedOver)...)
}
