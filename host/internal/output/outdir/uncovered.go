package outdir

import (
	"fmt"
	"strings"
)

// checkUncovered refuses a run whose options leave files behind, and forgets those that the user has deleted.
func (p *plan) checkUncovered(wanted map[string]bool) error {
	if p.Partial {
		return nil
	}
	var left []string
	listed := false
	for o := range p.before.manifests() {
		if wanted[o.Path] || p.Options.Covers(o) {
			continue
		}
		current, err := p.readFile(o.Path)
		if err != nil {
			return err
		}
		if !current.exists {
			delete(p.after.Files, o.Path)
			continue
		}
		left = append(left, ShellQuote(p.Path(o.Path)))
		listed = listed || p.before.Kustomization != nil && p.before.Kustomization.Has(o)
	}
	if len(left) == 0 {
		return nil
	}
	hint := "choose them again, as --only all does, or delete them:\nrm " + strings.Join(left, " ")
	if listed {
		hint = "kustomization.yaml lists some: once they leave it, a tool that prunes deletes them from the cluster\n" + hint
	}
	p.refuse("", fmt.Sprintf("has files that `only` and `kinds` no longer cover (%d), so nothing would keep them up to date", len(left)), hint)
	return nil
}
