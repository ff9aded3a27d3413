package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// PoolSettings is platform.aws in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	Type           string     `json:"type" doc:"EC2 instance type."`
	AMIID          string     `json:"amiID" doc:"Boot image. A pool of another architecture than its base's defaults to the fact aws.amis.<architecture>."`
	RootVolume     PoolVolume `json:"rootVolume" doc:"The root disk."`
	SecurityGroups []string   `json:"additionalSecurityGroupIDs" doc:"IDs of up to 10 security groups, which are added to the base's."`
	Spot           *Spot      `json:"spot" doc:"Spot instances; {} pays up to the on-demand price."`

	UserTags        map[string]string `json:"userTags" doc:"Tags of the machines, which are added to the base's. One of the same key replaces the base's."`
	DataVolumes     []DataVolume      `json:"dataVolumes" doc:"Further disks, which are added to the base's and encrypted. One of the same deviceName changes the base's."`
	MetadataService MetadataService   `json:"metadataService" doc:"The instance metadata service."`
	Subnet          string            `json:"subnet" doc:"A subnet's ID, or its Name tag. A subnet is in one zone, so a pool of several names one for each under sets."`
}

// A DataVolume is a disk besides the root disk. An absent key stays absent when it is encoded.
type DataVolume struct {
	DeviceName string  `json:"deviceName" required:"true" doc:"The device that EC2 attaches it as, such as /dev/sdb."`
	Type       string  `json:"type,omitempty" enum:"gp2,gp3,io1,io2,st1,sc1,standard" doc:"EBS type. By default EC2 chooses."`
	Size       int64   `json:"size,omitempty" min:"1" doc:"Size in GiB. Required, unless the base has the device."`
	IOPS       *int64  `json:"iops,omitempty" min:"0" doc:"Provisioned IOPS: required for io1 and io2, optional for gp3. 0 leaves it to AWS."`
	Throughput *int32  `json:"throughput,omitempty" since:"4.21" min:"0" doc:"MiB/s of a gp3 volume: 125 to 2000, and at most a quarter of iops. 0 leaves it to AWS."`
	KMSKeyARN  *string `json:"kmsKeyARN,omitempty" doc:"ARN of the encryption key. By default the account's key for EBS."`
}

// RootDevice is the device name of RHCOS's root disk.
const RootDevice = "/dev/xvda"

// PoolVolume is what a pool changes of its base's root disk.
type PoolVolume struct {
	Type       string `json:"type" enum:"gp2,gp3,io1,io2,st1,sc1,standard" doc:"EBS type."`
	Size       int64  `json:"size" min:"1" doc:"Size in GiB."`
	IOPS       *int64 `json:"iops" min:"0" doc:"Provisioned IOPS: required for io1 and io2, optional for gp3. 0 leaves it to AWS."`
	Throughput *int32 `json:"throughput" since:"4.21" min:"0" doc:"MiB/s of a gp3 volume: 125 to 2000, and at most a quarter of iops. 0 leaves it to AWS."`
	KMSKeyARN  string `json:"kmsKeyARN" doc:"ARN of the encryption key."`
}

// Spot is the terms of spot instances.
type Spot struct {
	MaxPrice string `json:"maxPrice" doc:"Most US dollars for an hour, such as 0.25. By default the on-demand price."`
}

// Validate checks the settings as they were written.
func (s PoolSettings) Validate(out *sdk.Diagnostics, at sdk.Path) {
	groups := at.Child("additionalSecurityGroupIDs")
	validateGroupCount(out, groups, len(s.SecurityGroups))
	if i := slices.Index(s.SecurityGroups, ""); i >= 0 {
		out.Error(groups.Index(i), sdk.CodeInvalid, "is empty")
	}
	for key, value := range s.UserTags {
		validatePoolTag(out, at.Child("userTags", key), key, value)
	}
	volumes := at.Child("dataVolumes")
	for i, volume := range s.DataVolumes {
		if volume.DeviceName == RootDevice {
			out.Error(volumes.Index(i).Child("deviceName"), sdk.CodeConflict, "is the root volume's").Hint("change that under rootVolume")
		}
	}
	for i, first := range sdk.RepeatsFunc(s.DataVolumes, func(v DataVolume) string { return v.DeviceName }) {
		out.Error(volumes.Index(i).Child("deviceName"), sdk.CodeDuplicate, "dataVolumes[%d] has it too", first)
	}
}

// ValidatePoolVolume checks a finished volume of a pool. at returns where the pool sets a key of [PoolVolume].
func ValidatePoolVolume(out *sdk.Diagnostics, volume RootVolume, at func(keys ...string) sdk.Path) {
	if needsIOPS(volume.Type) && volume.IOPS == 0 {
		out.Error(at("iops"), sdk.CodeMissing, "is required for a volume of type %s", volume.Type)
	}
	if takesNoIOPS(volume.Type) && volume.IOPS != 0 {
		out.Error(at("iops"), sdk.CodeConflict, "is %d, but a volume of type %s takes none", volume.IOPS, volume.Type).
			Hint("write 0, or use gp3, io1 or io2")
	}
	if volume.Throughput == nil || volume.Type != "gp3" {
		return
	}
	if problem := throughputProblem(volume); problem != "" {
		out.Error(at("throughput"), sdk.CodeConflict, "%s", problem).Hint(throughputHint)
	}
}

// Supports reports whether AWS has machines of the architecture.
func Supports(architecture sdk.Architecture) bool {
	return slices.Contains(architectures(), architecture)
}
