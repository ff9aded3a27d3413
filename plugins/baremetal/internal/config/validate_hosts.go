package config

import (
	"regexp"
	"slices"
	"strings"

	metal3 "github.com/metal3-io/baremetal-operator/apis/metal3.io/v1alpha1"

	"github.com/capigen/capigen/sdk"
)

var (
	bootMACAddress = regexp.MustCompile(`^[[:xdigit:]]{2}(:[[:xdigit:]]{2}){5}$`)
	deviceName     = regexp.MustCompile(`^/dev/(disk/by-path/)?[^/]+$`)

	hardwareProfiles = []string{"default", "unknown", "empty", "libvirt", "dell", "dell-raid", "openstack"}
)

func (c *Cluster) validateHosts(out *sdk.Diagnostics, network provisioningNetwork) {
	for _, h := range c.Hosts {
		c.validateName(out, h)
		c.validateBootMAC(out, h)
		c.validateBMC(out, h, network)
		c.validateNetworkConfig(out, h)
		validateRootDevice(out, h)
	}
	c.validateUnique(out, func(h *Host) string { return h.Name }, "name")
	c.validateUnique(out, func(h *Host) string { return strings.ToLower(h.BootMACAddress) }, "bootMACAddress")
	c.validateUnique(out, func(h *Host) string { return h.BMC.Address }, "bmc", "address")
	c.validateArbiters(out)
	if c.HasObjects() {
		c.validateCount(out)
	}
}

func (c *Cluster) validateUnique(out *sdk.Diagnostics, value func(*Host) string, keys ...string) {
	for i, first := range sdk.RepeatsFunc(c.Hosts, value) {
		if h := c.Hosts[i]; value(h) != "" {
			out.Error(h.Path.Child(keys...), sdk.CodeDuplicate, "is also that of %s", c.Hosts[first].Path)
		}
	}
}

func (c *Cluster) validateName(out *sdk.Diagnostics, h *Host) {
	const maxName = 253
	at := h.Path.Child("name")
	excess := max(len(h.BMCSecret()), len(h.NetworkSecret())) - maxName
	switch {
	case h.Name == "" && c.agentBased:
	case h.Name == "":
		out.Error(at, sdk.CodeMissing, "is required")
	case excess > 0:
		out.Error(at, sdk.CodeInvalid, "may have %d characters at most, since it starts the names of the host's Secrets", len(h.Name)-excess)
	case !sdk.IsDNSName(h.Name):
		out.Error(at, sdk.CodeInvalid, "is not a DNS name").
			Hint(`use lowercase letters, digits, "-" and ".", with a letter or digit at each end`)
	case sdk.IsUUID(h.Name):
		out.Error(at, sdk.CodeInvalid, "is a UUID, which a cluster refuses as the name of a BareMetalHost")
	}
}

func (c *Cluster) validateBootMAC(out *sdk.Diagnostics, h *Host) {
	switch at := h.Path.Child("bootMACAddress"); {
	case h.BootMACAddress == "" && c.agentBased:
		out.Warning(at, sdk.CodeRisky, "is not given, and the agent-based installer needs it unless agent-config.yaml lists the hosts")
	case h.BootMACAddress == "":
		out.Error(at, sdk.CodeMissing, "is required")
	case !bootMACAddress.MatchString(h.BootMACAddress):
		out.Error(at, sdk.CodeInvalid, `must be six pairs of hex digits, joined by ":"`)
	}
}

func (c *Cluster) validateBMC(out *sdk.Diagnostics, h *Host, network provisioningNetwork) {
	at := h.addressPath()
	if h.BMC.Address == "" {
		if !c.agentBased {
			out.Error(at, sdk.CodeMissing, "is required").Hint("only a config for the agent-based installer has none, and then on every host")
		}
		return
	}
	name := parseBMCAddress(out, at, h.BMC.Address)
	if name == "" {
		return
	}
	if network.mode == networkDisabled && !drivers[name].virtualMedia {
		out.Error(at, sdk.CodeConflict, "the driver %s needs a provisioning network, and that is Disabled", name).
			Hint("use one that boots from virtual media, as in %s", exampleAddress)
	}
	if h.Boot() == metal3.UEFISecureBoot && !drivers[name].secureBoot {
		out.Error(h.Path.Child("bootMode"), sdk.CodeConflict, "the BMC's driver, %s, cannot turn on secure boot", name).
			Hint("use UEFI, or a Redfish address")
	}
}

func validateRootDevice(out *sdk.Diagnostics, h *Host) {
	if h.HardwareProfile != "" && !slices.Contains(hardwareProfiles, h.HardwareProfile) {
		out.Warning(h.Path.Child("hardwareProfile"), sdk.CodeRisky, "is none that the cluster knows").
			Hint("use rootDeviceHints, or one of %s", strings.Join(hardwareProfiles, ", "))
	}
	hints := h.RootDeviceHints
	if hints == nil || hints.DeviceName == "" || deviceName.MatchString(hints.DeviceName) {
		return
	}
	d := out.Error(h.Path.Child("rootDeviceHints", "deviceName"), sdk.CodeInvalid, "must be /dev/<name> or /dev/disk/by-path/<name>")
	if strings.HasPrefix(hints.DeviceName, "/dev/disk/by-id/") {
		d.Hint("to choose a disk by its identity, use wwn or serialNumber")
	}
}
