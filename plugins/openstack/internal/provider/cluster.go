package provider

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capo "sigs.k8s.io/cluster-api-provider-openstack/api/v1beta1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) cluster() *capo.OpenStackCluster {
	spec := capo.OpenStackClusterSpec{
		APIServerFixedIP:           &p.VIPs.API.Addresses[0],
		DisableAPIServerFloatingIP: new(true), // the installer attaches it
		ExternalNetwork:            networkParam(config.Reference{Name: p.Platform.ExternalNetwork}),
		IdentityRef:                p.identity(),
		Tags:                       []string{p.tag()},
	}
	if spec.ExternalNetwork == nil {
		spec.DisableExternalNetwork = new(true)
	}
	if p.Network == nil {
		spec.ManagedSubnets = []capo.SubnetSpec{p.managedSubnet()}
	} else {
		spec.Network = networkParam(p.Network.Reference)
		for _, subnet := range p.Network.Subnets {
			spec.Subnets = append(spec.Subnets, subnetParam(subnet.Reference))
		}
	}
	return &capo.OpenStackCluster{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"cluster.x-k8s.io/cluster-name": p.InfraID}},
		Spec:       spec,
	}
}

func (p *plan) managedSubnet() capo.SubnetSpec {
	subnet := capo.SubnetSpec{CIDR: p.Config.Networking.MachineNetwork[0].CIDR.String(), DNSNameservers: p.Platform.ExternalDNS}
	if pool := p.AllocationPool; pool != nil {
		subnet.AllocationPools = []capo.AllocationPool{{Start: pool.Start.String(), End: pool.End.String()}}
	}
	return subnet
}

func (p *plan) identity() capo.OpenStackIdentityReference {
	return capo.OpenStackIdentityReference{Name: p.name("cloud-config"), CloudName: cloudName}
}

func (p *plan) secret(creds credentials) kube.Resource {
	return kube.Resource{File: "02_openstack-cloud-config.yaml", Name: p.identity().Name, Object: &corev1.Secret{Data: creds}}
}

// networkParam returns nil for a zero reference. Cluster API takes an ID or a
// filter, never both.
func networkParam(network config.Reference) *capo.NetworkParam {
	switch {
	case network.ID != "":
		return &capo.NetworkParam{ID: &network.ID}
	case network.Name != "":
		return &capo.NetworkParam{Filter: &capo.NetworkFilter{Name: network.Name}}
	}
	return nil
}

func subnetParam(subnet config.Reference) capo.SubnetParam {
	if subnet.ID != "" {
		return capo.SubnetParam{ID: &subnet.ID}
	}
	return capo.SubnetParam{Filter: &capo.SubnetFilter{Name: subnet.Name}}
}
