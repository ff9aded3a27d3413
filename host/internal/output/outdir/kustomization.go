package outdir

import (
	"cmp"
)

const kustomizationFile = "kustomization.yaml"

// kustomize keeps kustomization.yaml true. Once asked for, it keeps its choice whatever later runs
// choose: a wider one must not slip the control plane into a GitOps tool's hands, and a narrower
// one must not have that tool prune it. It is given up when the user deletes it.
func (p *plan) kustomize() error {
	selection := cmp.Or(p.Kustomization, p.before.Kustomization)
	if selection == nil {
		return nil
	}
	current, err := p.readFile(kustomizationFile)
	if err != nil {
		return err
	}
	if p.Kustomization == nil && !current.exists {
		delete(p.after.Files, kustomizationFile)
		return nil
	}
	p.during.Kustomization, p.after.Kustomization = selection, selection

	resources := ""
	for o := range p.after.manifests() {
		if selection.Has(o) {
			resources += "\n- " + o.Path // a manifest's path needs no quotes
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
