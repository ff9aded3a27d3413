package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

type refresher struct {
	importer
	// fields are JSON pointers to the boot image in a provider spec.
	fields []string
	live   map[manifest.ID]*dump.Object
}

// Refresh returns the files with the cluster's boot images, and no other change. The base
// takes them first. A pool or a set that then has another image than in the cluster gets its own.
func Refresh(req Request, old Files, fields []string) (Result, error) {
	r := &refresher{importer: importer{Request: req, result: Result{Files: old}}, fields: fields, live: map[manifest.ID]*dump.Object{}}
	for _, o := range req.Dump.Kept(manifest.KindMachineSet) {
		r.live[o.ID] = o
	}
	var err error
	if r.generated, err = r.Generate(old); err != nil || r.generated.Objects == nil {
		return r.result, err
	}
	before := r.generated.Objects
	err = r.rewrite(&r.result.Base, pools.EditBase, r.refreshBase)
	for _, lift := range []bool{true, false} { // settings if they can say it, and else patches
		if err == nil && len(r.stale()) > 0 {
			err = r.refreshPools(lift)
		}
	}
	if err == nil && len(r.result.Diagnostics) == 0 {
		r.compare(before)
	}
	return r.result, err
}

// An editFunc changes the text of one kind of file.
type editFunc func(data []byte, change func(content *tree.Node)) ([]byte, error)

// rewrite changes one of the files, and finds what they then give.
func (r *refresher) rewrite(text *[]byte, edit editFunc, change func(content *tree.Node)) error {
	changed, err := edit(*text, change)
	if err != nil {
		r.report(nil, CodeInexact, "change the image by hand", "%v", err)
		return nil
	}
	if bytes.Equal(changed, *text) {
		return nil
	}
	*text = changed
	r.generated, err = r.Generate(r.result.Files)
	return err
}

func specOf(set *tree.Node) *tree.Node { return set.Get(machineset.ProviderSpec...) }

// withImage returns a copy of a spec with the boot image of another.
func (r *refresher) withImage(spec, other *tree.Node) *tree.Node {
	spec = spec.Clone()
	for _, pointer := range r.fields {
		mergepatch.Copy(spec, other, pointer)
	}
	return spec
}

// image returns text that is equal for two specs with one boot image.
func (r *refresher) image(spec *tree.Node) string {
	var text []byte
	for _, pointer := range r.fields {
		text = cmp.Or(mergepatch.Find(spec, pointer), &tree.Node{}).AppendJSON(text)
	}
	return string(text)
}

// running returns Git's sets that the cluster has, by name.
func (r *refresher) running() (names []manifest.ID) {
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(r.generated.Objects), manifest.ID.Compare), func(name manifest.ID) bool { return r.live[name] == nil })
}

// stale returns those of them with another boot image than the cluster's.
func (r *refresher) stale() []manifest.ID {
	return slices.DeleteFunc(r.running(), func(name manifest.ID) bool {
		return r.image(specOf(r.generated.Objects[name].Tree)) == r.image(r.live[name].ProviderSpec())
	})
}

// refreshBase gives each base set the image of its own running set: the one that it was imported from, or else
// that of the pool with the base's name. A base set with no such heir follows another that had the same image.
func (r *refresher) refreshBase(file *tree.Node) {
	heirs, successors := map[[2]string]*dump.Object{}, map[string]*dump.Object{}
	for _, name := range r.running() {
		o, live := r.generated.Objects[name], r.live[name]
		key, old := [2]string{o.Base.Pool, o.Base.Suffix}, r.image(specOf(o.Base.Tree))
		isOwn := o.Base.Tree.Get("metadata", "name").Str() == live.Name || heirs[key] == nil && o.Pool == o.Base.Pool
		if isOwn && r.image(specOf(o.Tree)) == old {
			heirs[key], successors[old] = live, live
		}
	}
	for _, n := range file.Get("sets").Items() {
		spec := specOf(n.Get("machineSet"))
		key := [2]string{n.Get("pool").Str(), cmp.Or(n.Get("suffix"), &tree.Node{}).Text}
		if heir := cmp.Or(heirs[key], successors[r.image(spec)]); heir != nil && spec != nil {
			*spec = *r.withImage(spec, heir.ProviderSpec())
		}
	}
}

