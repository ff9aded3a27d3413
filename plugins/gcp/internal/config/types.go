package config

// Platform is platform.gcp.
type Platform struct {
	ProjectID string `json:"projectID" required:"true" doc:"Project that holds the cluster. It may be domain-scoped, as in example.com:name. From 4.23, one that starts with eu0: is in the sovereign cloud."`
	Region    string `json:"region" required:"true" doc:"Region that holds the cluster, such as us-central1."`

	Network            string `json:"network" doc:"Name of an existing VPC. By default the cluster gets its own, <infra ID>-network."`
	ControlPlaneSubnet string `json:"controlPlaneSubnet" doc:"Name of the control plane's subnet in that VPC."`
	ComputeSubnet      string `json:"computeSubnet" doc:"Name of the workers' subnet in that VPC. It may be the control plane's."`
	NetworkProjectID   string `json:"networkProjectID" doc:"Project that owns that VPC, if it is a shared one. It needs credentialsMode Passthrough or Manual."`
	FirewallRules      string `json:"firewallRulesManagement" since:"4.21" enum:"Managed,Unmanaged" doc:"Whether the installer makes the firewall rules. By default it does, except in a shared VPC where its login may not. Unmanaged needs network."`

	UserLabels []Label `json:"userLabels" doc:"Up to 32 labels for the cluster's resources."`
	UserTags   []Tag   `json:"userTags" doc:"Up to 50 existing Resource Manager tags for the cluster's resources."`

	UserProvisionedDNS string `json:"userProvisionedDNS" enum:"Enabled,Disabled" doc:"Enabled leaves the DNS records to you. Up to 4.20 it needs a feature gate. It changes no object."`
	DNS                *DNS   `json:"dns" since:"4.20" noEffect:"true" doc:"The cluster's DNS zones. It changes no object."`

	ServiceEndpoints []ServiceEndpoint `json:"serviceEndpoints" since:"4.19" until:"4.20" allowEmpty:"true" doc:"Other addresses for Google's APIs; it needs a feature gate. From 4.21, use endpoint."`
	Endpoint         *Endpoint         `json:"endpoint" since:"4.21" doc:"A Private Service Connect endpoint for Google's APIs. It needs network."`
}

// The values of firewallRulesManagement.
const (
	Managed   = "Managed"
	Unmanaged = "Unmanaged"
)

// A Label is an entry of userLabels.
type Label struct {
	Key   string `json:"key" required:"true" doc:"Up to 63 lowercase letters, digits, _ and -, with a letter first. It cannot start with kubernetes-io or openshift-io."`
	Value string `json:"value" required:"true" doc:"Up to 63 lowercase letters, digits, _ and -."`
}

// A Tag is an entry of userTags.
type Tag struct {
	ParentID string `json:"parentID" required:"true" doc:"Number of the organization, or ID of the project, that has the tag."`
	Key      string `json:"key" required:"true" doc:"Short name of the tag's key."`
	Value    string `json:"value" required:"true" doc:"Short name of its value."`
}

// DNS is the cluster's DNS zones.
type DNS struct {
	PrivateZone *PrivateZone `json:"privateZone" doc:"The private zone of a cluster in a shared VPC."`
}

// A PrivateZone is a zone of Cloud DNS.
type PrivateZone struct {
	Name      string `json:"name" required:"true" doc:"Name of the zone."`
	ProjectID string `json:"projectID" doc:"Project that holds it."`
}

// A ServiceEndpoint is an entry of serviceEndpoints.
type ServiceEndpoint struct {
	Name string `json:"name" required:"true" enum:"Compute,Container,CloudResourceManager,DNS,File,IAM,ServiceUsage,Storage,TagManager" doc:"The service. Only 4.19 has TagManager."`
	URL  string `json:"url" required:"true" doc:"Its address, as https://host[:port][/path]. 4.20 also takes a bare host name, and replaces the path."`
}

// An Endpoint is a Private Service Connect endpoint.
type Endpoint struct {
	Name           string `json:"name" required:"true" doc:"Name of the endpoint."`
	ClusterUseOnly *bool  `json:"clusterUseOnly" doc:"Whether only the cluster uses it; true when absent. With false, the installer and discover use it too."`
}
