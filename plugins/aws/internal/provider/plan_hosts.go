package provider

import (
	"fmt"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// assignHosts gives each of a pool's sites the Dedicated Host in its zone.
func (p *planner) assignHosts(pool placedPool) {
	hosts := config.NamedHosts(pool.Pool)
	if len(hosts) == 0 || p.hostFacts == nil {
		return
	}
	sites := map[string]*site{}
	for i, s := range pool.sites {
		sites[s.zone.Name] = &pool.sites[i]
	}
	byZone, assigned := map[string]string{}, 0
	for _, host := range hosts {
		fact, found := p.hostFacts[host.ID]
		switch other, s := byZone[fact.Zone], sites[fact.Zone]; {
		case !found:
			p.out.MissingFact(host.Path, p.FactsPath.Child("dedicatedHosts"),
				fmt.Sprintf("aws:\n  dedicatedHosts:\n  - {id: %s, zone: ...}", host.ID))
			continue
		case other != "":
			p.out.Error(host.Path, sdk.CodeDuplicate, "%s already has the host %.64s", fact.Zone, other).
				Hint("name one host for each zone")
			continue
		case s != nil:
			s.host = host.ID
			assigned++
		case len(sites) > 0: // else the pool has an error
			p.out.Error(host.Path, sdk.CodeConflict, "%s is in %s, where the pool has no MachineSet", host.ID, fact.Zone)
		}
		byZone[fact.Zone] = host.ID
	}
	if assigned == len(hosts) && !p.InvalidSetting(pool.PoolSpec, "hostPlacement") {
		p.validateHostCoverage(pool)
	}
}

func (p *planner) validateHostCoverage(pool placedPool) {
	var without []*zone
	for _, s := range pool.sites {
		if s.host == "" {
			without = append(without, s.zone)
		}
	}
	if len(without) > 0 {
		p.out.Warning(pool.Origin("hostPlacement", "dedicatedHost"), sdk.CodeNotAsWritten,
			"has no host in %s, where the workers run on shared hardware", zoneNames(without))
	}
}
