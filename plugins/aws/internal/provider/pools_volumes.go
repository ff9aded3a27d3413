package provider

import (
	"cmp"
	"slices"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/aws/internal/config"
)

type blockDevice = machinev1beta1.BlockDeviceMappingSpec

func applyVolume(v config.PoolVolume, ebs *machinev1beta1.EBSBlockDeviceSpec) {
	if v.Type != "" {
		ebs.VolumeType = &v.Type
	}
	if v.Size != 0 {
		ebs.VolumeSize = &v.Size
	}
	ebs.Iops = cmp.Or(v.IOPS, ebs.Iops)
	ebs.ThroughputMib = cmp.Or(v.Throughput, ebs.ThroughputMib)
	if v.Throughput != nil && *v.Throughput == 0 {
		ebs.ThroughputMib = nil
	}
	if v.KMSKeyARN != "" {
		ebs.Encrypted, ebs.KMSKey = new(true), machinev1beta1.AWSResourceReference{ARN: &v.KMSKeyARN}
	}
}

func applyDataVolumes(volumes []config.DataVolume, spec *machineSpec) {
	for _, v := range volumes {
		if deviceIndex(spec, v.DeviceName) < 0 {
			spec.BlockDevices = append(spec.BlockDevices, blockDevice{DeviceName: &v.DeviceName})
		}
		device := &spec.BlockDevices[deviceIndex(spec, v.DeviceName)]
		device.EBS = cmp.Or(device.EBS, &machinev1beta1.EBSBlockDeviceSpec{Encrypted: new(true)})
		applyVolume(config.PoolVolume{
			Type: v.Type, Size: v.Size, IOPS: v.IOPS, Throughput: v.Throughput, KMSKeyARN: ptr.Deref(v.KMSKeyARN, ""),
		}, device.EBS)
		device.EBS.KMSKey.ARN = cmp.Or(v.KMSKeyARN, device.EBS.KMSKey.ARN) // an empty one too
	}
}

// rootDevice returns the index of the root disk, which has no device name or that of RHCOS's root, or -1.
func rootDevice(spec *machineSpec) int {
	return deviceIndex(spec, config.RootDevice)
}

func deviceIndex(spec *machineSpec, name string) int {
	return slices.IndexFunc(spec.BlockDevices, func(d blockDevice) bool { return deviceName(d) == name })
}

func deviceName(d blockDevice) string { return ptr.Deref(d.DeviceName, config.RootDevice) }

// ensureRootVolume returns the root disk's volume, and adds one to a spec that leaves it to the image.
func ensureRootVolume(spec *machineSpec) *machinev1beta1.EBSBlockDeviceSpec {
	if rootDevice(spec) < 0 {
		spec.BlockDevices = append(spec.BlockDevices, blockDevice{})
	}
	root := &spec.BlockDevices[rootDevice(spec)]
	root.EBS = cmp.Or(root.EBS, &machinev1beta1.EBSBlockDeviceSpec{})
	return root.EBS
}

// volumeOf returns a volume, which may be nil, in the install-config's terms.
func volumeOf(ebs *machinev1beta1.EBSBlockDeviceSpec) config.RootVolume {
	if ebs == nil {
		return config.RootVolume{}
	}
	return config.RootVolume{
		Type:       ptr.Deref(ebs.VolumeType, ""),
		Size:       ptr.Deref(ebs.VolumeSize, 0),
		IOPS:       ptr.Deref(ebs.Iops, 0),
		Throughput: ebs.ThroughputMib,
		KMSKeyARN:  ptr.Deref(ebs.KMSKey.ARN, ""),
	}
}

// rootEBS returns nil if the spec leaves the root disk to the image.
func rootEBS(spec *machineSpec) *machinev1beta1.EBSBlockDeviceSpec {
	if i := rootDevice(spec); i >= 0 {
		return spec.BlockDevices[i].EBS
	}
	return nil
}

func namesKey(ebs *machinev1beta1.EBSBlockDeviceSpec) bool {
	return ptr.Deref(ebs.KMSKey.ARN, "") != "" || ptr.Deref(ebs.KMSKey.ID, "") != ""
}
