package config

// A Domain is a failure domain: one place where a pool has machines. An empty
// field leaves the choice to the cloud.
type Domain struct {
	Zone, VolumeZone, VolumeType string
}

// Domains returns the pool's failure domains, of which there is at least one.
// Control-plane machine i is in domain i % n, and MachineSet k in domain k.
func (p Pool) Domains() []Domain {
	domains := make([]Domain, max(1, len(p.Zones.Items), len(p.VolumeZones.Items), len(p.VolumeTypes.Items)))
	for k := range domains {
		domains[k] = Domain{Zone: p.Zones.forDomain(k), VolumeZone: p.VolumeZones.forDomain(k), VolumeType: p.VolumeTypes.forDomain(k)}
	}
	return domains
}

// forDomain returns item k; a list of one serves every domain.
func (l List) forDomain(k int) string {
	if len(l.Items) == 0 {
		return ""
	}
	return l.Items[k%len(l.Items)]
}
