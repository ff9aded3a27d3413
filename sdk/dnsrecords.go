package sdk

// DNSRecordsFields is the field of a platform whose nodes serve the DNS records of their
// virtual IP addresses. Embed it in the platform's struct, beside [VIPFields].
type DNSRecordsFields struct {
	DNSRecordsType string `json:"dnsRecordsType,omitempty" since:"4.21" noEffect:"true" enum:"Internal,External" doc:"Who serves the DNS records of the API and the router: the cluster (Internal, the default) or you. External needs a UserManaged load balancer and the feature gate OnPremDNSRecords. It changes no object."`
}

// CheckDNSRecords reports what dnsRecordsType needs and does not have.
func (c *Cluster) CheckDNSRecords(out *Diagnostics, fields DNSRecordsFields, vips VIPs) {
	if fields.DNSRecordsType != "External" {
		return
	}
	at := c.PlatformPath.Child("dnsRecordsType")
	c.RequireGate(out, at, "External", c.profile.externalDNSRecords)
	if !vips.UserManaged && !c.Invalid(c.PlatformPath.Child("loadBalancer")) {
		out.Error(at, CodeConflict, "External needs loadBalancer.type UserManaged")
	}
}
