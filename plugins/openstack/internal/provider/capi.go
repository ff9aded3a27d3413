package provider

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	capov1 "sigs.k8s.io/cluster-api-provider-openstack/api/v1beta1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPI(secret *corev1.Secret) kube.ClusterAPI {
	objects := kube.ClusterAPI{
		InfraID:      p.InfraID,
		GroupVersion: capov1.SchemeGroupVersion,
		Clusters:     []kube.Resource{{Object: p.openStackCluster()}},
		Resources:    []kube.Resource{{File: "02_openstack-cloud-config.yaml", Name: p.identity().Name, Object: secret}},
		Bootstrap:    p.capiMachine("bootstrap", p.masterDomains[0]),
	}
	for _, domain := range p.masters {
		objects.Masters = append(objects.Masters, p.capiMachine(sdk.PoolMaster, domain))
	}
	return objects
}

// capiMachine returns a master or the bootstrap machine, which is in the masters'
// security group but not in their server group.
func (p *plan) capiMachine(role string, domain config.Domain) kube.Machine {
	pool, group := p.Master, p.named(sdk.PoolMaster)
	spec := capov1.OpenStackMachineSpec{
		Flavor:         &pool.Flavor.Value,
		Image:          capov1.ImageParam{Filter: &capov1.ImageFilter{Name: &p.image}},
		IdentityRef:    new(p.identity()),
		Ports:          []capov1.PortOpts{p.firstPort()},
		SecurityGroups: []capov1.SecurityGroupParam{{Filter: &capov1.SecurityGroupFilter{Name: group}}},
		ServerMetadata: []capov1.ServerMetadata{{Key: "Name", Value: p.named(role)}, {Key: clusterIDKey, Value: p.InfraID}},
		Tags:           []string{p.tag()},
	}
	for _, id := range pool.Networks.Items {
		spec.Ports = append(spec.Ports, capov1.PortOpts{Network: &capov1.NetworkParam{ID: &id}})
	}
	for _, id := range pool.SecurityGroups.Items {
		spec.SecurityGroups = append(spec.SecurityGroups, capov1.SecurityGroupParam{ID: &id})
	}
	if role == sdk.PoolMaster {
		spec.ServerGroup = &capov1.ServerGroupParam{Filter: &capov1.ServerGroupFilter{Name: &group}}
	}
	if pool.VolumeSize > 0 {
		spec.RootVolume = &capov1.RootVolume{SizeGiB: pool.VolumeSize, BlockDeviceVolume: capov1.BlockDeviceVolume{Type: domain.VolumeType}}
		if zone := capov1.VolumeAZName(domain.VolumeZone); zone != "" {
			spec.RootVolume.AvailabilityZone = &capov1.VolumeAvailabilityZone{From: capov1.VolumeAZFromName, Name: &zone}
		}
	}
	return kube.Machine{Object: &capov1.OpenStackMachine{Spec: spec}, FailureDomain: domain.Zone}
}

func (p *plan) firstPort() capov1.PortOpts {
	var port capov1.PortOpts
	if p.Network == nil {
		tagged := capov1.FilterByNeutronTags{TagsAny: []capov1.NeutronTag{capov1.NeutronTag(p.tag())}}
		port.FixedIPs = []capov1.FixedIP{{Subnet: &capov1.SubnetParam{Filter: &capov1.SubnetFilter{FilterByNeutronTags: tagged}}}}
	} else {
		port.Network = networkParam(p.Network.Reference)
		for _, subnet := range p.Network.Subnets {
			port.FixedIPs = append(port.FixedIPs, capov1.FixedIP{Subnet: new(subnetParam(subnet.Reference))})
		}
	}
	if !p.VIPs.UserManaged { // the VIPs move among the nodes, so port security must let each use them
		for _, vip := range slices.Concat(p.VIPs.API.Addresses, p.VIPs.Ingress.Addresses) {
			port.AllowedAddressPairs = append(port.AllowedAddressPairs, capov1.AddressPair{IPAddress: vip})
		}
	}
	return port
}
