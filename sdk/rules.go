package sdk

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// Rules says what a platform allows of the common fields, which the host cannot
// know. The zero value is the plainest cloud: a public IPv4 cluster of one
// architecture.
type Rules struct {
	// NameStartsWithLetter refuses a cluster name that starts with a digit.
	NameStartsWithLetter bool
	// NameWithoutDots refuses a cluster name with a dot.
	NameWithoutDots bool
	// Publish is the values allowed besides [PublishExternal].
	Publish []Publish
	// CredentialsModes is the values allowed besides none.
	CredentialsModes []CredentialsMode
	// EdgePool allows a compute pool named "edge".
	EdgePool bool
	// Architectures is the values allowed, or nil for all.
	Architectures []Architecture
	// MixedArchitectures is the gate that lets a compute pool's architecture differ
	// from the control plane's. The zero Gate never does.
	MixedArchitectures Gate
	// AlwaysMixedArchitectures lets it differ with no gate.
	AlwaysMixedArchitectures bool
	// ClusterAPIWorkers is the gate that lets a compute pool have management: ClusterAPI,
	// from 4.23. The zero Gate never does.
	ClusterAPIWorkers Gate
	// NoSingleNode refuses a control plane of one machine.
	NoSingleNode bool
	// Fencing and Arbiter allow the two ways to run a control plane of two, from 4.19.
	Fencing, Arbiter bool
	// DiskSetup allows a pool's diskSetup to have entries.
	DiskSetup bool
	// IPv6 allows IPv6 and dual-stack clusters.
	IPv6 bool
	// AnyMachineFamilies leaves the IP families of a dual-stack cluster's machine networks
	// to the provider, from 4.22. Otherwise there must be one of each.
	AnyMachineFamilies bool
	// IPv4First makes each network list of a dual-stack cluster start with IPv4.
	IPv4First bool
	// MinMTU and MaxMTU are the range of clusterNetworkMTU. With 0, it cannot be set.
	MinMTU, MaxMTU int32
	// OptionalCapabilities are those that a cloud needs, and this platform does not:
	// [CapabilityCloudCredential] or [CapabilityCloudControllerManager].
	OptionalCapabilities []Capability
}

// CheckRules reports what the platform does not allow of the common fields.
func (c *Cluster) CheckRules(out *Diagnostics, rules Rules) {
	c.checkName(out, rules)
	c.checkModes(out, rules)
	c.checkPools(out, rules)
	c.checkControlPlane(out, rules)
	c.checkNetworking(out, rules)

	for _, needed := range []Capability{CapabilityCloudCredential, CapabilityCloudControllerManager} {
		isFine := c.Config.Capabilities.On(needed) || slices.Contains(rules.OptionalCapabilities, needed)
		if at := Field("capabilities"); !isFine && !c.Invalid(at.Child("baselineCapabilitySet")) {
			out.Error(at, CodeMissing, "%s must be on for platform %s", needed, c.platform).
				Hint("add it to additionalEnabledCapabilities")
		}
	}
}

func (c *Cluster) checkName(out *Diagnostics, rules Rules) {
	at, name := Field("metadata", "name"), c.Config.Metadata.Name
	if rules.NameStartsWithLetter && name != "" && (name[0] < 'a' || name[0] > 'z') {
		out.Error(at, CodeInvalid, "must start with a lowercase letter on platform %s", c.platform)
	}
	if rules.NameWithoutDots && strings.Contains(name, ".") {
		out.Error(at, CodeInvalid, "cannot have a dot on platform %s", c.platform)
	}
}

func (c *Cluster) checkModes(out *Diagnostics, rules Rules) {
	if allowed := append([]Publish{PublishExternal}, rules.Publish...); !slices.Contains(allowed, c.Config.Publish) {
		c.unsupported(out, Field("publish"), string(c.Config.Publish)).Hint("use %s", text.Or(allowed))
	}
	if mode := c.Config.CredentialsMode; mode != "" && !slices.Contains(rules.CredentialsModes, mode) {
		d := c.unsupported(out, Field("credentialsMode"), string(mode))
		if len(rules.CredentialsModes) == 0 {
			d.Hint("leave it out")
		} else {
			d.Hint("use %s, or leave it out", text.Or(rules.CredentialsModes))
		}
	}
}

