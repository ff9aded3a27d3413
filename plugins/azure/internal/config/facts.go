package config

import "strings"

// Facts is what only Azure can tell. No field has a `required` or `enum` tag: a fact
// is checked where it is used, so that a stale one stops neither generate nor discover.
type Facts struct {
	VMSizes           map[string]VMSize  `json:"vmSizes,omitempty" doc:"The VM size of each pool, by its name in any letter case."`
	MarketplaceImages []MarketplaceImage `json:"marketplaceImages,omitempty" doc:"The images that pools name in osImage."`
	VirtualNetwork    *VirtualNetwork    `json:"virtualNetwork,omitempty" doc:"The network that platform.azure.virtualNetwork names."`
	Account           *Account           `json:"account,omitempty" doc:"The IDs in the credentials file. They stand in for that file wherever no Secret is written."`
}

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

// VirtualNetwork is an existing network.
type VirtualNetwork struct {
	ID                     string `json:"id" doc:"Resource ID of the network; required."`
	InternalLoadBalancerIP string `json:"internalLoadBalancerIP" doc:"A free IPv4 address of the control-plane subnet, for the API's load balancer; required."`
}

// The values of an account's identity.
const (
	ServicePrincipal = "ServicePrincipal"
	ManagedIdentity  = "ManagedIdentity"
)

// An Account is a login without its secret.
type Account struct {
	SubscriptionID string `json:"subscriptionID" doc:"The subscription that holds the cluster; required."`
	TenantID       string `json:"tenantID" doc:"The tenant of the identity; required."`
	ClientID       string `json:"clientID,omitempty" doc:"The identity's client ID; required for a service principal."`
	Identity       string `json:"identity" doc:"ServicePrincipal or ManagedIdentity; required."`
}

// SizeKey returns the key of VMSizes that is the name in any letter case. Of
// several, it takes the exact spelling, or else the first in sorted order.
func (f *Facts) SizeKey(name string) (key string, found bool) {
	if _, exact := f.VMSizes[name]; exact {
		return name, true
	}
	for k := range f.VMSizes {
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
