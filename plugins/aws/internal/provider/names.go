package provider

import (
	"cmp"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// The objects find resources that do not exist yet by the names that they will get.

// nameFilter selects EC2 resources by their Name tag.
const nameFilter = "tag:Name"

// owned is the value of the cluster's tag on what is deleted with the cluster.
const owned = "owned"

func (p *plan) clusterTag() string { return config.ClusterTagPrefix + p.InfraID }

func (p *plan) internalLoadBalancerName() string { return p.InfraID + "-int" }

func (p *plan) externalLoadBalancerName() string { return p.InfraID + "-ext" }

func (p *plan) nodeGroupName() string { return p.InfraID + "-node" }

func (p *plan) loadBalancerGroupName() string { return p.InfraID + "-lb" }

func (p *plan) copiedImageName() string { return p.InfraID + "-ami-" + p.Platform.Region }

func (p *plan) machineSetName(pool string, z *zone) string {
	return p.InfraID + "-" + pool + "-" + z.Name
}

func (p *plan) instanceProfile(pool placedPool) string {
	role := sdk.PoolWorker
	if pool.IsControlPlane() {
		role = sdk.PoolMaster
	}
	return cmp.Or(pool.Platform.IAMProfile, p.InfraID+"-"+role+"-profile")
}
