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

// validateInstanceTypes checks the types that the user chose. The defaults are known to fit.
func (d *discoverer) validateInstanceTypes(ctx context.Context) {
	pools := slices.DeleteFunc(d.NamedPools(), func(pool config.Pool) bool { return pool.Platform.Type == "" })
	var names []types.InstanceType
	for _, pool := range pools {
		names = append(names, types.InstanceType(pool.Platform.Type))
	}
	found := map[string]types.InstanceTypeInfo{}
	err := byID(names, "InvalidInstanceType", func(names []types.InstanceType) error {
		pages := ec2.NewDescribeInstanceTypesPaginator(d.ec2, &ec2.DescribeInstanceTypesInput{InstanceTypes: names}, stopOnRepeat)
		return eachPage(ctx, pages, func(page *ec2.DescribeInstanceTypesOutput) {
			for _, info := range page.InstanceTypes {
				found[string(info.InstanceType)] = info
			}
		})
	})
	for _, pool := range pools {
		switch info, exists := found[pool.Platform.Type]; {
		case err != nil:
			d.checkFailed(pool.Origin("type"), "ec2:DescribeInstanceTypes", err)
		case !exists:
			d.out.Error(pool.Origin("type"), sdk.CodeNotFound, "%s has no instance type %s", d.Platform.Region, pool.Platform.Type)
		default:
			d.validateFit(pool, info)
		}
	}
}

func (d *discoverer) validateFit(pool config.Pool, info types.InstanceTypeInfo) {
	at, name := pool.Origin("type"), pool.Platform.Type
	if info.ProcessorInfo == nil || info.VCpuInfo == nil || info.MemoryInfo == nil {
		d.out.Error(at, sdk.CodeCloudFailure, "AWS does not report the processor and memory of %s", name)
		return
	}
	if !slices.Contains(info.ProcessorInfo.SupportedArchitectures, ec2Architecture(pool.Architecture)) {
		d.out.Error(at, sdk.CodeDoesNotFit, "%s is not %s, as the %s pool is", name, pool.Architecture, pool.Name)
	}
	vCPUs, memory := aws.ToInt32(info.VCpuInfo.DefaultVCpus), aws.ToInt64(info.MemoryInfo.SizeInMiB)
	if minCPUs, minMemory := pool.MinimumSize(); int(vCPUs) < minCPUs || memory < int64(minMemory) {
		d.out.Error(at, sdk.CodeDoesNotFit, "%s has %d vCPUs and %d MiB, but the %s pool needs %d and %d MiB",
			name, vCPUs, memory, pool.Name, minCPUs, minMemory)
	}
	ipv6 := info.NetworkInfo != nil && aws.ToBool(info.NetworkInfo.Ipv6Supported)
	if d.DualStack() && (!ipv6 || info.Hypervisor != types.InstanceTypeHypervisorNitro) {
		d.out.Error(at, sdk.CodeDoesNotFit, "%s is not a Nitro type with IPv6, which a dual-stack cluster needs", name)
	}
	sevSNP := slices.Contains(info.ProcessorInfo.SupportedFeatures, types.SupportedAdditionalProcessorFeatureAmdSevSnp)
	if d.Profile.DiscoverSEVSNP && pool.Platform.SEVSNP() && !sevSNP {
		d.out.Error(at, sdk.CodeDoesNotFit, "%s does not support AMD SEV-SNP, which cpuOptions asks for", name)
	}
}

// validateBootModes checks that the images which the user chose for AMD SEV-SNP boot with UEFI.
func (d *discoverer) validateBootModes(ctx context.Context) {
	if !d.Profile.DiscoverSEVSNP {
		return
	}
	pools := slices.DeleteFunc(d.NamedPools(), func(p config.Pool) bool { return !p.Platform.SEVSNP() || p.Platform.AMIID == "" })
	var ids []string
	for _, pool := range pools {
		ids = append(ids, pool.Platform.AMIID)
	}
	modes := map[string]types.BootModeValues{}
	err := byID(ids, "InvalidAMIID", func(ids []string) error {
		pages := ec2.NewDescribeImagesPaginator(d.ec2, &ec2.DescribeImagesInput{ImageIds: ids}, stopOnRepeat)
		return eachPage(ctx, pages, func(page *ec2.DescribeImagesOutput) {
			for _, image := range page.Images {
				modes[aws.ToString(image.ImageId)] = image.BootMode
			}
		})
	})
	for _, pool := range pools {
		at, id := pool.Origin("amiID"), pool.Platform.AMIID
		switch mode, exists := modes[id]; {
		case err != nil:
			d.checkFailed(at, "ec2:DescribeImages", err)
		case !exists:
			d.out.Error(at, sdk.CodeNotFound, "the account sees no image %s in %s", id, d.Platform.Region)
		case mode != types.BootModeValuesUefi && mode != types.BootModeValuesUefiPreferred:
			d.out.Error(at, sdk.CodeDoesNotFit, "%s does not boot with UEFI, which AMD SEV-SNP needs", id)
		}
	}
}

