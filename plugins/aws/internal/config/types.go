package config

// Platform is platform.aws.
type Platform struct {
	Region  string   `json:"region" required:"true" doc:"Region that holds the cluster, such as us-east-1."`
	Subnets []string `json:"subnets" doc:"IDs of existing subnets, all in one VPC and in any order. Without them, the cluster gets a VPC of its own."`
	VPC     VPC      `json:"vpc" doc:"Newer spelling of subnets."`

	UserTags                      map[string]string `json:"userTags" doc:"Up to 25 extra tags for the cluster's resources and machines."`
	PropagateUserTags             bool              `json:"propagateUserTags" doc:"Whether the cluster's operators tag what they create too. It makes the rules for tags stricter."`
	ExperimentalPropagateUserTags *bool             `json:"experimentalPropagateUserTags" deprecated:"true" doc:"Use propagateUserTags, which this replaces when present."`

	BestEffortDeleteIgnition  bool  `json:"bestEffortDeleteIgnition" doc:"Whether to go on when the bootstrap data cannot be deleted from S3."`
	PreserveBootstrapIgnition *bool `json:"preserveBootstrapIgnition" deprecated:"true" doc:"Use bestEffortDeleteIgnition. The setting is on when either is true."`

	PublicIPv4Pool string `json:"publicIpv4Pool" doc:"ID of the account's own pool, from which public addresses are drawn. Not with publish: Internal."`
	AMIID          string `json:"amiID" deprecated:"true" doc:"Use defaultMachinePlatform.amiID, for which this stands in."`

	HostedZone         string            `json:"hostedZone" doc:"ID of an existing private Route 53 zone; only with existing subnets. It changes no object."`
	HostedZoneRole     string            `json:"hostedZoneRole" doc:"ARN of the role that may edit hostedZone. It needs credentialsMode Manual or Passthrough, and changes no object."`
	ServiceEndpoints   []ServiceEndpoint `json:"serviceEndpoints" doc:"Endpoints that replace those of AWS. capigen discover uses ec2 and iam. They change no object."`
	LBType             string            `json:"lbType" default:"Classic" doc:"Load balancer of the router: Classic or NLB. It changes no object: those of the API are always NLBs."`
	UserProvisionedDNS string            `json:"userProvisionedDNS" enum:"Enabled,Disabled" default:"Disabled" doc:"Whether you provide the cluster's DNS records. It changes no object."`
}

// VPC is the newer way to name existing subnets.
type VPC struct {
	Subnets []VPCSubnet `json:"subnets" doc:"Existing subnets. Not together with platform.aws.subnets."`
}

// A VPCSubnet is an entry of vpc.subnets.
type VPCSubnet struct {
	ID    string       `json:"id" required:"true" doc:"ID of the subnet."`
	Roles []SubnetRole `json:"roles" doc:"What the subnet is for. Not supported yet."`
}

// A SubnetRole is one use of a subnet.
type SubnetRole struct {
	Type string `json:"type" enum:"ClusterNode,EdgeNode,BootstrapNode,IngressControllerLB,ControlPlaneExternalLB,ControlPlaneInternalLB" doc:"The role."`
}

// A ServiceEndpoint replaces the endpoint of one AWS service.
type ServiceEndpoint struct {
	Name string `json:"name" doc:"The service, such as ec2."`
	URL  string `json:"url" doc:"An https URL with no path or query. The scheme may be left out."`
}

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
}

// RootVolume is a machine's root disk.
type RootVolume struct {
	Type      string `json:"type" doc:"EBS type: gp2, gp3, io1, io2, st1, sc1 or standard. By default gp3, and gp2 in the edge pool. A section that sets it must set size too."`
	Size      int64  `json:"size" min:"0" default:"120" doc:"Size in GiB."`
	IOPS      int64  `json:"iops" min:"0" doc:"Provisioned IOPS: required for io1 and io2, optional for gp3. 0 leaves it to AWS."`
	KMSKeyARN string `json:"kmsKeyARN" doc:"ARN of the encryption key. By default the account's key for EBS."`
}

// MetadataService is how a machine may read its metadata.
type MetadataService struct {
	Authentication string `json:"authentication" enum:"Required,Optional" doc:"Required allows IMDSv2 only; Optional allows IMDSv1 too."`
}
