package provider

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capov1 "sigs.k8s.io/cluster-api-provider-openstack/api/v1beta1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
)

func (p *plan) openStackCluster() *capov1.OpenStackCluster {
	spec := capov1.OpenStackClusterSpec{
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
		cidr := p.Config.Networking.MachineNetwork[0].CIDR
		spec.ManagedSubnets = []capov1.SubnetSpec{{CIDR: cidr.String(), DNSNameservers: p.Platform.ExternalDNS}}
	} else {
		spec.Network = networkParam(p.Network.Reference)
		for _, subnet := range p.Network.Subnets {
			spec.Subnets = append(spec.Subnets, subnetParam(subnet.Reference))
		}
	}
	return &capov1.OpenStackCluster{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"cluster.x-k8s.io/cluster-name": p.InfraID}},
		Spec:       spec,
	}
}

func (p *plan) identity() capov1.OpenStackIdentityReference {
	return capov1.OpenStackIdentityReference{Name: p.named("cloud-config"), CloudName: cloudName}
}

// networkParam returns nil for a zero reference. Cluster API takes an ID or a
// filter, never both.
func networkParam(network config.Reference) *capov1.NetworkParam {
	switch {
	case network.ID != "":
		return &capov1.NetworkParam{ID: &network.ID}
	case network.Name != "":
		return &capov1.NetworkParam{Filter: &capov1.NetworkFilter{Name: network.Name}}
	}
	return nil
}

func subnetParam(subnet config.Reference) capov1.SubnetParam {
	if subnet.ID != "" {
		return capov1.SubnetParam{ID: &subnet.ID}
	}
	return capov1.SubnetParam{Filter: &capov1.SubnetFilter{Name: subnet.Name}}
}
