package workdir

import (
	"bytes"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// This file has what the installer leaves to chance, so that it differs from one of its runs to the next.

// randomOrder has the lists whose order is random, by the kind of object.
var randomOrder = map[string][]string{
	"AWSCluster":             {"spec.network.subnets", "spec.controlPlaneLoadBalancer.subnets"},
	"GCPCluster":             {"spec.failureDomains"},
	"ControlPlaneMachineSet": {"spec.template.machines_v1beta1_machine_openshift_io.failureDomains.aws"},
}

// dropRandom takes out of an object's content what the installer may have chosen at random.
func dropRandom(root *tree.Node, at release.Version) {
	id := manifest.IDOf(root)
	for _, path := range randomOrder[id.Kind] {
		slices.SortFunc(root.At(path).Items(), func(a, b *tree.Node) int { return bytes.Compare(a.AppendJSON(nil), b.AppendJSON(nil)) })
	}

	// In an existing VPC, whose subnets have IDs, AWS machines are placed at random: the masters at the first
	// release, and the bootstrap machine later too. The AWSCluster and the ControlPlaneMachineSet still tell where they can be.
	spec := root.Get("spec")
	if id.Kind == "Machine" {
		spec = spec.Get("providerSpec", "value")
	}
	onAWS := id.Kind == "AWSMachine" || spec.Get("kind").Str() == "AWSMachineProviderConfig"
	if onAWS && spec.Get("subnet", "id") != nil && (at == release.First || strings.HasSuffix(id.Name, "-bootstrap")) {
		spec.Take("subnet")
		spec.Get("placement").Take("availabilityZone")
	}
}

// randomlyNumbered returns what stands for the name of a set whose number is random, and "" for any other
// object. Nutanix has a set for each failure domain, numbered in any order.
func randomlyNumbered(o *manifest.Object) string {
	spec := machineset.Of(o.Root).ProviderSpec()
	domain := spec.Get("failureDomain", "name").Str()
	if spec.Get("kind").Str() != "NutanixMachineProviderConfig" || domain == "" || o.Pool != "" && o.Pool != "worker" {
		return ""
	}
	return "the workers in " + domain
}

// renumber gives an object the name of its twin, wherever its content has its own.
func renumber(n *tree.Node, from, to string) {
	if n.Str() == from {
		n.Text = to
	}
	for _, child := range n.Children {
		renumber(child, from, to)
	}
}
