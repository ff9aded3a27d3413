package discover

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// findHosts returns the facts of the Dedicated Hosts that the config names.
func (d *discoverer) findHosts(ctx context.Context) []config.Host {
	var named []config.NamedHost
	for _, pool := range d.Compute {
		named = append(named, config.NamedHosts(pool)...)
	}
	var ids []string
	for _, host := range named {
		ids = append(ids, host.ID)
	}
	found := map[string]types.Host{}
	err := byID(ids, "InvalidHost", func(ids []string) error {
		pages := ec2.NewDescribeHostsPaginator(d.ec2, &ec2.DescribeHostsInput{HostIds: ids}, stopOnRepeat)
		return eachPage(ctx, pages, func(page *ec2.DescribeHostsOutput) {
			for _, host := range page.Hosts {
				found[aws.ToString(host.HostId)] = host
			}
		})
	})
	if err != nil {
		d.factFailed(named[0].Path, "ec2:DescribeHosts", err)
		return nil
	}

	var facts []config.Host
	for _, name := range named {
		switch host, exists := found[name.ID]; {
		case !exists:
			d.out.Error(name.Path, sdk.CodeNotFound, "the account has no Dedicated Host %s in %s", name.ID, d.Platform.Region)
		case aws.ToString(host.AvailabilityZone) == "":
			d.out.Error(name.Path, sdk.CodeCloudFailure, "AWS names no zone for %s", name.ID)
		default:
			d.validateOwner(name.Path, name.ID, host.Tags)
			facts = append(facts, config.Host{ID: name.ID, Zone: *host.AvailabilityZone})
		}
	}
	slices.SortFunc(facts, func(a, b config.Host) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(facts)
}
