package discover_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/aws/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	here     = "release: '4.22', osImageStream: rhel-9, region: us-east-1"
	armPool  = "pools: [{name: arm, replicas: 1, architecture: arm64, platform: {aws: {type: m6g.xlarge}}}]"
	searched = "warning platform.aws.region risky-setting"
)

// recorded returns facts whose amd64 image was found for that purpose.
func recorded(purpose string) string {
	return "aws: {amis: {amd64: ami-old}, imageRecords: {amd64: {image: ami-old, " + purpose + "}}, zones: [{name: us-east-1a}]}"
}

func at(t *testing.T, release string, in sdktest.Input) sdktest.Input {
	t.Helper()
	in.Release = sdktest.Release(t, release)
	return in
}

func TestStaleImagesAreRefusedAndReplaced(t *testing.T) {
	t.Parallel()
	for purpose, text := range map[string]string{
		strings.Replace(here, "4.22", "4.21", 1):           "for OpenShift 4.21, but the cluster needs one for OpenShift 4.22",
		strings.Replace(here, "rhel-9", "rhel-10", 1):      "for rhel-10, but the cluster needs one for rhel-9",
		strings.Replace(here, "us-east-1", "eu-west-1", 1): "for eu-west-1, but the cluster needs one for us-east-1",
	} {
		h := sdktest.New(t, provider.New())
		in := at(t, "4.22", sdktest.Input{Config: installConfig(""), Facts: recorded(purpose)})
		refused := h.Generate(t, in)
		refused.WantFindings(t, "warning aws.amis.amd64 cannot-work")
		sdktest.WantText(t, refused.Stderr(), text)

		result := ask(t, newFake(t, httptest.NewServer, nil), in)
		result.WantFindings(t, searched)
		wantFacts(t, result, "amis", "amd64: ami-98")
		wantFacts(t, result, "imageRecords", "amd64: {image: ami-98, "+here+"}")

		in.Config = installConfig("defaultMachinePlatform: {amiID: ami-own}")
		h.Generate(t, in).WantFindings(t)
	}
}

func TestImageRecords(t *testing.T) {
	t.Parallel()
	const (
		noImages = `{"architectures": {"s390x": {}}}`
		failure  = "warning platform.aws.region not-found;error aws.amis.amd64 stale-facts"
	)
	starter, stale := provider.New().StarterFacts, recorded("release: '4.17'")
	ofBuild := func(build string) string {
		return strings.Replace(stream, `{"images"`, `{"artifacts": {"metal": {"release": "`+build+`"}}, "images"`, 1)
	}
	for name, test := range map[string]struct {
		facts, platform, stream    string
		diagnostics, amis, records string
	}{
		"fits":                    {facts: recorded(here), amis: "amd64: ami-old", records: "amd64: {image: ami-old, " + here + "}"},
		"no record":               {facts: knownAMI, amis: "amd64: ami-typed"},
		"typed over a stale one":  {facts: strings.Replace(stale, "ami-old", "ami-typed", 1), amis: "amd64: ami-typed"},
		"stale, and not needed":   {facts: stale, platform: "defaultMachinePlatform: {amiID: ami-own}"},
		"stale, and none found":   {facts: stale, stream: noImages, diagnostics: failure},
		"made up, and none found": {facts: starter, stream: noImages, diagnostics: failure},
		"made up": {facts: starter, diagnostics: searched, amis: "amd64: ami-98",
			records: "amd64: {image: ami-98, " + here + "}"},
		"typed beside a stale one": {
			facts: strings.Replace(stale, "ami-old}", "ami-old, arm64: ami-typed}", 1), stream: ofBuild("9.8.1"),
			amis: "{amd64: ami-x86, arm64: ami-typed}", records: "amd64: {image: ami-x86, " + here + "}",
		},
		"another system's stream": {
			stream: ofBuild("10.2.1"), diagnostics: "warning  wrong-stream",
			amis: "amd64: ami-x86", records: "amd64: {image: ami-x86, " + strings.Replace(here, "rhel-9", "rhel-10", 1) + "}",
		},
		"another release's stream": {
			stream: ofBuild("418.94.1"), diagnostics: "warning  wrong-stream",
			amis: "amd64: ami-x86", records: "amd64: {image: ami-x86, " + strings.Replace(here, "4.22", "4.18", 1) + "}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := at(t, "4.22", sdktest.Input{Config: installConfig(test.platform), Facts: test.facts, Stream: test.stream})
			result := ask(t, newFake(t, httptest.NewServer, nil), in)
			result.WantFindings(t, diagnostics(test.diagnostics)...)
			wantFacts(t, result, "amis", test.amis)
			wantFacts(t, result, "imageRecords", test.records)
		})
	}
}

func TestStaleImageOfAPool(t *testing.T) {
	t.Parallel()
	for purpose, want := range map[string]string{
		here:                     "",
		"release: '4.21'":        "warning aws.amis.arm64 cannot-work",
		"osImageStream: rhel-10": "warning aws.amis.arm64 cannot-work",
		"region: eu-west-1":      "warning aws.amis.arm64 cannot-work",
	} {
		facts := "aws: {amis: {amd64: ami-typed, arm64: ami-old}, imageRecords: {arm64: {image: ami-old, " + purpose + "}}, " +
			"zones: [{name: us-east-1a}]}"
		in := at(t, "4.22", sdktest.Input{Config: installConfig(""), Facts: facts, Settings: armPool})
		sdktest.New(t, provider.New()).Generate(t, in).WantFindings(t, diagnostics(want)...)
	}
}
