package discover

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// regionZones is every available zone of the region, by name.
type regionZones map[string]regionZone

type regionZone struct {
	config.Zone
	optedIn bool
}

// regular returns the names of the zones that are not edge zones.
func (r regionZones) regular() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r)), func(name string) bool { return r[name].IsEdge() })
}

// describeZones returns nil after a failure.
func (d *discoverer) describeZones(ctx context.Context) regionZones {
	const action = "ec2:DescribeAvailabilityZones"
	at := d.PlatformPath.Child("region")
	reply, err := d.ec2.DescribeAvailabilityZones(ctx, &ec2.DescribeAvailabilityZonesInput{
		AllAvailabilityZones: new(true), // those that the account has not opted in to as well
		Filters:              []types.Filter{filter("region-name", d.Platform.Region), filter("state", "available")},
	})
	if err != nil {
		d.factFailed(at, action, err)
		return nil
	}
	zones := regionZones{}
	for _, z := range reply.AvailabilityZones {
		fact := config.Zone{
			Name:   aws.ToString(z.ZoneName),
			Type:   cmp.Or(aws.ToString(z.ZoneType), config.AvailabilityZone),
			Group:  aws.ToString(z.GroupName),
			Parent: aws.ToString(z.ParentZoneName),
		}
		if d.InRegion(fact.Name) && (fact.Type == config.AvailabilityZone || fact.IsEdge()) {
			zones[fact.Name] = regionZone{fact, z.OptInStatus == types.AvailabilityZoneOptInStatusOptedIn}
		}
	}
	if len(zones.regular()) == 0 {
		d.out.Error(at, sdk.CodeNotFound, "%s lists no availability zone in %s", action, d.Platform.Region)
		return nil
	}
	return zones
}

// keepZones returns the regular zones and those that a pool or a subnet names.
func (d *discoverer) keepZones(zones regionZones) []config.Zone {
	keep, all := zones.regular(), slices.Sorted(maps.Keys(zones))
	use := func(name string, at sdk.Path) {
		z, found := zones[name]
		if !found {
			d.out.Error(at, sdk.CodeNotFound, "%s has no available zone %s", d.Platform.Region, name).Suggest(name, all)
			return
		}
		if z.IsEdge() && !z.optedIn {
			d.out.Error(at, sdk.CodeDoesNotFit, "the account has not opted in to %s, the zone group of %s", z.Group, name).
				Hint("run `aws ec2 modify-availability-zone-group --region %s --group-name %s --opt-in-status opted-in`",
					d.Platform.Region, z.Group)
		}
		keep = append(keep, name)
	}
	for _, pool := range d.NamedPools() {
		for _, name := range pool.Platform.Zones {
			use(name, pool.Origin("zones"))
		}
	}
	for _, subnet := range d.out.Facts.Subnets {
		use(subnet.Zone, d.SubnetsPath)
	}

	var facts []config.Zone
	for _, name := range sortedSet(keep) {
		facts = append(facts, zones[name].Zone)
	}
	return facts
}

func (d *discoverer) hasEdgeSubnet(zones regionZones) bool {
	return slices.ContainsFunc(d.out.Facts.Subnets, func(subnet config.Subnet) bool { return zones[subnet.Zone].IsEdge() })
}

// findOfferings tells, of the types that the config names or may default to, which each zone offers.
func (d *discoverer) findOfferings(ctx context.Context) {
	wanted := slices.Concat(config.AllCandidates(), d.poolTypes())
	for _, section := range d.Layers() {
		if section.Value.Type != "" {
			wanted = append(wanted, section.Value.Type)
		}
	}
	wanted = sortedSet(wanted)
	zones := d.out.Facts.Zones
	var names []string
	for _, z := range zones {
		names = append(names, z.Name)
	}

	offered, listed := map[[2]string]bool{}, false
	pages := ec2.NewDescribeInstanceTypeOfferingsPaginator(d.ec2, &ec2.DescribeInstanceTypeOfferingsInput{
		LocationType: types.LocationTypeAvailabilityZone,
		Filters:      []types.Filter{filter("location", names...), filter("instance-type", wanted...)},
	}, stopOnRepeat)
	err := eachPage(ctx, pages, func(page *ec2.DescribeInstanceTypeOfferingsOutput) {
		listed = page.InstanceTypeOfferings != nil
		for _, offering := range page.InstanceTypeOfferings {
			offered[[2]string{aws.ToString(offering.Location), string(offering.InstanceType)}] = true
		}
	})
	if err == nil && !listed { // the SDK accepts any XML or none, which must not mean "offers nothing"
		err = errors.New("the response has no list of offerings")
	}
	if err != nil {
		d.factFailed(d.PlatformPath.Child("region"), "ec2:DescribeInstanceTypeOfferings", err)
		return
	}
	for i, z := range zones {
		// This is never nil, which would mean every type.
		zones[i].InstanceTypes = slices.DeleteFunc(slices.Clone(wanted), func(t string) bool { return !offered[[2]string{z.Name, t}] })
	}
}
