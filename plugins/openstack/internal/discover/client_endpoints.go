package discover

import (
	"strings"

	"github.com/gophercloud/gophercloud/v2"
)

type service string

const (
	nova    service = "Nova"
	neutron service = "Neutron"
	cinder  service = "Cinder"
	glance  service = "Glance"
)

var services = map[service]struct {
	types   []string // in the catalog, best first
	version string   // the path below the endpoint, unless the catalog's URL ends in it
}{
	nova:    {types: []string{"compute"}},
	neutron: {types: []string{"network"}, version: "v2.0/"},
	cinder:  {types: []string{"volumev3", "block-storage", "block-store", "volume"}},
	glance:  {types: []string{"image"}, version: "v2/"},
}

// locate finds a service in the catalog. gophercloud's constructors also fetch a
// version document from the service's root, which not every cloud serves.
func (c *cloud) locate(name service) (*gophercloud.ServiceClient, error) {
	opts, version := c.endpoints, services[name].version
	for _, serviceType := range services[name].types {
		opts.Type = serviceType
		if url, err := c.client.EndpointLocator(opts); err == nil {
			root := strings.TrimSuffix(url, version)
			return &gophercloud.ServiceClient{ProviderClient: c.client, Endpoint: root, ResourceBase: root + version}, nil
		}
	}
	return nil, &gophercloud.ErrEndpointNotFound{}
}
