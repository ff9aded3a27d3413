package provider

import "github.com/capigen/capigen/sdk"

// The names that the installer gives, and that the Machine API's webhook assumes.

const credentialsSecret = "gcp-cloud-credentials" //nolint:gosec // the name of a Secret

func networkName(infraID string) string { return infraID + "-network" }

func subnetName(infraID, pool string) string { return infraID + "-" + pool + "-subnet" }

// workerTag is the network tag by which firewall rules find the compute machines.
func workerTag(infraID string) string { return infraID + "-" + sdk.PoolWorker }

func ownerLabel(infraID string) string { return "kubernetes-io-cluster-" + infraID }

// rhcosImage returns Red Hat's image of a build.
func rhcosImage(build string, architecture sdk.Architecture) string {
	suffix := "x86-64"
	if architecture == sdk.ARM64 {
		suffix = "aarch64"
	}
	return "projects/rhcos-cloud/global/images/rhcos-" + build + "-gcp-" + suffix
}
