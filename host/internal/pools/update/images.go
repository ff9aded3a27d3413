package update

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// CodeImageOwner is the code of a boot image that a refresh can neither take nor keep without a guess.
const CodeImageOwner = "image-owner"

// takeImages gives an imported cluster's files the boot images that the cluster owns, and changes no other object.
// The base takes them first. A pool or a set that then has another image than it should gets its own.
func (u *updater) takeImages() {
	if !u.generated.Base.Imported || len(u.ImageFields) == 0 {
		return
	}
	before := u.generated
	owned := u.ownedSets()
	wanted := map[manifest.ID]*tree.Node{}
	var changed []string
	for _, running := range u.Dump.Kept(manifest.KindMachineSet) {
		o, inGit := before.Objects[running.ID]
		if !inGit {
			continue
		}
		wanted[running.ID] = o.Tree
		if slices.Contains(owned, running) && u.differ(o.Tree, running.Tree) {
			wanted[running.ID] = u.withImage(o.Tree, running.Tree)
			changed = append(changed, running.Name)
		}
	}
	if len(u.Pools) == 0 {
		u.refreshBase(owned)
	}
	if u.canGoOn() {
		u.give(wanted)
	}
	if len(changed) > 0 {
		u.note("new boot images for %s", strings.Join(changed, ", "))
	}
}

// ownedSets returns the running sets whose images Git is to follow. A refresh says why it leaves the others.
func (u *updater) ownedSets() (owned []*dump.Object) {
	var kept []string
	for _, running := range u.Dump.Kept(manifest.KindMachineSet) {
		o, inGit := u.generated.Objects[running.ID]
		if !inGit || !u.isChosen(o.Pool) {
			continue
		}
		switch owner := o.Image.Owner(u.Provider.UpdatesImages); {
		case owner == machineset.Cluster:
			owned = append(owned, running)
		case !u.ImagesOnly || !u.differ(o.Tree, running.Tree):
		case owner == machineset.Git:
			kept = append(kept, running.Name)
		default:
			u.result.Undone = append(u.result.Undone, conform.Diagnostic{
				Position: running.At, Code: CodeImageOwner, Hint: machineset.HowToDecideImage,
				Summary: running.String() + " has another boot image than in Git, which is left as it is; those that the cluster owns are up to date",
			})
		}
	}
	if len(kept) > 0 {
		u.note("Git owns the boot images of %s, so the cluster's others are drift: to take those too, write `bootImages: cluster` in their pools",
			strings.Join(kept, ", "))
	}
	return owned
}

// differ reports whether two sets have different boot images.
func (u *updater) differ(a, b *tree.Node) bool {
	return mergepatch.Differ(machineset.Of(a).ProviderSpec(), machineset.Of(b).ProviderSpec(), u.ImageFields)
}

// withImage returns a copy of a set with the boot image of another.
func (u *updater) withImage(set, other *tree.Node) *tree.Node {
	set = set.Clone()
	for _, pointer := range u.ImageFields {
		manifest.CopyField(machineset.Of(set).ProviderSpec(), machineset.Of(other).ProviderSpec(), pointer)
	}
	return set
}

// refreshBase gives each set of the base the image of its heir. One that has none follows another that had the same image.
func (u *updater) refreshBase(owned []*dump.Object) {
	sets := u.generated.Base.Sets
	heirs := make([]*dump.Object, len(sets))
	for i, set := range sets {
		heirs[i] = u.heirOf(set, owned)
	}
	text, err := pools.EditBase(u.result.Base, func(content *tree.Node) {
		for i, entry := range content.Get("sets").Items() {
			heir := heirs[i]
			for j, other := range sets {
				if !u.differ(sets[i].Tree, other.Tree) {
					heir = cmp.Or(heir, heirs[j])
				}
			}
			if heir != nil {
				entry.Set("machineSet", u.withImage(entry.Get("machineSet"), heir.Tree))
			}
		}
	})
	if err != nil {
		u.refuse("change the image by hand", "the base: %v", err)
		return
	}
	u.result.Base = text
	u.generated = u.generate(u.result.Files)
}

// heirOf returns a base set's own running set, if that inherits its image: the
// one that it was imported from, or else that of the pool with the base's name.
func (u *updater) heirOf(set *pools.BaseSet, owned []*dump.Object) (heir *dump.Object) {
	for _, running := range owned {
		o := u.generated.Objects[running.ID]
		if o.Base != set || u.differ(o.Tree, set.Tree) {
			continue
		}
		if running.Name == set.Name() {
			return running
		}
		if o.Pool == set.Pool {
			heir = running
		}
	}
	return heir
}

// give edits capigen.yaml so that it gives these sets, and all other objects as it does now.
// That is an update from a cluster that has just those objects, and owns no image.
func (u *updater) give(sets map[manifest.ID]*tree.Node) {
	var stream []byte
	stale := false
	for _, id := range slices.SortedFunc(maps.Keys(u.generated.Objects), manifest.ID.Compare) {
		has := u.generated.Objects[id].Tree
		wanted := cmp.Or(sets[id], has)
		stale = stale || !wanted.Equal(has)
		stream = yamltext.Append(append(stream, "---\n"...), wanted)
	}
	if !stale {
		return
	}
	imagined := *u.Dump
	imagined.Objects, imagined.Whole = dump.ReadWhole(stream).Objects, true

	other := &updater{Request: u.Request, generated: u.generated, ownsNoImage: true}
	other.Dump, other.result.Files = &imagined, u.result.Files
	other.mendDrift()
	u.result.Files, u.generated, u.err = other.result.Files, other.generated, other.err
	u.result.Diagnostics = append(u.result.Diagnostics, other.result.Diagnostics...)
}
