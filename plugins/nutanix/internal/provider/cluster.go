package provider

import (
	"fmt"

	capx "github.com/nutanix-cloud-native/cluster-api-provider-nutanix/api/v1beta1"
	"github.com/nutanix-cloud-native/prism-go-client/environment/credentials"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) cluster() *capx.NutanixCluster {
	spec := capx.NutanixClusterSpec{PrismCentral: p.prismCentral()}
	// Not the cluster domain: the installer keeps a final dot here.
	spec.ControlPlaneEndpoint.Host = "api." + p.Config.Metadata.Name + "." + p.Config.BaseDomain
	spec.ControlPlaneEndpoint.Port = kube.APIServerPort
	for _, d := range p.Domains {
		if p.Profile.DomainObjects {
			spec.ControlPlaneFailureDomains = append(spec.ControlPlaneFailureDomains, corev1.LocalObjectReference{Name: d.Name})
			continue
		}
		//nolint:staticcheck // the form that those releases write
		spec.FailureDomains = append(spec.FailureDomains, capx.NutanixFailureDomainConfig{
			Name: d.Name, Cluster: capxUUID(d.PrismElement.UUID), Subnets: convert(d.SubnetUUIDs, capxUUID),
		})
	}
	return &capx.NutanixCluster{Spec: spec}
}

func (p *plan) prismCentral() *credentials.NutanixPrismEndpoint {
	endpoint := &credentials.NutanixPrismEndpoint{
		Address: p.Platform.PrismCentral.Endpoint.Address,
		Port:    p.Platform.PrismCentral.Endpoint.Port,
		CredentialRef: &credentials.NutanixCredentialReference{
			Kind: credentials.SecretKind, Name: secretName, Namespace: kube.ClusterAPINamespace,
		},
	}
	if bundle := p.Config.AdditionalTrustBundle; bundle != "" {
		endpoint.AdditionalTrustBundle = &credentials.NutanixTrustBundleReference{Kind: credentials.NutanixTrustBundleKindString, Data: bundle}
	}
	return endpoint
}

// failureDomains gives each domain a file. The installer writes them all to one, so that only the last is left.
func (p *plan) failureDomains() (resources []kube.Resource) {
	if !p.Profile.DomainObjects {
		return nil
	}
	for i, d := range p.Domains {
		file := fmt.Sprintf("01_nutanix-failureDomain-%d.yaml", i)
		if i == len(p.Domains)-1 {
			file = "01_nutanix-failureDomain.yaml"
		}
		spec := capx.NutanixFailureDomainSpec{PrismElementCluster: capxUUID(d.PrismElement.UUID), Subnets: convert(d.SubnetUUIDs, capxUUID)}
		resources = append(resources, kube.Resource{File: file, Name: d.Name, Object: &capx.NutanixFailureDomain{Spec: spec}})
	}
	return resources
}

func capxUUID(uuid string) capx.NutanixResourceIdentifier { return capxIdentifier(byUUID(uuid)) }
