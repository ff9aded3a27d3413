package provider

import (
	capx "github.com/nutanix-cloud-native/cluster-api-provider-nutanix/api/v1beta1"
	machinev1 "github.com/openshift/api/machine/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/sdk/kube"
)

var bootTypes = map[machinev1.NutanixBootType]capx.NutanixBootType{
	machinev1.NutanixLegacyBoot: capx.NutanixBootTypeLegacy,
	machinev1.NutanixUEFIBoot:   capx.NutanixBootTypeUEFI,
	machinev1.NutanixSecureBoot: capx.NutanixBootTypeUEFI,
}

func (p *plan) clusterAPI(secret *corev1.Secret) kube.ClusterAPI {
	api := kube.NewClusterAPI(&p.Request.Cluster)
	api.GroupVersion = capx.GroupVersion
	api.Clusters = []kube.Resource{{File: "01_nutanix-cluster.yaml", Object: p.cluster()}}
	api.Resources = append(p.failureDomains(), kube.Resource{File: "01_nutanix-creds.yaml", Name: secretName, Object: secret})
	api.Bootstrap = kube.Machine{Object: p.bootstrap()}
	api.OwnDataSecrets = true
	for _, master := range p.masters {
		api.Masters = append(api.Masters, kube.Machine{Object: p.machine(master)})
	}
	return api
}

// bootstrap is the first master with processors of its own, and an image that holds its Ignition config.
func (p *plan) bootstrap() *capx.NutanixMachine {
	machine := p.machine(p.masters[0])
	machine.Spec.VCPUSockets, machine.Spec.VCPUsPerSocket = 1, 4
	machine.Spec.BootstrapRef = &corev1.ObjectReference{Kind: capx.NutanixMachineBootstrapRefKindImage, Name: p.InfraID + "-bootstrap-ign.iso"}
	return machine
}

func (p *plan) machine(from *machineSpec) *capx.NutanixMachine {
	spec := capx.NutanixMachineSpec{
		Cluster:              capxIdentifier(from.Cluster),
		Subnets:              convert(from.Subnets, capxIdentifier),
		Image:                new(capxIdentifier(from.Image)),
		VCPUSockets:          from.VCPUSockets,
		VCPUsPerSocket:       from.VCPUsPerSocket,
		MemorySize:           from.MemorySize,
		SystemDiskSize:       from.SystemDiskSize,
		BootType:             bootTypes[from.BootType],
		AdditionalCategories: []capx.NutanixCategoryIdentifier{{Key: "kubernetes-io-cluster-" + p.InfraID, Value: "owned"}},
	}
	for _, c := range from.Categories {
		spec.AdditionalCategories = append(spec.AdditionalCategories, capx.NutanixCategoryIdentifier(c))
	}
	if from.Project.Type != "" {
		spec.Project = new(capxIdentifier(from.Project))
	}
	return &capx.NutanixMachine{Spec: spec}
}

func capxIdentifier(id identifier) capx.NutanixResourceIdentifier {
	return capx.NutanixResourceIdentifier{Type: capx.NutanixIdentifierType(id.Type), UUID: id.UUID, Name: id.Name}
}