func (d *discoverer) validateSecurityGroups(ctx context.Context) {
	sections := d.Layers()
	for _, pool := range d.pools {
		groups := &config.Machine{SecurityGroups: pool.Settings.SecurityGroups}
		sections = append(sections, sdk.Layer[config.Machine]{Path: pool.Path, Value: groups})
	}
	sections = slices.DeleteFunc(sections, func(l sdk.Layer[config.Machine]) bool { return len(l.Value.SecurityGroups) == 0 })
	var ids []string
	for _, section := range sections {
		ids = append(ids, section.Value.SecurityGroups...)
	}
	vpcOf := map[string]string{}
	err := byID(ids, "InvalidGroup", func(ids []string) error {
		pages := ec2.NewDescribeSecurityGroupsPaginator(d.ec2, &ec2.DescribeSecurityGroupsInput{GroupIds: ids}, stopOnRepeat)
		return eachPage(ctx, pages, func(page *ec2.DescribeSecurityGroupsOutput) {
			for _, group := range page.SecurityGroups {
				vpcOf[aws.ToString(group.GroupId)] = aws.ToString(group.VpcId)
			}
		})
	})
	vpcs := vpcsOf(d.out.Facts.Subnets)
	for _, section := range sections {
		at := section.Path.Child("additionalSecurityGroupIDs")
		if err != nil {
			d.checkFailed(at, "ec2:DescribeSecurityGroups", err)
			continue
		}
		for i, id := range section.Value.SecurityGroups {
			if vpc, exists := vpcOf[id]; !exists {
				d.out.Error(at.Index(i), sdk.CodeNotFound, "the account has no security group %s in %s", id, d.Platform.Region)
			} else if len(vpcs) > 0 && !slices.Contains(vpcs, vpc) {
				d.out.Error(at.Index(i), sdk.CodeDoesNotFit, "%s is in %s, but the subnets are in %s", id, vpc, vpcs[0])
			}
		}
	}
}

func (d *discoverer) validateAddressPool(ctx context.Context, zones regionZones) {
	at, id := d.PlatformPath.Child("publicIpv4Pool"), d.Platform.PublicIPv4Pool
	if id == "" {
		return
	}
	var found []types.PublicIpv4Pool
	err := byID([]string{id}, "InvalidPublicIpv4Pool", func(ids []string) error {
		pages := ec2.NewDescribePublicIpv4PoolsPaginator(d.ec2, &ec2.DescribePublicIpv4PoolsInput{PoolIds: ids}, stopOnRepeat)
		return eachPage(ctx, pages, func(page *ec2.DescribePublicIpv4PoolsOutput) { found = append(found, page.PublicIpv4Pools...) })
	})
	// One for the bootstrap machine, and in each zone the NAT gateway's, the API's and the router's.
	needed := 1 + 3*len(zones.regular())
	if err != nil {
		d.checkFailed(at, "ec2:DescribePublicIpv4Pools", err)
	} else if len(found) == 0 {
		d.out.Error(at, sdk.CodeNotFound, "the account has no address pool %s in %s", id, d.Platform.Region)
	} else if free := aws.ToInt32(found[0].TotalAvailableAddressCount); int(free) < needed {
		d.out.Error(at, sdk.CodeDoesNotFit, "%s has %d free addresses, but the cluster may need %d", id, free, needed)
	}
}

func (d *discoverer) validateProfiles(ctx context.Context) {
	checked := map[sdk.Path]bool{}
	for _, pool := range d.NamedPools() {
		at, name := pool.Origin("iamProfile"), pool.Platform.IAMProfile
		if name == "" || checked[at] {
			continue
		}
		checked[at] = true
		switch reply, err := d.iam.GetInstanceProfile(ctx, &iam.GetInstanceProfileInput{InstanceProfileName: &name}); {
		case errorCode(err) == "NoSuchEntity":
			d.out.Error(at, sdk.CodeNotFound, "the account has no instance profile %s", name)
		case err != nil:
			d.checkFailed(at, "iam:GetInstanceProfile", err)
		case reply.InstanceProfile == nil || len(reply.InstanceProfile.Roles) == 0:
			d.out.Error(at, sdk.CodeDoesNotFit, "the instance profile %s holds no role", name)
		}
	}
}
