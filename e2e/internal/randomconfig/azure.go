package randomconfig

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// azure is the choices that all parts of one Azure cluster must agree on.
type azure struct {
	r       *rand.Rand
	release Release
	stack   bool
	// preview turns on the gates.
	preview bool
	// atHost allows encryptionAtHost, which from 4.21 no merge may join with a confidential disk.
	atHost bool

	platform, facts Object
}

// Azure returns a cluster on any Azure cloud. It has no account fact, so that any
// credentials file will do.
func Azure(r *rand.Rand, release Release) Cluster {
	a := &azure{r: r, release: release, preview: oneIn(r, 2), atHost: oneIn(r, 2)}
	a.chooseCloud()
	a.facts = Object{"vmSizes": azureSizes(r)}
	maybe(r, a.facts, "marketplaceImages", []Object{{"publisher": "acme", "offer": "os", "sku": "gen2", "planPublisher": "Acme"}})
	if release >= 21 {
		image := Object{"V1": "acme:rhcos:gen1:9.6", "V2": "acme:rhcos:gen2:9.6"}
		a.facts["rhcosImages"] = Object{"amd64": pick(r, image, image, Object{}), "arm64": image}
	}
	maybe(r, a.platform, "defaultMachinePlatform", a.machine())
	master, worker := a.machine(), a.machine()
	if oneIn(r, 5) {
		worker["osDisk"].(Object)["diskType"] = "Standard_LRS"
	}

	c := newCluster(r, release, "azure", a.platform, pick(r, master, master, nil), pick(r, worker, worker, nil))
	c.Facts = Object{"azure": a.facts}
	if a.preview {
		c.Config["featureSet"] = "TechPreviewNoUpgrade"
	} else if a.stack && oneIn(r, 2) {
		c.Config["featureSet"], c.Config["featureGates"] = "CustomNoUpgrade", []string{"ClusterAPIInstall=true"}
	}
	if c.Config["publish"] = pick(r, "External", "External", "Internal", "Mixed"); c.Config["publish"] == "Mixed" {
		c.Config["operatorPublishingStrategy"] = Object{pick(r, "apiserver", "ingress"): "Internal"}
	}
	a.addNetwork(c)
	if family, _ := a.platform["ipFamily"].(string); release >= 23 && strings.HasPrefix(family, "DualStack") {
		a.addIPv6(c)
	}
	architecture := pick(r, "amd64", "amd64", "amd64", "amd64", "arm64")
	for _, pool := range []Object{c.Config["controlPlane"].(Object), c.Config["compute"].([]Object)[0]} {
		pool["architecture"] = architecture
		if release >= 20 && a.preview && oneIn(r, 2) {
			a.addDataDisks(pool)
		}
	}
	return c
}

// chooseCloud makes the platform section, without its network and machines.
func (a *azure) chooseCloud() {
	r := a.r
	public := Object{"cloudName": "AzurePublicCloud", "region": pick(r, "eastus", "westeurope", "australiasoutheast")}
	a.platform = pick(r, public, public, public, public,
		Object{"cloudName": "AzureUSGovernmentCloud", "region": "usgovvirginia"},
		Object{"cloudName": "AzureChinaCloud", "region": "chinanorth3"},
		Object{"cloudName": "AzureStackCloud", "region": "local", "armEndpoint": "https://management.stack.example.com"})
	cloud := a.platform["cloudName"]
	a.stack = cloud == "AzureStackCloud"

	a.platform["baseDomainResourceGroupName"] = "dns"
	maybe(r, a.platform, "resourceGroupName", "own-rg")
	if cloud == "AzurePublicCloud" || cloud == "AzureUSGovernmentCloud" && a.release >= 22 {
		maybe(r, a.platform, "userTags", Object{"Team": "a:b/c", "cost-center": fmt.Sprint(r.IntN(100))})
	}
	if !a.stack && (a.release >= 20 && a.preview || a.release >= 22) {
		maybe(r, a.platform, "userProvisionedDNS", pick(r, "Enabled", "Disabled"))
	}
	if a.release >= 22 {
		maybe(r, a.platform, "allowSharedKeyAccess", a.stack || oneIn(r, 2))
		maybe(r, a.platform, "ipFamily", "IPv4")
		if a.preview && !a.stack && oneIn(r, 2) {
			a.platform["ipFamily"] = pick(r, "DualStackIPv4Primary", "DualStackIPv6Primary")
		}
	}
}

// azureSection returns a pool's platform.azure, which it adds if there is none.
func azureSection(pool Object) Object {
	if pool["platform"] == nil {
		pool["platform"] = Object{"azure": Object{}}
	}
	return pool["platform"].(Object)["azure"].(Object)
}
