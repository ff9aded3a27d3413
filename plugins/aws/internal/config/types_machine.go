package config

// Machine is a pool's platform.aws, and defaultMachinePlatform.
type Machine struct {
	Zones           []string        `json:"zones" doc:"Zones, in the order in which they are used. By default those of the subnets, or else the region's that offer the instance type."`
	Type            string          `json:"type" doc:"EC2 instance type. By default the first of a built-in list that all of the pool's zones offer, starting with m6i.xlarge (arm64: m6g.xlarge; a single control-plane machine: 2xlarge)."`
	AMIID           string          `json:"amiID" doc:"Boot image. By default the fact aws.amis.<architecture>."`
	RootVolume      RootVolume      `json:"rootVolume" doc:"The root disk, which is always encrypted."`
	MetadataService MetadataService `json:"metadataService" doc:"The instance metadata service."`
	IAMProfile      string          `json:"iamProfile" doc:"Name of an existing instance profile. By default <infra ID>-master-profile or <infra ID>-worker-profile."`
	IAMRole         string          `json:"iamRole" doc:"Name of an existing role for the default profile. Not together with iamProfile. It changes no object."`
	SecurityGroups  []string        `json:"additionalSecurityGroupIDs" doc:"IDs of up to 10 more security groups; only with existing subnets."`

	CPUOptions    *CPUOptions    `json:"cpuOptions" since:"4.21" doc:"Processor settings. They replace the inherited ones whole."`
	HostPlacement *HostPlacement `json:"hostPlacement" since:"4.22" doc:"Dedicated Hosts, in the worker pool's own section only. It needs the feature gate AWSDedicatedHosts."`
}

// RootVolume is a machine's root disk.
type RootVolume struct {
	Type       string `json:"type" doc:"EBS type: gp2, gp3, io1, io2, st1, sc1 or standard. By default gp3, and gp2 in the edge pool. Up to 4.20, a section that sets it must set size too."`
	Size       int64  `json:"size" min:"0" default:"120" doc:"Size in GiB."`
	IOPS       int64  `json:"iops" min:"0" doc:"Provisioned IOPS: required for io1 and io2, optional for gp3. 0 leaves it to AWS."`
	Throughput *int32 `json:"throughput" since:"4.21" min:"125" max:"2000" doc:"MiB/s of a gp3 volume. From 4.22, at most a quarter of iops, or 750 without iops."`
	KMSKeyARN  string `json:"kmsKeyARN" doc:"ARN of the encryption key. By default the account's key for EBS."`
}

// MetadataService is how a machine may read its metadata.
type MetadataService struct {
	Authentication string `json:"authentication" enum:"Required,Optional" doc:"Required allows IMDSv2 only; Optional allows IMDSv1 too."`
}

// CPUOptions is the settings of a machine's processor.
type CPUOptions struct {
	ConfidentialCompute string `json:"confidentialCompute" required:"true" enum:"Disabled,AMDEncryptedVirtualizationNestedPaging" doc:"Turns AMD SEV-SNP off or on. It needs an instance type that supports it, such as m6a.xlarge."`
}

// SEVSNP reports whether the machine's memory is encrypted with AMD SEV-SNP.
func (m Machine) SEVSNP() bool {
	return m.CPUOptions != nil && m.CPUOptions.ConfidentialCompute == "AMDEncryptedVirtualizationNestedPaging"
}

// The values of hostPlacement.affinity.
const (
	affinityAny       = "AnyAvailable"
	affinityDedicated = "DedicatedHost"
)

// HostPlacement says which hosts the workers run on.
type HostPlacement struct {
	Affinity string    `json:"affinity" required:"true" enum:"AnyAvailable,DedicatedHost" doc:"DedicatedHost uses the hosts in dedicatedHost; AnyAvailable changes nothing."`
	Hosts    []HostRef `json:"dedicatedHost" doc:"Existing Dedicated Hosts, at most one in each of the pool's zones."`
}

// A HostRef is an entry of hostPlacement.dedicatedHost.
type HostRef struct {
	ID string `json:"id" required:"true" doc:"ID of the host."`
}
