package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// managementNotes names each pool that has Cluster API sets although its config does not ask for them.
func (r *request) managementNotes(objects []*manifest.Object) (notes []string) {
	for _, name := range []string{sdk.PoolWorker, sdk.PoolEdge} {
		isSet := func(o *manifest.Object) bool {
			return o.Kind == manifest.KindMachineSet && o.Group == manifest.ClusterAPIGroup && strings.HasPrefix(o.Name, r.InfraID+"-"+name+"-")
		}
		hasChosen := func(pool *tree.Node) bool { return pool.Get("name").Str() == name && pool.Get("management") != nil }
		if slices.ContainsFunc(objects, isSet) && !slices.ContainsFunc(r.docs[configDoc].tree.Get("compute").Items(), hasChosen) {
			notes = append(notes, fmt.Sprintf("the %s pool has Cluster API sets, the default of this feature set; "+
				"for the Machine API's, give it `management: %s`", name, sdk.ManagementMachineAPI))
		}
	}
	return notes
}
