package discover

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// capaTagPrefix starts the key of the tag with which Cluster API marks a cluster's resources.
const capaTagPrefix = "sigs.k8s.io/cluster-api-provider-aws/cluster/"

// validateUntaggedSubnets looks for subnets that the router's load balancer could pick by accident.
func (d *discoverer) validateUntaggedSubnets(ctx context.Context) {
	vpcs := vpcsOf(d.out.Facts.Subnets)
	if !d.Profile.DiscoverUntaggedSubnets || d.HasRoles || len(vpcs) == 0 {
		return
	}
	isClusterTag := func(tag types.Tag) bool { return strings.HasPrefix(aws.ToString(tag.Key), config.ClusterTagPrefix) }
	var untagged []string
	input := &ec2.DescribeSubnetsInput{Filters: []types.Filter{filter("vpc-id", vpcs...)}}
	err := eachPage(ctx, ec2.NewDescribeSubnetsPaginator(d.ec2, input, stopOnRepeat), func(page *ec2.DescribeSubnetsOutput) {
		for _, subnet := range page.Subnets {
			id := aws.ToString(subnet.SubnetId)
			if _, named := d.subnets[id]; !named && !slices.ContainsFunc(subnet.Tags, isClusterTag) {
				untagged = append(untagged, id)
			}
		}
	})
	if err != nil {
		d.checkFailed(d.SubnetsPath, "ec2:DescribeSubnets", err)
	} else if len(untagged) > 0 {
		d.out.Error(d.SubnetsPath, sdk.CodeDoesNotFit, "the VPC has other subnets that the router could use: %s",
			strings.Join(sortedSet(untagged), ", ")).
			Hint("give roles to the subnets in vpc.subnets, or tag the others %sunmanaged", config.ClusterTagPrefix)
	}
}

// validateOwners checks that no other cluster would delete the subnets or their VPC.
func (d *discoverer) validateOwners(ctx context.Context) {
	if !d.Profile.DiscoverOwners {
		return
	}
	for _, named := range d.Subnets {
		d.validateOwner(d.SubnetsPath, named.ID, d.subnets[named.ID].Tags)
	}
	err := byID(vpcsOf(d.out.Facts.Subnets), "InvalidVpc", func(ids []string) error {
		pages := ec2.NewDescribeVpcsPaginator(d.ec2, &ec2.DescribeVpcsInput{VpcIds: ids}, stopOnRepeat)
		return eachPage(ctx, pages, func(page *ec2.DescribeVpcsOutput) {
			for _, vpc := range page.Vpcs {
				d.validateOwner(d.SubnetsPath, aws.ToString(vpc.VpcId), vpc.Tags)
			}
		})
	})
	if err != nil {
		d.checkFailed(d.SubnetsPath, "ec2:DescribeVpcs", err)
	}
}

func (d *discoverer) validateOwner(at sdk.Path, id string, tags []types.Tag) {
	for _, tag := range tags {
		key := aws.ToString(tag.Key)
		marksCluster := strings.HasPrefix(key, config.ClusterTagPrefix) || strings.HasPrefix(key, capaTagPrefix)
		if marksCluster && aws.ToString(tag.Value) == "owned" {
			d.out.Error(at, sdk.CodeDoesNotFit, "%s belongs to another cluster: it has the tag %s=owned", id, key)
			return
		}
	}
}

// validateIPv6Ranges checks that the subnets of a dual-stack cluster have IPv6 in a machine network.
func (d *discoverer) validateIPv6Ranges(zones regionZones) {
	if !d.DualStack() {
		return
	}
	inMachineNetwork := func(cidr netip.Prefix) bool { return d.Config.Networking.InMachineNetwork(cidr.Addr()) }
	for _, named := range d.Subnets {
		subnet, exists := d.subnets[named.ID]
		if !exists || zones[aws.ToString(subnet.AvailabilityZone)].IsEdge() {
			continue
		}
		if ranges := ipv6Ranges(subnet); len(ranges) == 0 {
			d.out.Error(named.Entry, sdk.CodeDoesNotFit, "%s has no IPv6 range, which a dual-stack cluster needs", named.ID)
		} else if !slices.ContainsFunc(ranges, inMachineNetwork) {
			d.out.Error(named.Entry, sdk.CodeDoesNotFit, "%s is %s, which is in no machine network", named.ID, ranges[0]).
				Hint("add the VPC's IPv6 range to networking.machineNetwork")
		}
	}
}

func ipv6Ranges(subnet types.Subnet) []netip.Prefix {
	var ranges []netip.Prefix
	for _, block := range subnet.Ipv6CidrBlockAssociationSet {
		cidr, err := netip.ParsePrefix(aws.ToString(block.Ipv6CidrBlock))
		if state := block.Ipv6CidrBlockState; err == nil && state != nil && state.State == types.SubnetCidrBlockStateCodeAssociated {
			ranges = append(ranges, cidr)
		}
	}
	return ranges
}
