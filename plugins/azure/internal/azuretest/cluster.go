// Package azuretest has what the provider's tests share: a short way to write a
// cluster, and a stand-in for Azure on loopback.
package azuretest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// The login in [Credentials].
const (
	Subscription = "aaaaaaaa-0000-0000-0000-000000000001"
	Tenant       = "aaaaaaaa-0000-0000-0000-000000000002"
	ClientID     = "aaaaaaaa-0000-0000-0000-000000000003"
	Secret       = "made-up-secret"
)

const (
	// IDs are the entries of a credentials file that every login has.
	IDs = `"subscriptionId": "` + Subscription + `", "tenantId": "` + Tenant + `", "clientId": "` + ClientID + `"`
	// Credentials is a service principal's credentials file.
	Credentials = `{` + IDs + `, "clientSecret": "` + Secret + `"}`

	// Network is the fields of [Cluster.Platform] for an existing network.
	Network = "virtualNetwork: shared, networkResourceGroupName: net-rg, controlPlaneSubnet: masters, computeSubnet: workers"
	// Stack is the fields of [Cluster.Platform] for Azure Stack Hub.
	Stack = "cloudName: AzureStackCloud, armEndpoint: 'https://stack.example.com'"
)

// A Cluster is how a test's input differs from a small valid one. Unless it says
// otherwise, each field is the inside of a YAML flow mapping.
type Cluster struct {
	// Top is more lines for the top of the install-config.
	Top string
	// Name is metadata.name.
	Name string
	// Location replaces the region and baseDomainResourceGroupName.
	Location string
	// Platform is more fields of platform.azure.
	Platform string
	// Defaults, Master and Worker are the three machine sections.
	Defaults, Master, Worker string
	// MasterPool and WorkerPool are more fields of the pools themselves.
	MasterPool, WorkerPool string
	// Facts is the facts of the platform.
	Facts string
	// Credentials is the text of the credentials file, by default [Credentials].
	Credentials string
}

// Input writes the credentials file to a new working folder, and returns the cluster.
func (c Cluster) Input(tb testing.TB) sdktest.Input {
	tb.Helper()
	in := sdktest.Input{Facts: "azure: " + mapping(c.Facts) + "\n"}
	in.Config = fmt.Sprintf("apiVersion: v1\nmetadata: {name: %s}\nbaseDomain: example.com\nplatform: {azure: %s}\ncontrolPlane: %s\ncompute: [%s]\n%s\n",
		cmp.Or(c.Name, "demo"),
		mapping(cmp.Or(c.Location, "region: eastus, baseDomainResourceGroupName: dns"), c.Platform, "defaultMachinePlatform: "+mapping(c.Defaults)),
		mapping(c.MasterPool, "platform: {azure: "+mapping(c.Master)+"}"),
		mapping("name: worker", c.WorkerPool, "platform: {azure: "+mapping(c.Worker)+"}"),
		c.Top)
	in.WorkingDir, in.Environ = tb.TempDir(), []string{"AZURE_AUTH_LOCATION=login.json"}
	WriteFile(tb, filepath.Join(in.WorkingDir, "login.json"), cmp.Or(c.Credentials, Credentials))
	return in
}

func mapping(entries ...string) string {
	var written []string
	for _, entry := range entries {
		if entry != "" {
			written = append(written, entry)
		}
	}
	return "{" + strings.Join(written, ", ") + "}"
}

// WriteFile writes a file, and any folder that it needs.
func WriteFile(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	must(tb, os.WriteFile(path, []byte(text), 0o600))
}

// Findings spells out the abbreviations that keep tables of findings short: a path
// may start with $platform, $defaults, $master or $worker.
func Findings(findings ...string) []string {
	paths := strings.NewReplacer(
		"$platform", "platform.azure",
		"$defaults", "platform.azure.defaultMachinePlatform",
		"$master", "controlPlane.platform.azure",
		"$worker", "compute[0].platform.azure")
	full := make([]string, len(findings))
	for i, finding := range findings {
		full[i] = paths.Replace(finding)
	}
	return full
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
