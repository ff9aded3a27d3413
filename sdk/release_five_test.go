package sdk_test

import (
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	techPreview = "featureSet: TechPreviewNoUpgrade\n"
	noGates     = "featureSet: CustomNoUpgrade\n"
)

func generateAt(t *testing.T, release string, rules sdk.Rules, more string) sdktest.Result {
	t.Helper()
	p := provider(func(req *sdk.Request[none, none, none], out *sdk.Response) { req.CheckRules(&out.Diagnostics, rules) })
	p.Releases = sdk.Releases()
	in := sdktest.Input{Config: config("{}", more)}
	in.Release = sdktest.Release(t, release)
	return sdktest.New(t, p).Generate(t, in)
}

func TestCommonFieldsOfFive(t *testing.T) {
	t.Parallel()
	const key = "pki.signerCertificates.key."
	pki := func(key string) string { return techPreview + "pki: {signerCertificates: {key: {" + key + "}}}" }
	const listed = "capabilities.additionalEnabledCapabilities"
	capabilities := func(names string) string {
		return "capabilities: {baselineCapabilitySet: v4.18, additionalEnabledCapabilities: [" + names + "]}"
	}
	const logins = "controlPlane.fencing.credentials"
	fencing := func(first, second string) string {
		return "controlPlane: {replicas: 2, fencing: {credentials: [\n" +
			"{username: u, password: p, address: 'redfish+https://a/1', " + first + "},\n" +
			"{username: u, password: p, address: 'redfish+https://b/1', " + second + "}]}}"
	}
	for _, tt := range []struct {
		release, more string
		want          []string
	}{
		{"4.22", noGates + "osImageStream: rhel-9", []string{"error osImageStream conflict"}},
		{"4.23", noGates + "osImageStream: rhel-9", nil},
		{"4.23", noGates + "osImageStream: rhel-10", []string{"error osImageStream conflict"}},
		{"5.0", noGates + "osImageStream: rhel-9", []string{"error osImageStream conflict"}},
		{"5.0", noGates + "osImageStream: rhel-10", nil},
		{"5.0", "osImageStream: rhel-9", nil},

		{"4.22", pki("algorithm: RSA, rsa: {keySize: 2048}"), []string{"error pki not-supported"}},
		{"4.23", pki("algorithm: RSA, rsa: {keySize: 2048}"), nil},
		{"5.0", pki("algorithm: ECDSA, ecdsa: {curve: P521}"), nil},
		{"5.0", "pki: {}", []string{"error pki conflict", "error " + key + "algorithm missing-field"}},
		{"5.0", pki("algorithm: RSA, ecdsa: {}"), []string{"error " + key + "rsa missing-field", "error " + key + "ecdsa conflict"}},
		{"5.0", pki("algorithm: RSA, rsa: {keySize: 9216}"), []string{"error " + key + "rsa.keySize invalid-value"}},
		{"5.0", pki("algorithm: ECDSA, ecdsa: {}, rsa: {}"),
			[]string{"error " + key + "ecdsa.curve missing-field", "error " + key + "rsa conflict"}},

		{"4.22", capabilities("CompatibilityRequirements"), []string{"error " + listed + "[0] not-supported"}},
		{"5.0", techPreview + capabilities("ClusterAPI, CompatibilityRequirements"), nil},
		{"5.0", techPreview + capabilities("ClusterAPI"), []string{"warning " + listed + "[0] refused-by-api-server"}},
		{"5.0", capabilities("CompatibilityRequirements"), []string{"warning " + listed + "[0] refused-by-api-server"}},
		{"5.0", noGates + "featureGates: [CRDCompatibilityRequirementOperator=true]\n" + capabilities("CompatibilityRequirements, ClusterAPI"),
			[]string{"warning " + listed + "[1] refused-by-api-server"}},

		{"4.22", fencing("hostName: a", "hostName: b, macAddress: 02-00-00-00-00-0a"),
			[]string{"error " + logins + "[1].macAddress not-supported"}},
		{"5.0", fencing("macAddress: 02-00-00-00-00-0a", "macAddress: 02-00-00-00-00-0b"), nil},
		{"5.0", fencing("hostName: a", ""), []string{"error " + logins + "[1] missing-field"}},
		{"5.0", fencing("macAddress: 02-00-00-00-00-0A", "macAddress: 0200.0000.000a"),
			[]string{"error " + logins + "[1].macAddress duplicate-value"}},
		{"5.0", fencing("macAddress: 03-00-00-00-00-0a", "macAddress: 02-00-00-00-00-00-00-0a"),
			[]string{"error " + logins + "[0].macAddress invalid-value", "error " + logins + "[1].macAddress invalid-value"}},
	} {
		t.Run(tt.release+" "+tt.more, func(t *testing.T) {
			t.Parallel()
			generateAt(t, tt.release, sdk.Rules{Fencing: true}, tt.more).WantFindings(t, tt.want...)
		})
	}
}

func TestManagement(t *testing.T) {
	t.Parallel()
	const workers = "compute: [{name: worker, management: ClusterAPI}]"
	gated := sdk.Rules{ClusterAPIWorkers: sdk.Gate{Name: "Workers", Preview: true}, Arbiter: true}
	for _, tt := range []struct {
		release string
		rules   sdk.Rules
		more    string
		want    []string
	}{
		{"4.22", sdk.Rules{}, "featureSet: DevPreviewNoUpgrade\n" + workers, nil},
		{"4.23", sdk.Rules{}, "featureSet: DevPreviewNoUpgrade\n" + workers, []string{"error compute[0].management not-supported"}},
		{"5.0", sdk.Rules{}, "controlPlane: {management: MachineAPI}", nil},
		{"5.0", gated, workers, []string{"error compute[0].management conflict"}},
		{"5.0", gated, techPreview + workers, nil},
		{"5.0", gated, techPreview + "controlPlane: {management: ClusterAPI}", []string{"error controlPlane.management not-supported"}},
		{"5.0", gated, techPreview + "arbiter: {replicas: 1, management: ClusterAPI}", []string{"error arbiter.management not-supported"}},
	} {
		generateAt(t, tt.release, tt.rules, tt.more).WantFindings(t, tt.want...)
	}
}
