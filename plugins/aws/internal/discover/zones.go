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
func (s *survey) describeZones(ctx context.Context) regionZones {
	const action = "ec2:DescribeAvailabilityZones"
	at := s.PlatformPath.Child("region")
	reply, err := s.ec2.DescribeAvailabilityZones(ctx, &ec2.DescribeAvailabilityZonesInput{
		AllAvailabilityZones: new(true), // those that the account has not opted in to as well
		Filters:              []types.Filter{filter("region-name", s.Platform.Region), filter("state", "available")},
	})
	if err != nil {
		s.factFailed(at, action, err)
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
		if s.InRegion(fact.Name) && (fact.Type == config.AvailabilityZone || fact.IsEdge()) {
			zones[fact.Name] = regionZone{fact, z.OptInStatus == types.AvailabilityZoneOptInStatusOptedIn}
		}
	}
	if len(zones.regular()) == 0 {
		s.out.Error(at, sdk.CodeNotFound, "%s lists no availability zone in %s", action, s.Platform.Region)
		return nil
	}
	return zones
}

// keepZones returns the regular zones and those that a pool or a subnet names.
func (s *survey) keepZones(zones regionZones) []config.Zone {
	keep, all := zones.regular(), slices.Sorted(maps.Keys(zones))
	use := func(name string, at sdk.Path) {
		z, found := zones[name]
		if !found {
			s.out.Error(at, sdk.CodeNotFound, "%s has no available zone %s", s.Platform.Region, name).Suggest(name, all)
			return
		}
		if z.IsEdge() && !z.optedIn {
			s.out.Error(at, sdk.CodeDoesNotFit, "the account has not opted in to %s, the zone group of %s", z.Group, name).
				Hint("run `aws ec2 modify-availability-zone-group --region %s --group-name %s --opt-in-status opted-in`", s.Platform.Region, z.Group)
		}
		keep = append(keep, name)
	}
	for _, pool := range s.Pools {
		for _, name := range pool.Platform.Zones {
			use(name, pool.Origin("zones"))
		}
	}
	for _, subnet := range s.out.Facts.Subnets {
		use(subnet.Zone, s.SubnetsPath)
	}

	var facts []config.Zone
	for _, name := range sortedSet(keep) {
		facts = append(facts, zones[name].Zone)
	}
	return facts
}

func (s *survey) hasEdgeSubnet(zones regionZones) bool {
	return slices.ContainsFunc(s.out.Facts.Subnets, func(subnet config.Subnet) bool { return zones[subnet.Zone].IsEdge() })
}

// findOfferings tells, of the types that the config names or may default to, which each zone offers.
func (s *survey) findOfferings(ctx context.Context) {
	wanted := config.AllCandidates()
	for _, section := range s.Layers() {
		if section.Value.Type != "" {
			wanted = append(wanted, section.Value.Type)
		}
	}
	wanted = sortedSet(wanted)
	zones := s.out.Facts.Zones
	var names []string
	for _, z := range zones {
		names = append(names, z.Name)
	}

	offerings, err := allPages(func(token *string) ([]types.InstanceTypeOffering, *string, error) {
		reply, err := s.ec2.DescribeInstanceTypeOfferings(ctx, &ec2.DescribeInstanceTypeOfferingsInput{
			LocationType: types.LocationTypeAvailabilityZone,
			Filters:      []types.Filter{filter("location", names...), filter("instance-type", wanted...)},
			NextToken:    token,
		})
		if err != nil {
			return nil, nil, err
		}
		// The SDK takes an empty body, or any XML, for a reply. It must not pass for "offers nothing".
		if reply.InstanceTypeOfferings == nil && reply.NextToken == nil {
			return nil, nil, errors.New("the reply has no list of offerings")
		}
		return reply.InstanceTypeOfferings, reply.NextToken, nil
	})
	if err != nil {
		s.factFailed(s.PlatformPath.Child("region"), "ec2:DescribeInstanceTypeOfferings", err)
		return
	}
	offered := map[[2]string]bool{}
	for _, offering := range offerings {
		offered[[2]string{aws.ToString(offering.Location), string(offering.InstanceType)}] = true
	}
	for i, z := range zones {
		// This is never nil, which would mean every type.
		zones[i].InstanceTypes = slices.DeleteFunc(slices.Clone(wanted), func(t string) bool { return !offered[[2]string{z.Name, t}] })
	}
}
