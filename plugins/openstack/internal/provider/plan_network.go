package provider

import (
	"fmt"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// networkID returns the ID of the existing network for Machine API, or "".
func networkID(c *config.Cluster, out *sdk.Diagnostics) string {
	if c.Network == nil {
		return ""
	}
	fact := c.FactsPath.Child("subnets")
	if !c.Network.NeedsFact() || !c.Wanted.MachineAPI || c.Invalid(fact) {
		return c.Network.ID
	}

	const alternative = "or name the network in controlPlanePort.network"
	at, first := c.Network.Path, c.Network.Subnets[0].Reference
	switch ids := c.Facts.NetworksOf(first); {
	case len(ids) > 1:
		out.Error(at, sdk.CodeConflict, "%s puts the first subnet on several networks, such as %q and %q", fact, ids[0], ids[1]).
			Hint("give the subnet's id, %s", alternative)
	case len(ids) == 1:
		if !sdk.IsUUID(ids[0]) {
			out.Warning(at, sdk.CodeCannotWork, "%s puts the first subnet on the network %q, which is not a UUID", fact, ids[0])
		}
		return ids[0]
	case c.Assume:
		out.Warning(at, sdk.CodeAssumed, "the subnets' network is unknown, so Machine API will create one port for each subnet").
			Hint("run `capigen discover`, %s", alternative)
	default:
		out.MissingFact(at, fact, exampleFact(first)).Hint("%s", alternative)
	}
	return ""
}

func exampleFact(subnet config.Reference) string {
	example := "openstack:\n  subnets:\n  - networkID: <UUID of the subnet's network>\n"
	if subnet.ID != "" {
		example += fmt.Sprintf("    id: %s\n", subnet.ID)
	}
	if subnet.Name != "" {
		example += fmt.Sprintf("    name: %q\n", subnet.Name)
	}
	return example
}