func (c *Cluster) checkPools(out *Diagnostics, rules Rules) {
	controlPlane := c.pools[0]
	gate := rules.MixedArchitectures
	mayMix := rules.AlwaysMixedArchitectures || gate.Name != "" && c.Config.GateOn(gate) ||
		c.Invalid(controlPlane.Path.Child("architecture"))
	for _, pool := range c.pools {
		if pool.Name == PoolEdge && !rules.EdgePool {
			c.unsupported(out, pool.Path.Child("name"), "an edge pool")
		}
		c.checkDiskSetup(out, pool.Path, pool, rules)
		c.checkManagement(out, pool.Path, pool.PoolSpec, rules)
		at := pool.Path.Child("architecture")
		if rules.Architectures != nil && !slices.Contains(rules.Architectures, pool.Architecture) {
			c.unsupported(out, at, string(pool.Architecture)).Hint("use %s", text.Or(rules.Architectures))
		} else if pool.Architecture != controlPlane.Architecture && !mayMix {
			d := out.Error(at, CodeConflict, "is %s, but the control plane is %s", pool.Architecture, controlPlane.Architecture).
				Hint("each pool is amd64 unless it says otherwise: write the same architecture in all")
			if gate.Name != "" {
				d.Hint("or turn on the feature gate %s", gate.Name)
			}
		}
	}
}

func (c *Cluster) checkDiskSetup(out *Diagnostics, at Path, pool commonPool, rules Rules) {
	if len(pool.DiskSetup) > 0 && !rules.DiskSetup {
		c.unsupported(out, at.Child("diskSetup"), "setting up further disks")
	}
}

func (c *Cluster) checkNetworking(out *Diagnostics, rules Rules) {
	networking := &c.Config.Networking
	if _, ipv6 := networking.IPFamilies(); ipv6 && !rules.IPv6 {
		c.unsupported(out, Field("networking", "serviceNetwork"), "IPv6, alone or in a dual stack,")
	}
	if at := Field("networking", "machineNetwork"); c.profile.machineFamilies && networking.DualStack() && !rules.AnyMachineFamilies {
		first := networking.MachineNetwork[0].CIDR.Addr()
		hasBoth := slices.ContainsFunc(networking.MachineNetwork, func(n MachineNetwork) bool { return n.CIDR.Addr().Is4() != first.Is4() })
		if !hasBoth && !c.Invalid(at) {
			out.Error(at, CodeConflict, providerv1.NeedsBothFamilies)
		}
	}
	for _, list := range networking.firstNetworks() {
		if rules.IPv4First && networking.DualStack() && list.first.Addr().Is6() {
			out.Error(list.path(), CodeUnsupported, "must start with an IPv4 network on platform %s, at OpenShift %s", c.platform, c.Release)
		}
	}
	mtu := networking.ClusterNetworkMTU
	if mtu == 0 {
		return
	}
	switch at := Field("networking", "clusterNetworkMTU"); {
	case rules.MaxMTU == 0:
		c.unsupported(out, at, "setting the MTU")
	case mtu < rules.MinMTU || mtu > rules.MaxMTU:
		out.Error(at, CodeInvalid, "must be from %d to %d", rules.MinMTU, rules.MaxMTU)
	case networking.NetworkType != "OVNKubernetes":
		out.Error(at, CodeConflict, "can be set only with networkType OVNKubernetes")
	}
}

func (c *Cluster) unsupported(out *Diagnostics, at Path, what string) Diagnostic {
	return out.Error(at, CodeUnsupported, "%s is not supported on platform %s", what, c.platform)
}
