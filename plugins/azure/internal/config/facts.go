package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// Facts is what only Azure can tell. No field has a `required` or `enum` tag: a fact
// is checked where it is used, so that a stale one stops neither generate nor discover.
type Facts struct {
	VMSizes           map[string]VMSize     `json:"vmSizes,omitempty" doc:"The VM size of each pool, by its name in any letter case."`
	MarketplaceImages []MarketplaceImage    `json:"marketplaceImages,omitempty" doc:"The images that pools name in osImage."`
	VirtualNetwork    *VirtualNetwork       `json:"virtualNetwork,omitempty" doc:"The network that platform.azure.virtualNetwork names."`
	RHCOSImages       map[string]RHCOSImage `json:"rhcosImages,omitempty" doc:"From 4.21, the marketplace images that pools boot by default, by architecture: amd64 or arm64."`
	NATGatewayZones   []string              `json:"natGatewayZones,omitempty" doc:"The region's zones that offer NAT gateways, for outboundType: NATGatewayMultiZone."`
	Account           *Account              `json:"account,omitempty" doc:"The IDs in the credentials file. They stand in for that file wherever no Secret is written."`

	ImageRecords sdk.ImageRecords `json:"imageRecords,omitempty" doc:"What discover found the entries of rhcosImages for, by architecture. An image without a record is taken to fit."`
}

// BootImages returns the fact rhcosImages. A marketplace image serves every region.
func (f *Facts) BootImages() sdk.BootImages {
	return sdk.BootImages{
		Key: "rhcosImages", Records: &f.ImageRecords,
		ID: func(a sdk.Architecture) string {
			if image, found := f.RHCOSImages[string(a)]; found {
				return cmp.Or(image.V2, "gallery") // that the marketplace has no image can go stale too
			}
			return ""
		},
		MadeUp: func(a sdk.Architecture) bool {
			image := f.RHCOSImages[string(a)]
			return IsMadeUpImage(image.V1) || IsMadeUpImage(image.V2)
		},
		Remove: func(a sdk.Architecture) { delete(f.RHCOSImages, string(a)) },
	}
}

// IsMadeUpImage reports whether urn is like those in the starter's facts.
func IsMadeUpImage(urn string) bool { return strings.HasPrefix(urn, "made-up:") }

// A VMSize is what a size offers in the cluster's region.
type VMSize struct {
	Zones                 []string `json:"zones,omitempty" doc:"Availability zones that offer the size; absent if the region has none."`
	HyperVGenerations     []string `json:"hyperVGenerations,omitempty" doc:"V1, V2 or both; required. With V2, machines boot the cluster's gen2 image."`
	AcceleratedNetworking bool     `json:"acceleratedNetworking" doc:"Whether the size offers accelerated networking."`
}

// A MarketplaceImage is the purchase plan of every version of an image.
type MarketplaceImage struct {
	Publisher     string `json:"publisher" doc:"The image's publisher, in any letter case."`
	Offer         string `json:"offer" doc:"The image's offer, in any letter case."`
	SKU           string `json:"sku" doc:"The image's SKU, in any letter case."`
	PlanPublisher string `json:"planPublisher,omitempty" doc:"The publisher as the purchase plan spells it, which the objects then use; absent if the image has no plan."`
}

// An RHCOSImage is the installer's boot image of one architecture.
type RHCOSImage struct {
	V1 string `json:"V1,omitempty" doc:"publisher:offer:sku:version of the image for Hyper-V generation 1."`
	V2 string `json:"V2,omitempty" doc:"The same for generation 2. Without it the stream has no marketplace image, and machines boot the cluster's gallery image."`
}

// VirtualNetwork is an existing network.
type VirtualNetwork struct {
	ID                     string `json:"id" doc:"Resource ID of the network; required."`
	InternalLoadBalancerIP string `json:"internalLoadBalancerIP" doc:"A free IPv4 address of the control-plane subnet, for the API's load balancer. Required, except on AzureStackCloud from 4.19."`

	AddressPrefixes []string            `json:"addressPrefixes,omitempty" doc:"The network's address ranges; required from 4.18."`
	Subnets         map[string][]string `json:"subnets,omitempty" doc:"The address ranges of each subnet that the config names; required from 4.18."`
}

// The values of an account's identity.
const (
	ServicePrincipal = "ServicePrincipal"
	Certificate      = "ServicePrincipalCertificate"
	ManagedIdentity  = "ManagedIdentity"
)

// An Account is a login without its secret.
type Account struct {
	SubscriptionID  string `json:"subscriptionID" doc:"The subscription that holds the cluster; required."`
	TenantID        string `json:"tenantID" doc:"The tenant of the identity; required."`
	ClientID        string `json:"clientID,omitempty" doc:"The identity's client ID; required for a service principal."`
	Identity        string `json:"identity" doc:"ServicePrincipal, ServicePrincipalCertificate or ManagedIdentity; required."`
	CertificatePath string `json:"certificatePath,omitempty" doc:"The clientCertificate of the credentials file; required for ServicePrincipalCertificate."`
}

// FindKey returns the key that is the name in any letter case, as Azure's names are. Of
// several, it takes the exact spelling, or else the first in sorted order.
func FindKey[V any](facts map[string]V, name string) (key string, found bool) {
	if _, exact := facts[name]; exact {
		return name, true
	}
	for k := range facts {
		if strings.EqualFold(k, name) && (!found || k < key) {
			key, found = k, true
		}
	}
	return key, found
}

// Describes reports whether the entry is about the image.
func (m MarketplaceImage) Describes(image Image) bool {
	return strings.EqualFold(m.Publisher, image.Publisher) && strings.EqualFold(m.Offer, image.Offer) && strings.EqualFold(m.SKU, image.SKU)
}

// SortedSet returns the distinct items of a list, sorted.
func SortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
