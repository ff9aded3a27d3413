package config

import "slices"

// Facts is the openstack section of facts.yaml.
type Facts struct {
	Subnets []SubnetFact `json:"subnets,omitempty" doc:"The subnets of controlPlanePort. Only the first is ever needed, and only for a port with two fixed IPs and no network."`
}

// A SubnetFact says which network a subnet is on.
type SubnetFact struct {
	ID        string `json:"id,omitempty" doc:"The subnet's UUID."`
	Name      string `json:"name,omitempty" doc:"The subnet's name."`
	NetworkID string `json:"networkID" required:"true" doc:"UUID of the network that the subnet is on."`
}

// NetworksOf returns the IDs of the networks that the facts put a subnet on, sorted.
func (f Facts) NetworksOf(subnet Reference) []string {
	var ids []string
	for _, fact := range f.Subnets {
		if (subnet.ID == "" || subnet.ID == fact.ID) && (subnet.Name == "" || subnet.Name == fact.Name) {
			ids = append(ids, fact.NetworkID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
