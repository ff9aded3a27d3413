package outdir

import (
	"maps"
	"slices"
)

const kustomizationFile = "kustomization.yaml"

// planKustomization keeps kustomization.yaml true. Once asked for, it lists what
// that run chose, whatever later runs choose: a full run must not slip the control
// plane into a GitOps tool's hands. It is given up when the user deletes it.
func (f *folder) planKustomization(p *plan, before *state, req Request) error {
	if req.Kustomization {
		p.after.Kustomization = &req.Options.Selection
	} else if there, err := f.look(kustomizationFile); err != nil || !there.exists || before.Kustomization == nil {
		p.after.Kustomization = nil
		delete(p.after.Files, kustomizationFile)
		return err
	}

	resources := ""
	for _, path := range slices.Sorted(maps.Keys(p.after.Files)) {
		if path != kustomizationFile && p.after.Kustomization.has(path, p.after.Files[path]) {
			resources += "\n- " + path // a manifest's path needs no quotes
		}
	}
	if resources == "" {
		resources = " []"
	}
	text := "# Kept by capigen. For changes of your own, make an overlay on this folder.\n" +
		"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:" + resources + "\n"
	return f.planFile(p, before, req, kustomizationFile, []byte(text), entry{Kind: "Kustomization"})
}
