package discover_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"github.com/capigen/capigen/plugins/azure/internal/azuretest"
	"github.com/capigen/capigen/plugins/azure/internal/discover"
	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

type (
	cluster = azuretest.Cluster
	routes  = azuretest.Routes
)

// The ends of the paths that Discover asks for.
const (
	tokenPath    = "/oauth2/v2.0/token"
	skusPath     = "/providers/Microsoft.Compute/skus"
	versionsPath = "/locations/eastus/publishers/acme/artifacttypes/vmimage/offers/os/skus/gen2/versions"
	imagePath    = versionsPath + "/1.10.0"
	networkPath  = "/resourceGroups/net-rg/providers/Microsoft.Network/virtualNetworks/shared"
	addressPath  = networkPath + "/CheckIPAddressAvailability"
	keySetPath   = "/subscriptions/" + azuretest.Tenant + "/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks"
)

// Parts of configs that name what [azure] has. The key set is in another subscription.
const (
	image  = "osImage: {publisher: acme, offer: os, sku: gen2, version: latest}"
	keySet = "diskEncryptionSet: {subscriptionId: " + azuretest.Tenant + ", resourceGroup: keys, name: disks}"
)

func everything() cluster {
	return cluster{Platform: azuretest.Network, Defaults: image + ", osDisk: {" + keySet + "}"}
}

// A sku is a VM size that suits any pool, but for what its fields change.
type sku struct {
	name, zones, zoneDetails, restrictions string
	capabilities                           map[string]string
}

func (s sku) String() string {
	capabilities := map[string]string{
		"vCPUsAvailable": "4", "MemoryGB": "16", "CpuArchitectureType": "x64", "PremiumIO": "True",
		"HyperVGenerations": "v2, V1", "AcceleratedNetworkingEnabled": "true",
	}
	maps.Copy(capabilities, s.capabilities)
	var pairs []string
	for name, value := range capabilities {
		pairs = append(pairs, fmt.Sprintf(`{"name": %q, "value": %q}`, name, value))
	}
	return fmt.Sprintf(`{"resourceType": "virtualMachines", "name": %q, "locations": ["EastUS"], "capabilities": [%s], "restrictions": [%s],
		"locationInfo": [{"location": "westus", "zones": ["9"]}, {"location": "EastUS", "zones": %s, "zoneDetails": [%s]}]}`,
		s.name, strings.Join(pairs, ","), s.restrictions, cmp.Or(s.zones, `["2", "3", "1"]`), s.zoneDetails)
}

func ok(body string) http.HandlerFunc { return azuretest.Reply(http.StatusOK, body) }

// skus serves the masters' default size, and on a second page the workers' as given.
func skus(worker sku) http.HandlerFunc {
	worker.name = "Standard_D4s_v3"
	return func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("page") == "" {
			ok(fmt.Sprintf(`{"value": [%s, %s], "nextLink": "https://%s%s?page=2"}`, sku{name: "Standard_D8s_v3"}, sku{name: "Unused"}, r.Host, r.URL.Path))(w, r)
			return
		}
		ok(fmt.Sprintf(`{"value": [%s, null, {}, {"resourceType": "disks", "name": "Standard_D8s_v3"}]}`, worker))(w, r)
	}
}

// network serves a virtual network whose control-plane subnet has the properties.
func network(masters string) http.HandlerFunc {
	return ok(`{"id": "/the/id", "properties": {"subnets": [null,
		{"name": "Masters", "properties": {` + masters + `}},
		{"name": "workers", "properties": {"addressPrefixes": ["fd00::/64", "10.0.128.0/24"]}}]}}`)
}

// azure returns a cloud in which [everything] is in order, but for the changes.
func azure(t *testing.T, changes routes) *azuretest.Server {
	t.Helper()
	all := routes{
		skusPath:     skus(sku{}),
		versionsPath: ok(`[{"name": "1.2.0"}, {"name": "1.10.0"}, {"name": "1.9.7"}]`),
		imagePath:    ok(`{"properties": {"hyperVGeneration": "V2", "plan": {"publisher": "Acme", "name": "gen2", "product": "os"}}}`),
		networkPath:  network(`"addressPrefix": "10.0.0.0/24"`),
		addressPath:  ok(`{"available": true}`),
		keySetPath:   ok(`{"properties": {"encryptionType": "EncryptionAtRestWithCustomerKey"}}`),
	}
	maps.Copy(all, changes)
	return azuretest.NewServer(t, all)
}

// client can dial nothing but the server, and hardly waits between tries.
func client(server *azuretest.Server) discover.Client {
	return discover.Client{Transport: server.Client(), Retry: policy.RetryOptions{RetryDelay: time.Millisecond}}
}

func run(t *testing.T, server *azuretest.Server, in sdktest.Input) sdktest.Result {
	t.Helper()
	p := provider.New()
	p.Discover = client(server).Discover
	return sdktest.New(t, p).Discover(t, in)
}
