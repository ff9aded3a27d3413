package config

import "github.com/capigen/capigen/sdk"

// Platform is platform.nutanix.
type Platform struct {
	PrismCentral   PrismCentral   `json:"prismCentral" required:"true" doc:"The Prism Central that manages the machines."`
	PrismElements  []PrismElement `json:"prismElements" required:"true" doc:"Exactly one Prism Element: the cluster of the pools that name no failure domain."`
	SubnetUUIDs    []string       `json:"subnetUUIDs" required:"true" doc:"Up to 32 subnets for those pools: one network interface each, in order."`
	FailureDomains []Domain       `json:"failureDomains" doc:"Further places where machines can run. A pool uses only those that it names."`
	sdk.VIPFields
	sdk.DNSRecordsFields

	PreloadedOSImageName string `json:"preloadedOSImageName" doc:"Name of a boot image that Prism Central has. When absent it is <infra ID>-rhcos, which the installer uploads."`
	ClusterOSImage       string `json:"clusterOSImage" doc:"Where the installer gets the image that it uploads. No effect on the objects."`
	PrismAPICallTimeout  int    `json:"prismAPICallTimeout" min:"1" default:"10" doc:"Minutes that the installer waits for a call to Prism. No effect on the objects."`
}

// PrismCentral is the server that the cluster talks to.
type PrismCentral struct {
	Endpoint Endpoint `json:"endpoint" doc:"Where it listens. Required."`
	Username string   `json:"username" secret:"true" doc:"Name to log in with; $NUTANIX_USER when absent. Needed only to write the Secret and for capigen discover."`
	Password string   `json:"password" secret:"true" doc:"The user's password; $NUTANIX_PASSWORD when absent. Needed only to write the Secret and for capigen discover."`
}

// An Endpoint is where a Prism listens.
type Endpoint struct {
	Address string `json:"address" required:"true" doc:"Host name in lowercase, or IP address, with no scheme and no port."`
	Port    int32  `json:"port" required:"true" min:"1" max:"65535" doc:"Usually 9440."`
}

// A PrismElement is a cluster of Nutanix hosts.
type PrismElement struct {
	UUID     string   `json:"uuid" required:"true" doc:"The Prism Element's UUID."`
	Endpoint Endpoint `json:"endpoint" doc:"Where it listens. Required, though it has no effect on the objects."`
	Name     string   `json:"name" doc:"Its name. No effect on the objects."`
}

// A Domain is an entry of failureDomains.
type Domain struct {
	Name              string        `json:"name" required:"true" maxLength:"64" doc:"What a pool's failureDomains calls it. From 4.20 it names an object, so use a DNS name."`
	PrismElement      DomainElement `json:"prismElement" required:"true" doc:"The cluster of hosts."`
	SubnetUUIDs       []string      `json:"subnetUUIDs" required:"true" doc:"Up to 32 subnets: one network interface each, in order. Several need the feature gate NutanixMultiSubnets."`
	StorageContainers []Reference   `json:"storageContainers" doc:"What a data disk's storageContainer.referenceName means here. Each entry needs a referenceName and a uuid."`
	DataSourceImages  []Reference   `json:"dataSourceImages" doc:"What a data disk's dataSourceImage.referenceName means here. Each entry needs a referenceName, and a uuid or a name."`
}

// A DomainElement is a [PrismElement] whose endpoint is optional, and is not checked.
type DomainElement struct {
	UUID     string `json:"uuid" required:"true" doc:"The Prism Element's UUID."`
	Endpoint struct {
		Address string `json:"address" doc:"Host name or IP address."`
		Port    int32  `json:"port" doc:"Usually 9440."`
	} `json:"endpoint" doc:"Where it listens. No effect on the objects."`
	Name string `json:"name" doc:"Its name. No effect on the objects."`
}

// A Reference is a storage container or an image.
type Reference struct {
	UUID          string `json:"uuid" doc:"Its UUID, which wins over the other two."`
	ReferenceName string `json:"referenceName" doc:"The name by which a data disk finds it in each failure domain."`
	Name          string `json:"name" doc:"Its name in Prism Central. Only an image is looked up by name, in the facts."`
}
