package discover

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// checkInstanceTypes checks the types that the user chose. The defaults are known to fit.
func (s *survey) checkInstanceTypes(ctx context.Context) {
	pools := slices.DeleteFunc(slices.Clone(s.Pools), func(pool config.Pool) bool { return pool.Platform.Type == "" })
	var names []string
	for _, pool := range pools {
		names = append(names, pool.Platform.Type)
	}
	found, err := byID(names, "InvalidInstanceType", func(info types.InstanceTypeInfo) string { return string(info.InstanceType) },
		func(names []string, token *string) ([]types.InstanceTypeInfo, *string, error) {
			input := &ec2.DescribeInstanceTypesInput{NextToken: token}
			for _, name := range names {
				input.InstanceTypes = append(input.InstanceTypes, types.InstanceType(name))
			}
			reply, err := s.ec2.DescribeInstanceTypes(ctx, input)
			if err != nil {
				return nil, nil, err
			}
			return reply.InstanceTypes, reply.NextToken, nil
		})
	for _, pool := range pools {
		switch info, exists := found[pool.Platform.Type]; {
		case err != nil:
			s.checkFailed(pool.Origin("type"), "ec2:DescribeInstanceTypes", err)
		case !exists:
			s.out.Error(pool.Origin("type"), sdk.CodeNotFound, "%s has no instance type %s", s.Platform.Region, pool.Platform.Type)
		default:
			s.checkFit(pool, info)
		}
	}
}

func (s *survey) checkFit(pool config.Pool, info types.InstanceTypeInfo) {
	at, name := pool.Origin("type"), pool.Platform.Type
	if info.ProcessorInfo == nil || info.VCpuInfo == nil || info.MemoryInfo == nil {
		s.out.Error(at, sdk.CodeCloudFailure, "AWS does not tell the processor and memory of %s", name)
		return
	}
	if !slices.Contains(info.ProcessorInfo.SupportedArchitectures, ec2Architecture(pool.Architecture)) {
		s.out.Error(at, sdk.CodeDoesNotFit, "%s is not %s, as the %s pool is", name, pool.Architecture, pool.Name)
	}
	vCPUs, memory := aws.ToInt32(info.VCpuInfo.DefaultVCpus), aws.ToInt64(info.MemoryInfo.SizeInMiB)
	if minCPUs, minMemory := pool.MinimumSize(); int(vCPUs) < minCPUs || memory < int64(minMemory) {
		s.out.Error(at, sdk.CodeDoesNotFit, "%s has %d vCPUs and %d MiB, but the %s pool needs %d and %d MiB", name, vCPUs, memory, pool.Name, minCPUs, minMemory)
	}
}

func (s *survey) checkSecurityGroups(ctx context.Context) {
	sections := slices.DeleteFunc(s.Layers(), func(section sdk.Layer[config.Machine]) bool { return len(section.Value.SecurityGroups) == 0 })
	var ids []string
	for _, section := range sections {
		ids = append(ids, section.Value.SecurityGroups...)
	}
	found, err := byID(ids, "InvalidGroup", func(group types.SecurityGroup) string { return aws.ToString(group.GroupId) },
		func(ids []string, token *string) ([]types.SecurityGroup, *string, error) {
			reply, err := s.ec2.DescribeSecurityGroups(ctx, &ec2.DescribeSecurityGroupsInput{GroupIds: ids, NextToken: token})
			if err != nil {
				return nil, nil, err
			}
			return reply.SecurityGroups, reply.NextToken, nil
		})
	vpcs := vpcsOf(s.out.Facts.Subnets)
	for _, section := range sections {
		at := section.Path.Child("additionalSecurityGroupIDs")
		if err != nil {
			s.checkFailed(at, "ec2:DescribeSecurityGroups", err)
			continue
		}
		for i, id := range section.Value.SecurityGroups {
			if group, exists := found[id]; !exists {
				s.out.Error(at.Index(i), sdk.CodeNotFound, "the account has no security group %s in %s", id, s.Platform.Region)
			} else if vpc := aws.ToString(group.VpcId); len(vpcs) > 0 && !slices.Contains(vpcs, vpc) {
				s.out.Error(at.Index(i), sdk.CodeDoesNotFit, "%s is in %s, but the subnets are in %s", id, vpc, vpcs[0])
			}
		}
	}
}

func (s *survey) checkAddressPool(ctx context.Context, zones regionZones) {
	at, id := s.PlatformPath.Child("publicIpv4Pool"), s.Platform.PublicIPv4Pool
	if id == "" {
		return
	}
	found, err := byID([]string{id}, "InvalidPublicIpv4Pool", func(pool types.PublicIpv4Pool) string { return aws.ToString(pool.PoolId) },
		func(ids []string, token *string) ([]types.PublicIpv4Pool, *string, error) {
			reply, err := s.ec2.DescribePublicIpv4Pools(ctx, &ec2.DescribePublicIpv4PoolsInput{PoolIds: ids, NextToken: token})
			if err != nil {
				return nil, nil, err
			}
			return reply.PublicIpv4Pools, reply.NextToken, nil
		})
	pool, exists := found[id]
	// One for the bootstrap machine, and in each zone the NAT gateway's, the API's and the router's.
	free, needed := int(aws.ToInt32(pool.TotalAvailableAddressCount)), 1+3*len(zones.regular())
	switch {
	case err != nil:
		s.checkFailed(at, "ec2:DescribePublicIpv4Pools", err)
	case !exists:
		s.out.Error(at, sdk.CodeNotFound, "the account has no address pool %s in %s", id, s.Platform.Region)
	case free < needed:
		s.out.Error(at, sdk.CodeDoesNotFit, "%s has %d free addresses, but the cluster may need %d", id, free, needed)
	}
}

func (s *survey) checkProfiles(ctx context.Context) {
	checked := map[sdk.Path]bool{}
	for _, pool := range s.Pools {
		at, name := pool.Origin("iamProfile"), pool.Platform.IAMProfile
		if name == "" || checked[at] {
			continue
		}
		checked[at] = true
		switch reply, err := s.iam.GetInstanceProfile(ctx, &iam.GetInstanceProfileInput{InstanceProfileName: &name}); {
		case errorCode(err) == "NoSuchEntity":
			s.out.Error(at, sdk.CodeNotFound, "the account has no instance profile %s", name)
		case err != nil:
			s.checkFailed(at, "iam:GetInstanceProfile", err)
		case reply.InstanceProfile == nil || len(reply.InstanceProfile.Roles) == 0:
			s.out.Error(at, sdk.CodeDoesNotFit, "the instance profile %s holds no role", name)
		}
	}
}
