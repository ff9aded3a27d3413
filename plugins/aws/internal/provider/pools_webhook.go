package provider

import (
	"cmp"
	"encoding/json"
	"regexp"

	configv1 "github.com/openshift/api/config/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// What the Machine API's webhook does with a provider spec: its defaults, then its rules.

func defaultSpec(cluster *sdk.LiveCluster, spec *machineSpec) {
	spec.InstanceType = cmp.Or(spec.InstanceType, "m5.large")
	spec.CredentialsSecret = cmp.Or(spec.CredentialsSecret, &corev1.LocalObjectReference{Name: credentialsSecret})
	if spec.UserDataSecret == nil || spec.UserDataSecret.Name == "" {
		spec.UserDataSecret = &corev1.LocalObjectReference{Name: kube.UserDataSecret(sdk.PoolWorker)}
	}
	if spec.Placement.Region == "" {
		spec.Placement.Region = regionOf(cluster, spec.Placement.AvailabilityZone)
	}
}

// regionOf returns the cluster's region, from its Infrastructure object or else from the name of one of its zones.
func regionOf(cluster *sdk.LiveCluster, zone string) string {
	var infrastructure configv1.Infrastructure
	_ = json.Unmarshal(cluster.Infrastructure, &infrastructure) // the dump may lack it
	if status := infrastructure.Status.PlatformStatus; status != nil && status.AWS != nil {
		return status.AWS.Region
	}
	return regionPrefix.FindString(zone)
}

var (
	regionPrefix  = regexp.MustCompile(`^[a-z-]+-\d+`)
	reservationID = regexp.MustCompile(`^cr-[0-9a-f]{17}$`)
)

func checkWebhook(w sdk.Webhook, spec *machineSpec) {
	w.Require(spec.AMI.ID != nil, "ami.id", "is required")
	w.OneOf("networkInterfaceType", string(spec.NetworkInterfaceType), "ENA", "EFA")
	w.OneOf("metadataServiceOptions.authentication", string(spec.MetadataServiceOptions.Authentication), "Required", "Optional")
	if cpu := spec.CPUOptions; cpu != nil {
		policy := ptr.Deref(cpu.ConfidentialCompute, "")
		w.Require(policy != "", "cpuOptions.confidentialCompute", "is required")
		w.OneOf("cpuOptions.confidentialCompute", string(policy), "Disabled", "AMDEncryptedVirtualizationNestedPaging")
	}
	if partition := spec.PlacementGroupPartition; partition != nil {
		w.Require(1 <= *partition && *partition <= 7, "placementGroupPartition", "must be from 1 to 7")
		w.Require(spec.PlacementGroupName != "", "placementGroupPartition", "needs placementGroupName")
	}
	checkMarket(w, spec)
	checkTenancy(w, spec.Placement)
}

// checkThroughput is a rule of the webhook too. It takes a path, since a data volume's setting is an item of a list.
func checkThroughput(out *sdk.Diagnostics, at sdk.Path, volume config.RootVolume) {
	if volume.Type == "" || volume.Throughput == nil {
		return
	}
	const hint = "the Machine API's webhook would refuse the MachineSet for its throughputMib"
	if volume.Type != "gp3" {
		out.Error(at, sdk.CodeRefusedByAPIServer, "is set, but only a gp3 volume takes it").Hint(hint)
	}
	if *volume.Throughput < 125 || *volume.Throughput > 2000 {
		out.Error(at, sdk.CodeRefusedByAPIServer, "must be from 125 to 2000").Hint(hint)
	}
}

func checkMarket(w sdk.Webhook, spec *machineSpec) {
	const field = "capacityReservationId"
	market, id := spec.MarketType, spec.CapacityReservationID
	spot := spec.SpotMarketOptions != nil || market == machinev1beta1.MarketTypeSpot
	w.OneOf("marketType", string(market), "OnDemand", "Spot", "CapacityBlock")
	w.Require(!spot || id == "", field, "spot instances cannot use a capacity reservation", "spot")
	w.Require(!spot || market != machinev1beta1.MarketTypeOnDemand && market != machinev1beta1.MarketTypeCapacityBlock,
		"marketType", "spot instances cannot have the marketType "+string(market), "spot")
	w.Require(id == "" || reservationID.MatchString(id), field, `must be "cr-" and 17 lowercase hex digits`)
	w.Require(id != "" || market != machinev1beta1.MarketTypeCapacityBlock, field, "is required with marketType: CapacityBlock")
}

func checkTenancy(w sdk.Webhook, placement machinev1beta1.Placement) {
	w.OneOf("placement.tenancy", string(placement.Tenancy), "default", "dedicated", "host")
	host := placement.Host
	if host == nil {
		return
	}
	affinity := ptr.Deref(host.Affinity, "")
	w.Require(placement.Tenancy == machinev1beta1.HostTenancy, "placement.host", "needs tenancy: host")
	w.Require(affinity != "", "placement.host.affinity", "is required")
	w.OneOf("placement.host.affinity", string(affinity), "AnyAvailable", "DedicatedHost")
	if host.DedicatedHost != nil {
		checkDedicatedHost(w, host.DedicatedHost)
	} else {
		w.Require(affinity != machinev1beta1.HostAffinityDedicatedHost, "placement.host.dedicatedHost", "is required with this affinity")
	}
}

func checkDedicatedHost(w sdk.Webhook, host *machinev1beta1.DedicatedHost) {
	const field = "placement.host.dedicatedHost."
	strategy, dynamic := ptr.Deref(host.AllocationStrategy, ""), host.DynamicHostAllocation
	w.OneOf(field+"allocationStrategy", string(strategy), "UserProvided", "Dynamic")
	if strategy != machinev1beta1.AllocationStrategyDynamic {
		w.Require(hostID.MatchString(host.ID), field+"id", `must be "h-" and 8 or 17 lowercase hex digits`)
		w.Require(dynamic == nil, field+"dynamicHostAllocation", "needs allocationStrategy: Dynamic")
		return
	}
	w.Require(host.ID == "", field+"id", "cannot be set with allocationStrategy: Dynamic")
	if dynamic != nil {
		tags := len(ptr.Deref(dynamic.Tags, nil))
		w.Require(1 <= tags && tags <= 50, field+"dynamicHostAllocation.tags", "must have 1 to 50 tags")
	}
}
