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
func (s *survey) findSubnets(ctx context.Context) []config.Subnet {
	var ids []string
	for _, named := range s.Subnets {
		ids = append(ids, named.ID)
	}
	found, err := byID(ids, "InvalidSubnet", func(subnet types.Subnet) string { return aws.ToString(subnet.SubnetId) },
		func(ids []string, token *string) ([]types.Subnet, *string, error) {
			reply, err := s.ec2.DescribeSubnets(ctx, &ec2.DescribeSubnetsInput{SubnetIds: ids, NextToken: token})
			if err != nil {
				return nil, nil, err
			}
			return reply.Subnets, reply.NextToken, nil
		})
	if err != nil {
		s.factFailed(s.SubnetsPath, "ec2:DescribeSubnets", err)
		return nil
	}

	var facts []config.Subnet
	for _, named := range s.Subnets {
		subnet, exists := found[named.ID]
		cidr, err := netip.ParsePrefix(aws.ToString(subnet.CidrBlock))
		fact := config.Subnet{ID: named.ID, VPC: aws.ToString(subnet.VpcId), Zone: aws.ToString(subnet.AvailabilityZone), CIDR: cidr}
		switch {
		case !exists:
			s.out.Error(named.Path, sdk.CodeNotFound, "the account has no subnet %s in %s", named.ID, s.Platform.Region)
		case fact.VPC == "" || fact.Zone == "":
			s.out.Error(named.Path, sdk.CodeCloudFailure, "AWS names no VPC or no zone for %s", named.ID)
		case err != nil:
			s.out.Error(named.Path, sdk.CodeDoesNotFit, "%s has no IPv4 range", named.ID)
		default:
			facts = append(facts, fact)
		}
	}
	slices.SortFunc(facts, func(a, b config.Subnet) int { return cmp.Or(cmp.Compare(a.Zone, b.Zone), cmp.Compare(a.ID, b.ID)) })
	if len(facts) > 0 {
		s.findPublic(ctx, facts)
	}
	return facts
}

// findPublic tells from their route tables which of the subnets are public.
func (s *survey) findPublic(ctx context.Context, subnets []config.Subnet) {
	tables, err := allPages(func(token *string) ([]types.RouteTable, *string, error) {
		reply, err := s.ec2.DescribeRouteTables(ctx, &ec2.DescribeRouteTablesInput{
			Filters:   []types.Filter{filter("vpc-id", vpcsOf(subnets)...)},
			NextToken: token,
		})
		if err != nil {
			return nil, nil, err
		}
		return reply.RouteTables, reply.NextToken, nil
	})
	if err != nil {
		s.factFailed(s.SubnetsPath, "ec2:DescribeRouteTables", err)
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
			s.out.Error(s.SubnetsPath, sdk.CodeNotFound, "%s has no route table, and %s no main one", subnet.ID, subnet.VPC)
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
