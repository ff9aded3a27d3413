package outdir

import (
	"maps"
	"slices"
)

const kustomizationFile = "kustomization.yaml"

// kustomize keeps kustomization.yaml true. Once asked for, it lists what
// that run chose, whatever later runs choose: a full run must not slip the control
// plane into a GitOps tool's hands. It is given up when the user deletes it.
func (p *plan) kustomize() error {
	selection := p.before.Kustomization
	if p.Kustomization {
		selection = &p.Options.Selection
	} else if current, err := p.readFile(kustomizationFile); err != nil || !current.exists || selection == nil {
		delete(p.after.Files, kustomizationFile)
		return err
	}
	p.during.Kustomization, p.after.Kustomization = selection, selection

	resources := ""
	for _, path := range slices.Sorted(maps.Keys(p.after.Files)) {
		if path != kustomizationFile && selection.has(path, p.after.Files[path]) {
			resources += "\n- " + path // a manifest's path needs no quotes
		}
	}
	if resources == "" {
		resources = " []"
	}
	// Users have committed these bytes, so not even the comment may change.
	text := "# Kept by capigen. For changes of your own, make an overlay on this folder.\n" +
		"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:" + resources + "\n"
	return p.write(kustomizationFile, []byte(text), entry{Kind: "Kustomization"})
}
