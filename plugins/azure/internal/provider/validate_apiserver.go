package provider

import (
	"cmp"
	"regexp"
	"slices"

	capz "sigs.k8s.io/cluster-api-provider-azure/api/v1beta1"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// The limits of the webhooks, in GB.
const (
	smallestDataDisk        = 4
	largestDisk             = 32767
	largestAzureMachineDisk = 2048
)

var (
	groupSyntax    = regexp.MustCompile(`^[-\w.()]*$`)
	subnetSyntax   = regexp.MustCompile(`^[-\w.]*$`)
	diskNameSyntax = regexp.MustCompile(`^[[:alnum:]]([-\w.]*[[:alnum:]])?$`)
)

// refuse warns of a value that the installer passes on, but that an API server does not
// take, by an object's schema or its webhook. The format says what it takes.
func refuse(out *sdk.Diagnostics, at sdk.Path, format string, args ...any) sdk.Diagnostic {
	return out.Warning(at, sdk.CodeRefusedByAPIServer, "an API server takes only "+format+" here", args...)
}

// validateAzureCluster checks the names and ranges of the network.
func (p *plan) validateAzureCluster(out *sdk.Diagnostics) {
	key, group := "resourceGroupName", p.Platform.ResourceGroupName
	if p.Platform.HasVirtualNetwork() {
		key, group = "networkResourceGroupName", p.Platform.NetworkResourceGroupName
	}
	if !groupSyntax.MatchString(group) {
		refuse(out, p.PlatformPath.Child(key), `ASCII letters, digits and "-_.()"`)
	}
	for _, subnet := range p.Subnets {
		if !subnetSyntax.MatchString(subnet.Name) {
			refuse(out, subnet.Path, `ASCII letters, digits and "-_."`)
		}
	}
	if subnet := p.Platform.ComputeSubnet; subnet != "" && subnet == p.Platform.ControlPlaneSubnet && !p.Profile.SubnetList {
		out.Warning(p.PlatformPath.Child("computeSubnet"), sdk.CodeRefusedByAPIServer,
			"is also controlPlaneSubnet, and an API server refuses an AzureCluster with two subnets of one name").
			Hint("the Machine API objects are not affected")
	}
	p.validatePriorities(out)
	p.validateAddressSpace(out)
	p.validateLoadBalancerIP(out)
}

func (p *plan) validatePriorities(out *sdk.Diagnostics) {
	const lastPriority = 4096
	if rules := p.securityRules(); slices.ContainsFunc(rules, func(r capz.SecurityRule) bool { return r.Priority > lastPriority }) {
		out.Warning(sdk.Field("networking", "machineNetwork"), sdk.CodeRefusedByAPIServer,
			"gives %d security rules, and an API server refuses those whose priority is over %d", len(rules), lastPriority).
			Hint("list fewer networks")
	}
}

func (p *plan) validateAddressSpace(out *sdk.Diagnostics) {
	n := &p.network
	for _, s := range slices.Concat(n.subnets, n.spare) {
		for _, r := range s.ranges {
			if len(n.ranges) == 0 || config.InRanges(n.ranges, r.Addr()) {
				continue
			}
			d := out.Warning(p.rangePath(s, r), sdk.CodeRefusedByAPIServer,
				"an API server refuses the subnet %s, which is outside the virtual network", r)
			if p.Platform.HasVirtualNetwork() {
				d.Hint("the network's ranges are the fact %s", p.FactsPath.Child("virtualNetwork", "addressPrefixes"))
			}
		}
	}
}

func (p *plan) validateLoadBalancerIP(out *sdk.Diagnostics) {
	n, existing := &p.network, p.Platform.HasVirtualNetwork()
	address, ranges := cmp.Or(n.loadBalancerIP, config.DefaultLoadBalancerIP()), config.IPv4Ranges(n.controlPlane().ranges)
	factInvalid := existing && !n.loadBalancerIP.IsValid() && (p.Facts.VirtualNetwork != nil || n.id == "")
	if len(ranges) == 0 || len(n.withRole(config.RoleControlPlane)) > 1 || factInvalid || config.InRanges(ranges, address) {
		return
	}
	d := out.Warning(p.machineNetworkOf(ranges[0]), sdk.CodeRefusedByAPIServer,
		"the internal load balancer's address %s is outside %s, the control-plane subnet, so an API server refuses the AzureCluster",
		address, ranges[0])
	switch {
	case !n.loadBalancerIP.IsValid():
		d.Hint("the controller fills in that address: use a network whose lower half holds it, or an existing virtualNetwork with its facts")
	case !existing:
		d.Hint("the installer picks %s if any subnet holds it: put it in the first, or in none", config.DefaultLoadBalancerIP())
	case p.Profile.NetworkRanges:
		d.Hint("correct %s in the facts, or run `capigen discover` again", p.FactsPath.Child("virtualNetwork"))
	default:
		d.Hint("that subnet is always the lower half of the first machine network: list first a network whose lower half holds the address")
	}
}

// validateDataDisks checks a pool's disks against the webhooks of both APIs. The Machine
// API calls a disk <machine>_<nameSuffix>.
func (p *plan) validateDataDisks(pool config.Pool, placed placedPool, out *sdk.Diagnostics) {
	const maxDiskName = 80
	at, disks := pool.Origin("dataDisks"), pool.Platform.DataDisks
	room := maxDiskName - len("_") - p.longestMachineName(placed)
	for i, first := range sdk.RepeatsFunc(disks, func(disk config.DataDisk) string { return disk.NameSuffix }) {
		out.Warning(at.Index(i).Child("nameSuffix"), sdk.CodeRefusedByAPIServer, "an API server refuses a repeat of dataDisks[%d]'s", first)
	}
	for i, disk := range disks {
		at := at.Index(i)
		if p.Wanted.MachineAPI && (len(disk.NameSuffix) > room || !diskNameSyntax.MatchString(disk.NameSuffix)) {
			refuse(out, at.Child("nameSuffix"), `up to %d letters, digits and "-_.", with a letter or digit at each end,`, room)
		}
		if 0 < disk.DiskSizeGB && disk.DiskSizeGB < smallestDataDisk {
			refuse(out, at.Child("diskSizeGB"), "at least %d GB", smallestDataDisk)
		}
		validateDiskStorage(at, disk, pool.IsControlPlane() && p.Wanted.ClusterAPI, out)
	}
}

func validateDiskStorage(at sdk.Path, disk config.DataDisk, inAzureMachine bool, out *sdk.Diagnostics) {
	if inAzureMachine && disk.DiskSizeGB > largestDisk {
		refuse(out, at.Child("diskSizeGB"), "at most %d GB for the control plane", largestDisk)
	}
	if disk.ManagedDisk == nil {
		return
	}
	switch kind, kindAt := disk.ManagedDisk.StorageAccountType, at.Child("managedDisk", "storageAccountType"); {
	case kind == ultraDisk && disk.CachingType != "" && disk.CachingType != "None":
		refuse(out, at.Child("cachingType"), "None, for an ultra disk,")
	case inAzureMachine && !slices.Contains(storageKinds, kind):
		refuse(out, kindAt, "a kind of storage, such as %s,", config.DiskPremium).Suggest(kind, storageKinds)
	default:
		validateStorageKind(out, kindAt, kind)
	}
}

// longestMachineName returns the length of the longest name among the pool's Machines.
func (p *plan) longestMachineName(pool placedPool) int {
	const generated, most = len("-abcde"), 63
	if pool.IsControlPlane() { // as the ControlPlaneMachineSet names a replacement
		return len(p.InfraID+"-master") + generated + len("-0")
	}
	longest := 0
	for _, set := range pool.sets {
		longest = max(longest, len(set.name))
	}
	return min(longest+generated, most)
}
