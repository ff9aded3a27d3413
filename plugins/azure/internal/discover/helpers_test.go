package discover_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"github.com/capigen/capigen/plugins/azure/internal/discover"
	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

// The ends of the paths that Discover asks for.
const (
	tokenPath    = "/oauth2/v2.0/token"
	skusPath     = "/providers/Microsoft.Compute/skus"
	versionsPath = "/locations/eastus/publishers/acme/artifacttypes/vmimage/offers/os/skus/gen2/versions"
	imagePath    = versionsPath + "/1.10.0"
	networkPath  = "/resourceGroups/net-rg/providers/Microsoft.Network/virtualNetworks/shared"
	addressPath  = networkPath + "/CheckIPAddressAvailability"
	keySetPath   = "/subscriptions/" + subscription + "/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks"
)

// Parts of configs that name what [azure] has. The key set is in another subscription.
const (
	image  = "osImage: {publisher: acme, offer: os, sku: gen2, version: latest}"
	keySet = "diskEncryptionSet: {subscriptionId: " + subscription + ", resourceGroup: keys, name: disks}"
)

func everything() cluster {
	return cluster{Platform: existingNetwork, Defaults: image + ", osDisk: {" + keySet + "}"}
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

func ok(body string) http.HandlerFunc { return reply(http.StatusOK, body) }

// skus serves the masters' default size, and on a second page the workers' as given.
func skus(worker sku) http.HandlerFunc {
	worker.name = "Standard_D4s_v3"
	return func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("page") == "" {
			ok(fmt.Sprintf(`{"value": [%s, %s], "nextLink": "https://%s%s?page=2"}`, sku{name: "Standard_D8s_v3"}, sku{name: "Unused"},
				r.Host, r.URL.Path))(w, r)
			return
		}
		ok(fmt.Sprintf(`{"value": [%s, null, {}, {"resourceType": "disks", "name": "Standard_D8s_v3"}]}`, worker))(w, r)
	}
}

// network serves a virtual network whose control-plane subnet has the properties.
func network(masters string) http.HandlerFunc {
	return ok(`{"id": "/the/id", "location": "eastus", "properties": {"addressSpace": {"addressPrefixes": ["10.0.128.0/17", "10.0.0.0/17"]},
		"subnets": [null,
		{"name": "Masters", "properties": {` + masters + `}},
		{"name": "workers", "properties": {"addressPrefixes": ["fd00::/64", "10.0.128.0/24"]}}]}}`)
}

// azure returns a cloud in which [everything] is in order, but for the changes.
func azure(t *testing.T, changes routes) *fake {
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
	return newFake(t, all)
}

// online can dial nothing but the server, and hardly waits between tries.
func online(server *fake) func(context.Context, *discover.Request, *discover.Response) {
	return discover.OnlineWith(policy.ClientOptions{Transport: server.Client(), Retry: policy.RetryOptions{RetryDelay: time.Millisecond}})
}

// against returns the provider, which calls only the server, and a small valid cluster with a login.
func against(t *testing.T, server *fake) *sdktest.Harness {
	t.Helper()
	p := provider.New()
	p.Discover = online(server)
	return sdktest.New(t, p).With(cluster{
		Platform: "region: eastus, baseDomainResourceGroupName: dns", Options: withLogin(t, servicePrincipal),
	})
}

// check discovers a cluster, and fails the test unless it gets these diagnostics.
func check(t *testing.T, server *fake, c cluster, diagnostics ...string) sdktest.Result {
	t.Helper()
	h := against(t, server)
	result := h.Discover(t, h.Input(t, c))
	h.Want(t, result, strings.Join(diagnostics, ";"))
	return result
}

// The login in [servicePrincipal].
const (
	subscription = "aaaaaaaa-0000-0000-0000-000000000001"
	tenant       = "aaaaaaaa-0000-0000-0000-000000000002"
	clientID     = "aaaaaaaa-0000-0000-0000-000000000003"
	secret       = "made-up-secret"
)

const (
	// ids are the entries of a credentials file that every login has.
	ids = `"subscriptionId": "` + subscription + `", "tenantId": "` + tenant + `", "clientId": "` + clientID + `"`
	// servicePrincipal is a service principal's credentials file.
	servicePrincipal = `{` + ids + `, "clientSecret": "` + secret + `"}`

	// existingNetwork is the fields of [cluster.Platform] for an existing network.
	existingNetwork = "virtualNetwork: shared, networkResourceGroupName: net-rg, controlPlaneSubnet: masters, computeSubnet: workers"
	// stack is the fields of [cluster.Platform] for Azure Stack Hub.
	stack = "cloudName: AzureStackCloud, armEndpoint: 'https://stack.example.com'"
)

type cluster = sdktest.Cluster

// withLogin returns the options of a machine whose credentials file has this text.
func withLogin(t *testing.T, file string) sdktest.Options {
	t.Helper()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "login.json"), file)
	return sdktest.Options{WorkingDir: dir, Environ: []string{"AZURE_AUTH_LOCATION=login.json"}}
}

func writeFile(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.WriteFile(path, []byte(text), 0o600))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
