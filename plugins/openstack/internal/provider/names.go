package provider

const (
	// cloudName is the cloud's name inside the cluster, whatever the user calls it.
	cloudName = "openstack"
	// clusterIDKey marks the cluster's resources, in their tags and metadata.
	clusterIDKey = "openshiftClusterID"
)

// name returns the name of a resource, such as a role's security group.
func (p *plan) name(suffix string) string { return p.InfraID + "-" + suffix }

func (p *plan) tag() string { return clusterIDKey + "=" + p.InfraID }
