package discover

import (
	"cmp"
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

// findSubnets returns the facts of the subnets that the config names.
func (d *discoverer) findSubnets(ctx context.Context) []config.Subnet {
	var ids []string
	for _, named := range d.Subnets {
		ids = append(ids, named.ID)
	}
	d.subnets = map[string]types.Subnet{}
	err := byID(ids, "InvalidSubnet", func(ids []string) error {
		pages := ec2.NewDescribeSubnetsPaginator(d.ec2, &ec2.DescribeSubnetsInput{SubnetIds: ids}, stopOnRepeat)
		return eachPage(ctx, pages, func(page *ec2.DescribeSubnetsOutput) {
			for _, subnet := range page.Subnets {
				d.subnets[aws.ToString(subnet.SubnetId)] = subnet
			}
		})
	})
	if err != nil {
		d.factFailed(d.SubnetsPath, "ec2:DescribeSubnets", err)
		return nil
	}

	var facts []config.Subnet
	for _, named := range d.Subnets {
		subnet, exists := d.subnets[named.ID]
		cidr, err := netip.ParsePrefix(aws.ToString(subnet.CidrBlock))
		fact := config.Subnet{ID: named.ID, VPC: aws.ToString(subnet.VpcId), Zone: aws.ToString(subnet.AvailabilityZone), CIDR: cidr}
		switch {
		case !exists:
			d.out.Error(named.Path, sdk.CodeNotFound, "the account has no subnet %s in %s", named.ID, d.Platform.Region)
		case fact.VPC == "" || fact.Zone == "":
			d.out.Error(named.Path, sdk.CodeCloudFailure, "AWS names no VPC or no zone for %s", named.ID)
		case err != nil:
			d.out.Error(named.Path, sdk.CodeDoesNotFit, "%s has no IPv4 range", named.ID)
		default:
			facts = append(facts, fact)
		}
	}
	slices.SortFunc(facts, func(a, b config.Subnet) int { return cmp.Or(cmp.Compare(a.Zone, b.Zone), cmp.Compare(a.ID, b.ID)) })
	if len(facts) > 0 {
		d.findPublic(ctx, facts)
	}
	return facts
}

// findPublic tells from their route tables which of the subnets are public.
func (d *discoverer) findPublic(ctx context.Context, subnets []config.Subnet) {
	var tables []types.RouteTable
	input := &ec2.DescribeRouteTablesInput{Filters: []types.Filter{filter("vpc-id", vpcsOf(subnets)...)}}
	pages := ec2.NewDescribeRouteTablesPaginator(d.ec2, input, stopOnRepeat)
	err := eachPage(ctx, pages, func(page *ec2.DescribeRouteTablesOutput) { tables = append(tables, page.RouteTables...) })
	if err != nil {
		d.factFailed(d.SubnetsPath, "ec2:DescribeRouteTables", err)
		return
	}

	bySubnet, byVPC := map[string]*bool{}, map[string]*bool{}
	for _, table := range tables {
		public := slices.ContainsFunc(table.Routes, leadsOutside)
		for _, association := range table.Associations {
			if aws.ToBool(association.Main) {
				byVPC[aws.ToString(table.VpcId)] = &public
			}
			bySubnet[aws.ToString(association.SubnetId)] = &public
		}
	}
	for i, subnet := range subnets {
		if subnets[i].Public = cmp.Or(bySubnet[subnet.ID], byVPC[subnet.VPC]); subnets[i].Public == nil {
			d.out.Error(d.SubnetsPath, sdk.CodeNotFound, "%s has no route table, and %s no main one", subnet.ID, subnet.VPC)
		}
	}
}

func leadsOutside(route types.Route) bool {
	return strings.HasPrefix(aws.ToString(route.GatewayId), "igw") || strings.HasPrefix(aws.ToString(route.CarrierGatewayId), "cagw")
}

func vpcsOf(subnets []config.Subnet) []string {
	var vpcs []string
	for _, subnet := range subnets {
		vpcs = append(vpcs, subnet.VPC)
	}
	return sortedSet(vpcs)
}
