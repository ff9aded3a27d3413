package importer

import (
	"bytes"
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// fit finds each set's differences from its base: settings first, and patches for the rest.
func (im *importer) fit() error {
	if err := im.liftZones(); err != nil {
		return err
	}
	if err := im.fitSettings(); err != nil || im.generated.Objects == nil {
		return err
	}
	for _, s := range im.sets {
		s.specPatch, s.patch = im.difference(s)
	}
	// A health check selects by labels that those patches may change.
	im.placeHealthChecks(im.Dump)
	if err := im.generate(false); err != nil || im.generated.Objects == nil {
		return err
	}
	for _, p := range im.pools {
		im.decideImageOwner(p)
		for _, s := range p.sets {
			if a := s.Autoscaler; a != nil {
				s.autoscalerPatch = manifest.Patch(im.generated.Objects[a.ID].Tree, a.Tree)
			}
		}
	}
	im.fitHealthChecks()
	return im.generate(false)
}

// decideImageOwner leaves an image that the pool names to the cluster, as that of the base is.
func (im *importer) decideImageOwner(p *pool) {
	owners := map[machineset.ImageOwner]bool{}
	for _, s := range p.sets {
		owners[im.generated.Objects[s.ID].Image.Owner(im.Provider.UpdatesImages)] = true
	}
	if owners[machineset.Undecided] && !owners[machineset.Git] {
		p.bootImages = machineset.Cluster
	}
}

// generate writes capigen.yaml as it stands, and finds what it gives.
func (im *importer) generate(draft bool) (err error) {
	text := im.settingsFile(draft)
	if !bytes.Equal(text, im.result.Settings) {
		im.result.Settings = text
		im.generated, err = im.Generate(im.result.Files)
	}
	return err
}

// difference returns the patches of the provider spec and of the rest that make a set of its draft.
func (im *importer) difference(s *set) (specPatch, patch *tree.Node) {
	draft := im.draftOf(s).Clone()
	specPatch = manifest.Patch(draft.ProviderSpec(), s.ProviderSpec())
	draft.Tree.MapAt("metadata").Set("name", tree.NewString(s.Name))
	draft.Put(machineset.ProviderSpec, s.ProviderSpec().Clone())
	if s.scaledByAnnotation() {
		draft.Put(machineset.Replicas, nil) // as the pool does, once it has the annotation
	}
	isAnnotated := s.want.Get(machineset.Annotations).Get(machineset.NodeLabelsAnnotation) != nil
	if architecture := draft.Architecture(); architecture != "" && !isAnnotated {
		s.want.PutArchitecture(architecture) // its pool's key architecture says so
	}
	return specPatch, manifest.Patch(draft.Tree, s.want.Tree)
}

func (im *importer) draftOf(s *set) machineset.Set {
	id := s.ID
	id.Name = s.nameIn(true)
	return machineset.Of(im.generated.Objects[id].Tree)
}

// fitSettings leaves a draft with the settings that are valid and have an effect.
func (im *importer) fitSettings() error {
	var specs, bases []*tree.Node
	for _, s := range im.sets {
		specs = append(specs, s.ProviderSpec())
		bases = append(bases, s.base.ProviderSpec())
	}
	if err := im.trySettings(specs, bases); err != nil || im.generated.Objects == nil {
		return err
	}
	// A patch replaces a list whole, and would hide any setting that goes into it.
	hidden := false
	for i, s := range im.sets {
		if s.settings == nil {
			continue
		}
		specs[i] = specs[i].Clone()
		for _, n := range manifest.Patch(im.draftOf(s).ProviderSpec(), specs[i]).Items() {
			if n.Kind == tree.List || n.Kind == tree.Null {
				manifest.CopyPath(specs[i], bases[i], fieldpath.Key("", n.Key))
				hidden = true
			}
		}
	}
	if !hidden {
		return nil
	}
	return im.trySettings(specs, bases)
}

// trySettings lifts settings, and withdraws those that are refused: a cluster may run with a value that a new pool could not have.
func (im *importer) trySettings(specs, bases []*tree.Node) error {
	lifted, err := im.Provider.lift(specs, bases)
	if err != nil {
		return err
	}
	for i, settings := range lifted {
		im.sets[i].settings = settings
	}
	for {
		if err := im.generate(true); err != nil || !im.withdrawRefused() {
			return err
		}
	}
}

// withdrawRefused takes back what the last draft's errors are about, or all if they do not tell. It reports whether there was anything.
func (im *importer) withdrawRefused() (withdrawn bool) {
	for _, path := range im.generated.Errors {
		withdrawn = im.withdraw(path) || withdrawn
	}
	if withdrawn || im.generated.Objects != nil {
		return withdrawn
	}
	for _, p := range im.pools {
		withdrawn = p.withdraw(func(string) bool { return true }) || withdrawn
	}
	return withdrawn
}

// withdraw takes back what an error is about, and reports whether there was anything.
func (im *importer) withdraw(path string) bool {
	steps, _ := fieldpath.Parse(path)
	if len(steps) < 2 || steps[0].Key != "pools" || steps[1].Index >= len(im.pools) {
		return false
	}
	return im.pools[steps[1].Index].withdraw(func(key string) bool {
		return slices.ContainsFunc(steps[2:], func(step fieldpath.Step) bool { return step.Key == key })
	})
}

func (p *pool) withdraw(refused func(key string) bool) (withdrawn bool) {
	if p.architecture != "" && refused("architecture") {
		p.architecture = ""
		withdrawn = true
	}
	for _, s := range p.sets {
		if before := len(s.settings.Items()); before > 0 {
			s.settings.Children = slices.DeleteFunc(s.settings.Children, func(n *tree.Node) bool { return refused(n.Key) })
			withdrawn = withdrawn || len(s.settings.Children) < before
		}
	}
	return withdrawn
}
