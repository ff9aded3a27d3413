package config

// Platform is platform.aws.
type Platform struct {
	Region  string   `json:"region" required:"true" doc:"Region that holds the cluster, such as us-east-1."`
	Subnets []string `json:"subnets" doc:"IDs of existing subnets, all in one VPC and in any order. Without them, the cluster gets a VPC of its own. Deprecated from 4.19: use vpc.subnets."`
	VPC     VPC      `json:"vpc" doc:"An existing VPC."`

	IPFamily string `json:"ipFamily" since:"4.22" enum:"IPv4,DualStackIPv4Primary,DualStackIPv6Primary" default:"IPv4" doc:"The cluster's IP stack. Dual stack needs the feature gate AWSDualStackInstall, and both families in clusterNetwork and serviceNetwork."`

	UserTags                      map[string]string `json:"userTags" doc:"Up to 25 extra tags for the cluster's resources and machines."`
	PropagateUserTags             bool              `json:"propagateUserTags" doc:"Whether the cluster's operators tag what they create too. At 4.17 it makes the rules for tags stricter; later they always are."`
	ExperimentalPropagateUserTags *bool             `json:"experimentalPropagateUserTags" until:"4.19" noEffect:"true" deprecated:"true" doc:"Use propagateUserTags, which this replaces when present."`

	BestEffortDeleteIgnition  bool  `json:"bestEffortDeleteIgnition" doc:"Whether to go on when the bootstrap data cannot be deleted from S3."`
	PreserveBootstrapIgnition *bool `json:"preserveBootstrapIgnition" deprecated:"true" doc:"Use bestEffortDeleteIgnition. The setting is on when either is true."`

	PublicIPv4Pool string `json:"publicIpv4Pool" doc:"ID of the account's own pool, from which public addresses are drawn. Not with publish: Internal."`
	AMIID          string `json:"amiID" deprecated:"true" doc:"Use defaultMachinePlatform.amiID, for which this stands in."`

	HostedZone         string            `json:"hostedZone" doc:"ID of an existing private Route 53 zone; only with existing subnets. It changes no object."`
	HostedZoneRole     string            `json:"hostedZoneRole" doc:"ARN of the role that may edit hostedZone. It needs credentialsMode Manual or Passthrough, and changes no object."`
	ServiceEndpoints   []ServiceEndpoint `json:"serviceEndpoints" doc:"Endpoints that replace those of AWS. capigen discover uses ec2 and iam. They change no object."`
	LBType             string            `json:"lbType" doc:"Load balancer of the router: Classic (the default) or NLB (the only choice in dual stack). It changes no object: those of the API are always NLBs."`
	UserProvisionedDNS string            `json:"userProvisionedDNS" enum:"Enabled,Disabled" default:"Disabled" doc:"Whether you provide the cluster's DNS records. From 4.18, Enabled needs a feature gate, which is on by default from 4.23. It changes no object."`
}

// VPC names existing subnets.
type VPC struct {
	Subnets []VPCSubnet `json:"subnets" doc:"Existing subnets. Not together with platform.aws.subnets."`
}

// A VPCSubnet is an entry of vpc.subnets.
type VPCSubnet struct {
	ID    string       `json:"id" required:"true" doc:"ID of the subnet."`
	Roles []SubnetRole `json:"roles" since:"4.19" allowEmpty:"true" doc:"What the subnet is for. Either every subnet has roles, or none has."`
}

// A Role is one use of a subnet.
type Role string

// The roles of subnets.
const (
	RoleClusterNode   Role = "ClusterNode"
	RoleEdgeNode      Role = "EdgeNode"
	RoleBootstrapNode Role = "BootstrapNode"
	RoleIngressLB     Role = "IngressControllerLB"
	RoleExternalLB    Role = "ControlPlaneExternalLB"
	RoleInternalLB    Role = "ControlPlaneInternalLB"
)

// A SubnetRole is an entry of a subnet's roles.
type SubnetRole struct {
	Type Role `json:"type" required:"true" enum:"ClusterNode,EdgeNode,BootstrapNode,IngressControllerLB,ControlPlaneExternalLB,ControlPlaneInternalLB" doc:"The role."`
}

// A ServiceEndpoint replaces the endpoint of one AWS service.
type ServiceEndpoint struct {
	Name string `json:"name" doc:"The service, such as ec2."`
	URL  string `json:"url" doc:"An https URL with no path or query. The scheme may be left out."`
}
