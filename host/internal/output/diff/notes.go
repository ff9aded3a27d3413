package diff

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// notes say which parts of a change an apply will not bring about.
func notes(p *pair) (found []string) {
	o := p.object()
	if p.after == nil && (o.Kind == manifest.KindAutoscaler || o.Kind == manifest.KindClusterAutoscaler) {
		return []string{"where nothing prunes, it stays and goes on scaling: " + deleteCommand(o.ID)}
	}
	isTemplate := manifest.IsMachineTemplate(o.Kind)
	if o.Kind != manifest.KindMachineSet && !isTemplate || !p.differs("spec", "template") {
		return nil
	}
	found = append(found, "a changed template reaches only new Machines: delete the old ones, one at a time, to replace them")
	if isTemplate {
		found = append(found, "a cluster refuses a change to a machine template: delete it just before you apply, with "+deleteCommand(o.ID))
	}
	if dropsTaint(p) {
		found = append(found, "taints are never taken off nodes: remove them from the old Machines, and then with `oc adm taint`")
	}
	return found
}

func deleteCommand(id manifest.ID) string {
	command := "oc delete "
	if id.Namespace != "" {
		command += "-n " + outdir.ShellQuote(id.Namespace) + " "
	}
	return command + outdir.ShellQuote(strings.ToLower(id.Kind)+"/"+id.Name)
}

func dropsTaint(p *pair) bool {
	kept := p.after.Root.Get(machineset.Taints...).Items()
	return slices.ContainsFunc(p.before.Root.Get(machineset.Taints...).Items(), func(old *tree.Node) bool {
		return !slices.ContainsFunc(kept, func(n *tree.Node) bool {
			return n.Get("key").Equal(old.Get("key")) && n.Get("effect").Equal(old.Get("effect"))
		})
	})
}
