package provider

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/capigen/capigen/sdk"
)

func (p *planner) validate() {
	p.validateRegion()
	p.validateInfraID()
	for _, pool := range p.pools() {
		p.validateMachine(pool)
		if p.WantsClusterAPISpec(pool.PoolSpec) {
			p.validateClusterAPISpec(pool)
		}
		if p.Wanted.MachineAPI && !p.HasClusterAPISets(pool.PoolSpec) {
			p.validateMachineAPI(pool)
		}
	}
	for _, pool := range p.compute {
		p.validateLabels(pool)
		if len(pool.sites) > sdk.MaxObjects {
			p.out.Error(pool.Origin("zones"), sdk.CodeLimitExceeded, "gives more than %d MachineSets", sdk.MaxObjects)
		}
	}
	p.validateSubnetRoom()
	if p.Wanted.ClusterAPI {
		p.validateClusterAPI()
		p.validateMachineConfigAccess()
	}
}

var regionName = regexp.MustCompile(`^[a-z]+(-[a-z]+)+-\d+$`)

func isRegion(name string) bool { return regionName.MatchString(name) }

// validateRegion goes by the form of the name, since a list of regions would go out of date.
func (p *planner) validateRegion() {
	region := p.Platform.Region
	if region == "" || isRegion(region) || p.Facts.ForeignZone(region) != "" { // which is an error
		return
	}
	code := sdk.CodeCannotWork
	if len(p.Platform.ServiceEndpoints) > 0 { // which may serve a region of any name
		code = sdk.CodeRisky
	}
	d := p.out.Warning(p.PlatformPath.Child("region"), code, "%.64q is not the name of a region, such as us-east-1", region)
	if name := strings.TrimRight(strings.ToLower(region), "abcdefghijklmnopqrstuvwxyz"); isRegion(name) {
		d.Hint("did you mean %q?", name)
	}
}

// validateInfraID warns of prefixes that AWS reserves in the names of the cluster's resources.
func (p *planner) validateInfraID() {
	const hint = "the infra ID starts with the cluster's name: choose another"
	switch at := sdk.Field("metadata", "name"); {
	case strings.HasPrefix(p.InfraID, "internal-"):
		p.out.Warning(at, sdk.CodeCannotWork, `AWS takes no load balancer whose name starts with "internal-", as the infra ID does`).Hint(hint)
	case strings.HasPrefix(p.InfraID, "sg-"):
		p.out.Warning(at, sdk.CodeCannotWork, `AWS takes no security group whose name starts with "sg-", as the infra ID does, `+
			"so Cluster API renames the groups, and the Machine API does not find them").Hint(hint)
	}
}

// validateLabels reports text that cannot go into a MachineSet's name and labels.
func (p *planner) validateLabels(pool placedPool) {
	listed := pool.Origin("zones")
	for i, s := range pool.sites {
		at := s.zone.path
		if len(pool.Platform.Zones) > 0 {
			at = listed.Index(i)
		}
		if name := p.machineSetName(pool.Name, s.zone); !sdk.IsDNSName(name) || len(name) > validation.LabelValueMaxLength {
			p.out.Error(at, sdk.CodeInvalid, "gives a MachineSet the name %q, which is not a DNS name of at most %d characters",
				name, validation.LabelValueMaxLength)
			continue
		}
		if !s.zone.IsEdge() {
			continue
		}
		for _, value := range []string{s.zone.Group, s.zone.Parent} {
			if len(validation.IsValidLabelValue(value)) > 0 {
				p.out.Error(s.zone.path, sdk.CodeInvalid,
					"the zone's group and parent become labels, and %q is not a valid label value", value)
			}
		}
	}
}
