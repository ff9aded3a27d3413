package provider

import (
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

const (
	edgeRole          = "node-role.kubernetes.io/edge"
	credentialsSecret = "aws-cloud-credentials" //nolint:gosec // only its name
)

func (p *plan) machineAPI() kube.MachineAPI {
	objects := kube.NewMachineAPI(&p.Request.Cluster)
	objects.ControlPlaneSet = p.controlPlaneSet()
	for _, s := range p.masterSites() {
		objects.Masters = append(objects.Masters, p.providerSpec(p.controlPlane, s))
	}
	for _, pool := range p.compute {
		if p.HasClusterAPISets(pool.PoolSpec) {
			objects.ClusterAPISets = append(objects.ClusterAPISets, p.clusterAPISets(pool)...)
		} else {
			objects.MachineSets = append(objects.MachineSets, p.machineSets(pool)...)
		}
	}
	return objects
}

func (p *plan) controlPlaneSet() kube.ControlPlaneSet {
	pool := p.controlPlane
	domains := make([]machinev1.AWSFailureDomain, len(pool.sites))
	for i, s := range pool.sites {
		reference := &machinev1.AWSResourceReference{Type: machinev1.AWSIDReferenceType, ID: &s.subnet.id}
		if !s.subnet.exists {
			filters := []machinev1.AWSResourceFilter{{Name: nameFilter, Values: []string{s.subnet.id}}}
			reference = &machinev1.AWSResourceReference{Type: machinev1.AWSFiltersReferenceType, Filters: &filters}
		}
		domains[i] = machinev1.AWSFailureDomain{Subnet: reference}
		domains[i].Placement.AvailabilityZone = s.zone.Name
	}
	template := p.providerSpec(pool, pool.sites[0])
	template.Placement.AvailabilityZone, template.Subnet = "", machinev1beta1.AWSResourceReference{}
	return kube.ControlPlaneSet{
		ProviderSpec:   template,
		FailureDomains: &machinev1.FailureDomains{Platform: configv1.AWSPlatformType, AWS: &domains},
	}
}

func (p *plan) machineSets(pool placedPool) []kube.MachineSet {
	sets := make([]kube.MachineSet, len(pool.sites))
	for i, replicas := range pool.shares() {
		s := pool.sites[i]
		set := kube.MachineSet{
			Name: p.machineSetName(pool.Name, s.zone), Pool: pool.Name, Replicas: replicas, ProviderSpec: p.providerSpec(pool, s),
		}
		if pool.Name == sdk.PoolEdge {
			set.Taints = []corev1.Taint{{Key: edgeRole, Effect: corev1.TaintEffectNoSchedule}}
			set.NodeLabels = edgeLabels(s.zone)
		}
		sets[i] = set
	}
	return sets
}

func edgeLabels(z *zone) map[string]string {
	return map[string]string{
		edgeRole:                                "",
		"machine.openshift.io/zone-type":        z.Type,
		"machine.openshift.io/zone-group":       z.Group,
		"machine.openshift.io/parent-zone-name": z.Parent,
	}
}

func (p *plan) providerSpec(pool placedPool, s site) *machinev1beta1.AWSMachineProviderConfig {
	volume := pool.Platform.RootVolume
	spec := &machinev1beta1.AWSMachineProviderConfig{
		InstanceType:       s.instanceType,
		AMI:                withID(pool.ami),
		IAMInstanceProfile: new(withID(p.instanceProfile(pool))),
		Placement:          machinev1beta1.Placement{Region: p.Platform.Region, AvailabilityZone: s.zone.Name},
		Subnet:             withID(s.subnet.id),
		SecurityGroups:     p.securityGroups(pool),
		Tags:               []machinev1beta1.TagSpecification{{Name: p.clusterTag(), Value: owned}},
		BlockDevices: []machinev1beta1.BlockDeviceMappingSpec{{EBS: &machinev1beta1.EBSBlockDeviceSpec{
			VolumeType:    &volume.Type,
			VolumeSize:    &volume.Size,
			Iops:          &volume.IOPS,
			ThroughputMib: volume.Throughput,
			Encrypted:     new(true),
			KMSKey:        machinev1beta1.AWSResourceReference{ARN: &volume.KMSKeyARN},
		}}},
		MetadataServiceOptions: machinev1beta1.MetadataServiceOptions{
			Authentication: machinev1beta1.MetadataServiceAuthentication(pool.Platform.MetadataService.Authentication),
		},
		UserDataSecret:    &corev1.LocalObjectReference{Name: kube.UserDataSecret(pool.Name)},
		CredentialsSecret: &corev1.LocalObjectReference{Name: credentialsSecret},
	}
	applyTags(p.Platform.UserTags, spec)
	if pool.ami == "" {
		spec.AMI = withName(p.copiedImageName())
	}
	if !s.subnet.exists {
		spec.Subnet = withName(s.subnet.id)
	}
	if pool.IsControlPlane() {
		spec.LoadBalancers = p.loadBalancers()
	}
	if s.subnet.public && (!pool.IsControlPlane() || p.Profile.FullPublicOnly) {
		spec.PublicIP = new(true)
	}
	if cpu := pool.Platform.CPUOptions; cpu != nil {
		policy := machinev1beta1.AWSConfidentialComputePolicy(cpu.ConfidentialCompute)
		spec.CPUOptions = &machinev1beta1.CPUOptions{ConfidentialCompute: &policy}
	}
	if s.host != "" {
		spec.Placement.Tenancy = machinev1beta1.HostTenancy
		spec.Placement.Host = onHost(s.host)
	}
	return kube.Typed(machinev1beta1.GroupVersion, spec)
}

func onHost(id string) *machinev1beta1.HostPlacement {
	return &machinev1beta1.HostPlacement{
		Affinity:      new(machinev1beta1.HostAffinityDedicatedHost),
		DedicatedHost: &machinev1beta1.DedicatedHost{AllocationStrategy: new(machinev1beta1.AllocationStrategyUserProvided), ID: id},
	}
}

func (p *plan) securityGroups(pool placedPool) []machinev1beta1.AWSResourceReference {
	groups := []machinev1beta1.AWSResourceReference{withName(p.nodeGroupName()), withName(p.loadBalancerGroupName())}
	if pool.IsControlPlane() {
		groups = append(groups, withName(p.InfraID+"-controlplane"))
	}
	for _, id := range slices.Sorted(slices.Values(pool.Platform.SecurityGroups)) {
		groups = append(groups, withID(id))
	}
	return groups
}

func (p *plan) loadBalancers() []machinev1beta1.LoadBalancerReference {
	references := []machinev1beta1.LoadBalancerReference{
		{Name: p.internalLoadBalancerName(), Type: machinev1beta1.NetworkLoadBalancerType},
		{Name: p.externalLoadBalancerName(), Type: machinev1beta1.NetworkLoadBalancerType},
	}
	if p.External() {
		return references
	}
	return references[:1]
}

func withID(id string) machinev1beta1.AWSResourceReference {
	return machinev1beta1.AWSResourceReference{ID: &id}
}

func withName(name string) machinev1beta1.AWSResourceReference {
	return machinev1beta1.AWSResourceReference{Filters: []machinev1beta1.Filter{{Name: nameFilter, Values: []string{name}}}}
}
