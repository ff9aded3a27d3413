package provider

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	return config.PoolSettings{
		CPUs:           sdk.Changed(base.NumCPUs, spec.NumCPUs),
		CoresPerSocket: sdk.Changed(base.NumCoresPerSocket, spec.NumCoresPerSocket),
		MemoryMB:       sdk.Changed(base.MemoryMiB, spec.MemoryMiB),
		OSDisk:         config.PoolDisk{DiskSizeGB: sdk.Changed(base.DiskGiB, spec.DiskGiB)},
		Template:       sdk.Changed(base.Template, spec.Template),
	}
}

// failureDomainOf returns the name of the one failure domain of the cluster's
// Infrastructure object that has the spec's workspace, or "".
func failureDomainOf(cluster *sdk.LiveCluster, spec *machineSpec) string {
	var infrastructure configv1.Infrastructure
	_ = json.Unmarshal(cluster.Infrastructure, &infrastructure) // the dump may lack it
	platform := infrastructure.Spec.PlatformSpec.VSphere
	if platform == nil || spec.Workspace == nil {
		return ""
	}
	matches := slices.DeleteFunc(platform.FailureDomains, func(d configv1.VSpherePlatformFailureDomainSpec) bool {
		return !hasWorkspace(d, spec.Workspace)
	})
	if len(matches) != 1 {
		return ""
	}
	return matches[0].Name
}

func hasWorkspace(d configv1.VSpherePlatformFailureDomainSpec, w *machinev1beta1.Workspace) bool {
	t, vmGroup := d.Topology, ""
	if affinity := d.ZoneAffinity; affinity != nil && affinity.HostGroup != nil {
		vmGroup = affinity.HostGroup.VMGroup
	}
	// Older sets have a datastore's name for its path, and "//" in a resource pool's.
	return d.Server == w.Server && t.Datacenter == w.Datacenter && vmGroup == w.VMGroup &&
		path.Base(t.Datastore) == path.Base(w.Datastore) &&
		path.Clean(cmp.Or(t.ResourcePool, t.ComputeCluster+"/Resources")) == path.Clean(w.ResourcePool)
}