// refreshPools writes the images that the base does not give.
func (r *refresher) refreshPools(lift bool) error {
	stale := r.stale()
	var has, wants []*tree.Node
	for _, name := range stale {
		spec := specOf(r.generated.Objects[name].Tree)
		has, wants = append(has, spec), append(wants, r.withImage(spec, r.live[name].ProviderSpec()))
	}
	lifted := make([]*tree.Node, len(stale))
	if lift {
		var err error
		if lifted, err = r.Provider.lift(wants, has); err != nil {
			return err
		}
	}
	changes := map[manifest.ID]imageChange{}
	for i, name := range stale {
		changes[name] = imageChange{r.Dump.Platform, lifted[i], mergepatch.Create(has[i], wants[i])}
	}
	byPool := map[string][]manifest.ID{}
	for _, name := range r.running() {
		pool := r.generated.Objects[name].Pool
		byPool[pool] = append(byPool[pool], name)
	}
	return r.rewrite(&r.result.Settings, r.Platform.Edit, func(file *tree.Node) {
		for _, pool := range file.Get("pools").Items() {
			r.refreshPool(pool, byPool[pool.Get("name").Str()], changes)
		}
	})
}

// refreshPool changes an exception that has an image, and the pool for the other sets if they all agree.
func (r *refresher) refreshPool(pool *tree.Node, sets []manifest.ID, changes map[manifest.ID]imageChange) {
	var bases []*pools.BaseSet
	var keys []*tree.Node
	for _, name := range sets {
		base := r.generated.Objects[name].Base
		exceptions := []*tree.Node{pool.Get("sets", base.Suffix), pool.Get("sets", base.Zone)}
		own := changes[name].keys(append(exceptions, pool))
		if i := slices.IndexFunc(exceptions, func(exception *tree.Node) bool { return overlap(own, exception) }); i >= 0 {
			merge(exceptions[i], own)
		} else {
			bases, keys = append(bases, base), append(keys, own)
		}
	}
	if len(keys) > 0 && !slices.ContainsFunc(keys, func(own *tree.Node) bool { return !own.Equal(keys[0]) }) {
		merge(pool, keys[0])
		return
	}
	for i, own := range keys {
		if own != nil {
			merge(pool.MapAt("sets", keyOf(bases[i])), own)
		}
	}
}

// An imageChange is a new boot image as settings, which may be nil, and as a patch of the provider spec.
type imageChange struct {
	platform        string
	settings, patch *tree.Node
}

// keys returns the change as keys of a pool, in the form in which one of the sections has the old image. It is nil for no change.
func (c imageChange) keys(sections []*tree.Node) *tree.Node {
	under := func(value *tree.Node, keys ...string) *tree.Node {
		for _, key := range slices.Backward(keys) {
			value = with(nil, key, value)
		}
		return value
	}
	asSpecPatch := under(c.patch, "platform", c.platform, clusterfile.ProviderSpec)
	for _, form := range []*tree.Node{under(under(c.patch, machineset.ProviderSpec...), "patch"), asSpecPatch} {
		if slices.ContainsFunc(sections, func(section *tree.Node) bool { return overlap(form, section) }) {
			return form
		}
	}
	return cmp.Or(under(c.settings, "platform", c.platform), asSpecPatch)
}

// overlap reports whether a section has a value where the keys have one.
func overlap(keys, section *tree.Node) bool {
	if keys == nil || section == nil {
		return false
	}
	return keys.Kind != tree.Map || slices.ContainsFunc(keys.Children, func(n *tree.Node) bool { return overlap(n, section.Get(n.Key)) })
}

func merge(section, keys *tree.Node) { section.Children = clusterfile.Merge(section, keys).Children }

// compare checks that nothing but boot images has changed, and says which have.
func (r *refresher) compare(before map[manifest.ID]pools.Object) {
	var changed []string
	for _, name := range slices.SortedFunc(maps.Keys(r.generated.Objects), manifest.ID.Compare) {
		was, now := before[name].Tree, r.generated.Objects[name].Tree
		if was.Equal(now) {
			continue
		}
		if changed = append(changed, name.String()); specOf(was) != nil {
			was = was.Clone()
			*specOf(was) = *r.withImage(specOf(was), specOf(now))
		}
		if !was.Equal(now) {
			r.report(nil, CodeInexact, "change its image by hand", "%s cannot take its boot image without another change", name)
		}
	}
	for _, name := range r.stale() {
		r.result.Diagnostics = append(r.result.Diagnostics, conform.Diagnostic{
			Position: r.live[name].At, Warning: true, Code: CodeInexact, Summary: name.String() + " keeps another boot image in Git",
			Hint: "--refresh changes only capigen.yaml and the base: name the image in the file that has the pool",
		})
	}
	if changed != nil {
		r.result.Notes = []string{fmt.Sprintf("new boot images for %s: %s", count(len(changed), "MachineSet"), list(changed))}
	}
}
