package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/external/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestRules(t *testing.T) {
	t.Parallel()
	const (
		plain  = "{}}\n"
		single = plain + "controlPlane: {replicas: 1}\n"
		few    = "capabilities: {baselineCapabilitySet: None, additionalEnabledCapabilities: [Ingress"
	)
	h := sdktest.New(t, provider.New())
	for _, row := range [][]string{
		{"4.17", "{platformName: acme}}"},
		{"4.17", "{cloudControllerManager: Own}}", "error platform.external.cloudControllerManager invalid-value"},
		{"4.17", plain + few + "]}", "error capabilities missing-field"},
		{"4.17", plain + few + ", CloudCredential]}"},
		{"4.17", "{cloudControllerManager: External}}\n" + few + ", CloudCredential]}", "error capabilities missing-field"},
		{"4.17", single},
		{"4.18", single, "error controlPlane.replicas conflict"},
		{"4.18", single + "bootstrapInPlace: {installationDisk: /dev/sda}"},
		{"4.21", plain + "arbiter: {replicas: 1}", "error arbiter not-supported"},
		{"4.22", plain + "arbiter: {replicas: 1}"},
		{"4.23", plain + "osImageStream: rhel-10"},
		{"5.0", plain + "arbiter: {replicas: 1, management: ClusterAPI}", "error arbiter.management not-supported"},
	} {
		in := sdktest.Input{Config: "apiVersion: v1\nbaseDomain: example.com\nmetadata: {name: demo}\nplatform: {external: " + row[1]}
		in.Release = sdktest.Release(t, row[0])
		result := h.Generate(t, in)
		if result.WantFindings(t, row[2:]...); len(result.Objects) > 0 {
			t.Errorf("got objects:\n%s", result.Stdout())
		}
	}
}
