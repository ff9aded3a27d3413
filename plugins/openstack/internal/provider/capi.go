package provider

import (
	"slices"

	capo "sigs.k8s.io/cluster-api-provider-openstack/api/v1beta1"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPI(creds credentials) kube.ClusterAPI {
	objects := kube.NewClusterAPI(&p.Request.Cluster)
	objects.GroupVersion = capo.SchemeGroupVersion
	objects.Clusters = []kube.Resource{{Object: p.cluster()}}
	objects.Resources = []kube.Resource{p.secret(creds)}
	objects.Bootstrap = p.machine("bootstrap", p.controlPlane.domains[0])
	for i := range int(p.controlPlane.Replicas) {
		objects.Masters = append(objects.Masters, p.machine(sdk.PoolMaster, cycle(p.controlPlane.domains, i)))
	}
	return objects
}

// machine returns a master or the bootstrap machine, which is in the masters'
// security group but not in their server group.
func (p *plan) machine(role string, d domain) kube.Machine {
	pool, group := p.controlPlane, p.name(sdk.PoolMaster)
	spec := capo.OpenStackMachineSpec{
		Flavor:         &pool.Platform.Type,
		Image:          capo.ImageParam{Filter: &capo.ImageFilter{Name: &p.image}},
		ConfigDrive:    p.configDrive,
		IdentityRef:    new(p.identity()),
		Ports:          []capo.PortOpts{p.firstPort()},
		SecurityGroups: []capo.SecurityGroupParam{{Filter: &capo.SecurityGroupFilter{Name: group}}},
		ServerMetadata: []capo.ServerMetadata{{Key: "Name", Value: p.name(role)}, {Key: clusterIDKey, Value: p.InfraID}},
		Tags:           []string{p.tag()},
	}
	if role == sdk.PoolMaster {
		spec.ServerGroup = &capo.ServerGroupParam{Filter: &capo.ServerGroupFilter{Name: &group}}
	} else if p.Profile.BootstrapSecurityGroup {
		spec.SecurityGroups = append(spec.SecurityGroups, capo.SecurityGroupParam{Filter: &capo.SecurityGroupFilter{Name: p.name(role)}})
	}
	for _, id := range pool.Platform.AdditionalNetworkIDs {
		spec.Ports = append(spec.Ports, capo.PortOpts{Network: &capo.NetworkParam{ID: &id}})
	}
	for _, id := range pool.Platform.AdditionalSecurityGroupIDs {
		spec.SecurityGroups = append(spec.SecurityGroups, capo.SecurityGroupParam{ID: &id})
	}
	if volume := pool.Platform.RootVolume; volume != nil {
		spec.RootVolume = &capo.RootVolume{SizeGiB: volume.Size, BlockDeviceVolume: capo.BlockDeviceVolume{Type: d.volumeType}}
		if zone := capo.VolumeAZName(d.volumeZone); zone != "" {
			spec.RootVolume.AvailabilityZone = &capo.VolumeAvailabilityZone{From: capo.VolumeAZFromName, Name: &zone}
		}
	}
	return kube.Machine{Object: &capo.OpenStackMachine{Spec: spec}, FailureDomain: d.zone}
}

func (p *plan) firstPort() capo.PortOpts {
	var port capo.PortOpts
	if p.Network == nil {
		tagged := capo.FilterByNeutronTags{TagsAny: []capo.NeutronTag{capo.NeutronTag(p.tag())}}
		port.FixedIPs = []capo.FixedIP{{Subnet: &capo.SubnetParam{Filter: &capo.SubnetFilter{FilterByNeutronTags: tagged}}}}
	} else {
		port.Network = networkParam(p.Network.Reference)
		for _, subnet := range p.Network.Subnets {
			port.FixedIPs = append(port.FixedIPs, capo.FixedIP{Subnet: new(subnetParam(subnet.Reference))})
		}
	}
	if !p.VIPs.UserManaged { // the VIPs move among the nodes, so port security must let each use them
		for _, vip := range slices.Concat(p.VIPs.API.Addresses, p.VIPs.Ingress.Addresses) {
			port.AllowedAddressPairs = append(port.AllowedAddressPairs, capo.AddressPair{IPAddress: vip})
		}
	}
	return port
}
