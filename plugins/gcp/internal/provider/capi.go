package provider

import (
	"cmp"
	"fmt"

	capg "sigs.k8s.io/cluster-api-provider-gcp/api/v1beta1"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk/kube"
)

const clusterFile = "02_gcp-cluster.yaml"

func (p *plan) clusterAPI() kube.ClusterAPI {
	objects := kube.NewClusterAPI(&p.Request.Cluster)
	objects.GroupVersion = capg.GroupVersion
	objects.Clusters = []kube.Resource{{File: clusterFile, Object: p.gcpCluster()}}

	bootstrap := p.gcpMachine()
	bootstrap.Spec.PublicIP = new(!p.internal())
	objects.Bootstrap = kube.Machine{Object: bootstrap}
	for i := range int(p.controlPlane.Replicas) {
		objects.Masters = append(objects.Masters, kube.Machine{Object: p.gcpMachine(), FailureDomain: p.controlPlane.zone(i)})
	}
	return objects
}

// gcpMachine returns a machine of the control plane. Its zone is in the Machine that refers to it.
func (p *plan) gcpMachine() *capg.GCPMachine {
	pool, m := p.controlPlane, p.controlPlane.Platform
	spec := capg.GCPMachineSpec{
		InstanceType:          m.Type,
		Image:                 &pool.image,
		RootDeviceSize:        m.OSDisk.SizeGB,
		RootDeviceType:        new(capg.DiskType(m.OSDisk.Type)),
		Subnet:                &pool.subnet,
		IPForwarding:          new(capg.IPForwardingDisabled),
		ServiceAccount:        &capg.ServiceAccount{Email: pool.account, Scopes: []string{config.Scope}},
		AdditionalLabels:      p.labels(ownerLabel(p.InfraID)),
		AdditionalNetworkTags: m.Tags,
		ResourceManagerTags:   p.resourceTags(),
		OnHostMaintenance:     optional(capg.HostMaintenancePolicy(m.OnHostMaintenance)),
		ConfidentialCompute:   optional(capg.ConfidentialComputePolicy(m.ConfidentialCompute)),
	}
	if m.SecureBoot == config.Enabled {
		spec.ShieldedInstanceConfig = &capg.GCPShieldedInstanceConfig{SecureBoot: capg.SecureBootPolicyEnabled}
	}
	if key := m.OSDisk.EncryptionKey; key != nil {
		spec.RootDiskEncryptionKey = &capg.CustomerEncryptionKey{
			KeyType:              capg.CustomerManagedKey,
			KMSKeyServiceAccount: optional(key.ServiceAccount),
			ManagedKey:           &capg.ManagedKey{KMSKeyName: p.keyName(key.KMSKey)},
		}
	}
	return &capg.GCPMachine{Spec: spec}
}

func (p *plan) keyName(key *config.KMSKey) string {
	return fmt.Sprintf("projects/%s/locations/%s/keyRings/%s/cryptoKeys/%s",
		cmp.Or(key.ProjectID, p.Platform.ProjectID), key.Location, key.KeyRing, key.Name)
}
