package provider

import (
	capv "sigs.k8s.io/cluster-api-provider-vsphere/api/govmomi/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk/kube"
)

// failureDomain ties the VM group of a host-group domain to its hosts.
func (p *plan) failureDomain(d *config.Domain) kube.Resource {
	return kube.Resource{
		File:          "01_vsphere-failuredomain-" + d.Name.Value + ".yaml",
		Name:          d.Name.Value,
		ClusterScoped: true,
		Object: &capv.VSphereFailureDomain{Spec: capv.VSphereFailureDomainSpec{
			Region: capv.FailureDomain{Name: d.Region.Value, Type: capv.FailureDomainType(d.RegionType.Value), TagCategory: config.RegionCategory},
			Zone:   capv.FailureDomain{Name: d.Zone.Value, Type: capv.HostGroupFailureDomain, TagCategory: config.ZoneCategory},
			Topology: capv.Topology{
				Datacenter:     d.Datacenter.Value,
				ComputeCluster: &d.Cluster.Value,
				Datastore:      d.Datastore.Value,
				Networks:       d.NetworkNames(),
				Hosts:          &capv.FailureDomainHosts{HostGroupName: d.HostGroup.Value, VMGroupName: p.VMGroup(d)},
			},
		}},
	}
}

// deploymentZone is what the failureDomain of a VSphereMachine names.
func (p *plan) deploymentZone(d *config.Domain) kube.Resource {
	spec := capv.VSphereDeploymentZoneSpec{
		Server:              "https://" + d.Server.Value,
		FailureDomain:       d.Name.Value,
		ControlPlane:        new(true),
		PlacementConstraint: capv.PlacementConstraint{ResourcePool: d.ResourcePool.Value},
	}
	if !d.Folder.Defaulted {
		spec.PlacementConstraint.Folder = d.Folder.Value
	}
	return kube.Resource{
		File:          "01_vsphere-deploymentzone-" + d.Name.Value + ".yaml",
		Name:          d.Name.Value,
		ClusterScoped: true,
		Object:        &capv.VSphereDeploymentZone{Spec: spec},
	}
}
