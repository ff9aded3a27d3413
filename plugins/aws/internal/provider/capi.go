package provider

import (
	"encoding/base64"
	"encoding/pem"
	"strings"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPI() kube.ClusterAPI {
	identity := &capa.AWSClusterControllerIdentity{}
	identity.Spec.AllowedNamespaces = &capa.AllowedNamespaces{} // empty allows all, and absent none

	objects := kube.NewClusterAPI(&p.Request.Cluster)
	objects.GroupVersion = capa.GroupVersion
	objects.Clusters = []kube.Resource{{Object: p.cluster()}}
	objects.Resources = []kube.Resource{{File: "01_aws-cluster-controller-identity-default.yaml", Name: "default", Object: identity}}
	objects.Bootstrap = p.bootstrapMachine()
	for _, s := range p.masterSites() {
		objects.Masters = append(objects.Masters, kube.Machine{Object: p.machine(s)})
	}
	return objects
}

func (p *plan) machine(s site) *capa.AWSMachine {
	return &capa.AWSMachine{Spec: p.clusterAPISpec(p.controlPlane, s)}
}

func (p *plan) clusterAPISpec(pool placedPool, s site) capa.AWSMachineSpec {
	volume := pool.Platform.RootVolume
	spec := capa.AWSMachineSpec{
		InstanceType:       s.instanceType,
		AMI:                capa.AMIReference{ID: &pool.ami},
		IAMInstanceProfile: p.instanceProfile(pool),
		AdditionalTags:     p.additionalTags(),
		Subnet:             &capa.AWSResourceReference{ID: &s.subnet.id},
		PublicIP:           new(s.subnet.public),
		RootVolume: &capa.Volume{
			Type:          capa.VolumeType(volume.Type),
			Size:          volume.Size,
			IOPS:          volume.IOPS,
			Encrypted:     new(true),
			EncryptionKey: volume.KMSKeyARN,
		},
		InstanceMetadataOptions: &capa.InstanceMetadataOptions{
			HTTPEndpoint: capa.InstanceMetadataEndpointStateEnabled,
			HTTPTokens:   capa.HTTPTokensStateOptional,
		},
		SSHKeyName: new(""), // an absent name would ask for the account's default key pair
		Ignition:   &capa.Ignition{Version: "3.2", StorageType: capa.IgnitionStorageTypeOptionUnencryptedUserData},
	}
	if !s.subnet.exists {
		spec.Subnet = new(clusterAPIName(s.subnet.id))
	}
	if p.Profile.UncompressedUserData {
		spec.UncompressedUserData = new(true)
	}
	if pool.Platform.MetadataService.Authentication == machinev1beta1.MetadataServiceAuthenticationRequired {
		spec.InstanceMetadataOptions.HTTPTokens = capa.HTTPTokensStateRequired
	}
	for _, id := range pool.Platform.SecurityGroups {
		spec.AdditionalSecurityGroups = append(spec.AdditionalSecurityGroups, capa.AWSResourceReference{ID: &id})
	}
	if volume.Throughput != nil {
		spec.RootVolume.Throughput = new(int64(*volume.Throughput))
	}
	if cpu := pool.Platform.CPUOptions; cpu != nil {
		spec.CPUOptions.ConfidentialCompute = capa.AWSConfidentialComputePolicy(cpu.ConfidentialCompute)
	}
	if p.DualStack() {
		p.enableIPv6(&spec)
	}
	return spec
}

func clusterAPIName(name string) capa.AWSResourceReference {
	return capa.AWSResourceReference{Filters: []capa.Filter{{Name: nameFilter, Values: []string{name}}}}
}

func (p *plan) enableIPv6(spec *capa.AWSMachineSpec) {
	spec.PrivateDNSName = &capa.PrivateDNSName{
		EnableResourceNameDNSAAAARecord: new(true),
		EnableResourceNameDNSARecord:    new(true),
		HostnameType:                    new("resource-name"),
	}
	spec.InstanceMetadataOptions.HTTPProtocolIPv6 = capa.InstanceMetadataEndpointStateEnabled
	spec.AssignPrimaryIPv6 = new(capa.PrimaryIPv6AssignmentStateDisabled)
	if p.IPv6Primary() {
		spec.AssignPrimaryIPv6 = new(capa.PrimaryIPv6AssignmentStateEnabled)
	}
}

// bootstrapMachine fetches its Ignition config, which is too large for user data, from S3.
func (p *plan) bootstrapMachine() kube.Machine {
	machine := p.machine(p.bootstrap)
	machine.Spec.PublicIP = new(p.External())
	machine.Spec.ElasticIPPool = p.elasticIPPool()

	ignition := machine.Spec.Ignition
	ignition.StorageType = capa.IgnitionStorageTypeOptionClusterObjectStore
	if authorities := p.certificateAuthorities(); authorities != nil {
		ignition.TLS = &capa.IgnitionTLS{CASources: authorities}
	}
	var sensitive []sdk.Path
	if p.Config.Proxy != nil {
		ignition.Proxy, sensitive = ignitionProxy(p.Config.Proxy)
	}
	return kube.Machine{Object: machine, Sensitive: sensitive}
}

// ignitionProxy also returns the fields of an AWSMachine in which it puts a login.
func ignitionProxy(proxy *sdk.Proxy) (result *capa.IgnitionProxy, sensitive []sdk.Path) {
	field := func(key, url string) *string {
		if url == "" {
			return nil
		}
		if strings.Contains(url, "@") {
			sensitive = append(sensitive, sdk.Field("spec", "ignition", "proxy", key))
		}
		return &url
	}
	result = &capa.IgnitionProxy{HTTPProxy: field("httpProxy", proxy.HTTPProxy), HTTPSProxy: field("httpsProxy", proxy.HTTPSProxy)}
	if proxy.NoProxy != "" {
		for item := range strings.SplitSeq(proxy.NoProxy, ",") {
			result.NoProxy = append(result.NoProxy, capa.IgnitionNoProxy(item))
		}
	}
	return result, sensitive
}

// certificateAuthorities returns each certificate of additionalTrustBundle, encoded afresh, without the text around it.
func (p *plan) certificateAuthorities() []capa.IgnitionCASource {
	var sources []capa.IgnitionCASource
	for block, rest := pem.Decode([]byte(p.Config.AdditionalTrustBundle)); block != nil; block, rest = pem.Decode(rest) {
		url := "data:text/plain;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(pem.EncodeToMemory(block))
		sources = append(sources, capa.IgnitionCASource(url))
	}
	return sources
}
