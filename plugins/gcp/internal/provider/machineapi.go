package provider

import (
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

type machineSpec = machinev1beta1.GCPMachineProviderSpec

func (p *plan) machineAPI() kube.MachineAPI {
	objects := kube.NewMachineAPI(&p.Request.Cluster)
	objects.ControlPlaneSet = p.controlPlaneSet()
	for i := range int(p.controlPlane.Replicas) {
		objects.Masters = append(objects.Masters, p.providerSpec(p.controlPlane, p.controlPlane.zone(i)))
	}
	for _, pool := range p.compute {
		for i, replicas := range sdk.Spread(pool.Replicas, len(pool.zones)) {
			suffix := strings.TrimPrefix(pool.zones[i], p.Platform.Region+"-")
			objects.MachineSets = append(objects.MachineSets, kube.MachineSet{
				Name: p.InfraID + "-" + pool.Name + "-" + suffix, Pool: pool.Name, Replicas: replicas,
				ProviderSpec: p.providerSpec(pool, pool.zones[i]),
			})
		}
	}
	return objects
}

func (p *plan) controlPlaneSet() kube.ControlPlaneSet {
	var domains []machinev1.GCPFailureDomain
	for _, zone := range p.controlPlane.zones {
		domains = append(domains, machinev1.GCPFailureDomain{Zone: zone})
	}
	return kube.ControlPlaneSet{
		ProviderSpec:   p.providerSpec(p.controlPlane, ""),
		FailureDomains: &machinev1.FailureDomains{Platform: configv1.GCPPlatformType, GCP: &domains},
	}
}

func (p *plan) providerSpec(pool placedPool, zone string) *machineSpec {
	m := pool.Platform
	spec := &machineSpec{
		ProjectID:         p.Platform.ProjectID,
		Region:            p.Platform.Region,
		Zone:              zone,
		MachineType:       m.Type,
		CredentialsSecret: &corev1.LocalObjectReference{Name: credentialsSecret},
		UserDataSecret:    &corev1.LocalObjectReference{Name: kube.UserDataSecret(pool.Name)},
		Disks: []*machinev1beta1.GCPDisk{{
			AutoDelete: true, Boot: true, SizeGB: m.OSDisk.SizeGB, Type: m.OSDisk.Type, Image: pool.image, Labels: p.labels(),
			EncryptionKey: mergeKey(nil, m.OSDisk.EncryptionKey),
		}},
		NetworkInterfaces: []*machinev1beta1.GCPNetworkInterface{{
			Network: p.network(), Subnetwork: pool.subnet, ProjectID: p.Platform.NetworkProjectID,
		}},
		ServiceAccounts:     []machinev1beta1.GCPServiceAccount{{Email: pool.account, Scopes: []string{config.Scope}}},
		Tags:                slices.Concat(m.Tags, p.roleTags(pool)),
		Labels:              p.labels(),
		OnHostMaintenance:   machinev1beta1.GCPHostMaintenanceType(m.OnHostMaintenance),
		ConfidentialCompute: machinev1beta1.ConfidentialComputePolicy(m.ConfidentialCompute),
	}
	if m.SecureBoot == config.Enabled {
		spec.ShieldedInstanceConfig.SecureBoot = machinev1beta1.SecureBootPolicyEnabled
	}
	for _, tag := range p.Platform.UserTags {
		spec.ResourceManagerTags = append(spec.ResourceManagerTags, machinev1beta1.ResourceManagerTag(tag))
	}
	return kube.Typed(machinev1beta1.GroupVersion, spec)
}

// roleTags returns the network tags that the cluster's own firewall rules match.
func (p *plan) roleTags(pool placedPool) []string {
	if pool.IsControlPlane() {
		return []string{p.InfraID + "-control-plane", p.InfraID}
	}
	return []string{workerTag(p.InfraID)}
}
