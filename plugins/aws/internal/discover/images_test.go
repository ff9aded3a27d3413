package discover_test

import (
	"encoding/json"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/capigen/capigen/plugins/aws/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	here     = "release: '4.22', osImageStream: rhel-9, region: us-east-1"
	armPool  = "pools: [{name: arm, replicas: 1, architecture: arm64, platform: {aws: {type: m6g.xlarge}}}]"
	searched = "warning $platform.region risky-setting"
)

// recorded returns facts whose amd64 image was found for that purpose.
func recorded(purpose string) string {
	return "amis: {amd64: ami-old}, imageRecords: {amd64: {image: ami-old, " + purpose + "}}, zones: [{name: us-east-1a}]"
}

func TestStaleImagesAreRefusedAndReplaced(t *testing.T) {
	t.Parallel()
	for purpose, text := range map[string]string{
		strings.Replace(here, "4.22", "4.21", 1):           "for OpenShift 4.21, but the cluster needs one for OpenShift 4.22",
		strings.Replace(here, "rhel-9", "rhel-10", 1):      "for rhel-10, but the cluster needs one for rhel-9",
		strings.Replace(here, "us-east-1", "eu-west-1", 1): "for eu-west-1, but the cluster needs one for us-east-1",
	} {
		h, c := harness(t), cluster{Release: "4.22", Facts: recorded(purpose)}
		refused := h.Run(t, c)
		refused.WantFindings(t, "warning aws.amis.amd64 cannot-work")
		sdktest.WantText(t, refused.Stderr(), text)

		result := newFake(t, nil).ask(t, c, searched)
		wantFacts(t, result, "amis", "amd64: ami-98")
		wantFacts(t, result, "imageRecords", "amd64: {image: ami-98, "+here+"}")

		c.Defaults = "amiID: ami-own"
		h.Run(t, c).WantFindings(t)
	}
}

func TestImageRecords(t *testing.T) {
	t.Parallel()
	const (
		noImages = `{"architectures": {"s390x": {}}}`
		failure  = "warning $platform.region not-found; error aws.amis.amd64 stale-facts"
	)
	var starters struct{ AWS json.RawMessage }
	must(t, yaml.Unmarshal([]byte(provider.New().StarterFacts), &starters))
	starter, stale := string(starters.AWS[1:len(starters.AWS)-1]), recorded("release: '4.17'") // the keys, without their braces
	ofBuild := func(build string) string {
		return strings.Replace(stream, `{"images"`, `{"artifacts": {"metal": {"release": "`+build+`"}}, "images"`, 1)
	}
	for name, test := range map[string]struct {
		facts, defaults, stream    string
		diagnostics, amis, records string
	}{
		"fits":                    {facts: recorded(here), amis: "amd64: ami-old", records: "amd64: {image: ami-old, " + here + "}"},
		"no record":               {facts: knownAMI, amis: "amd64: ami-typed"},
		"typed over a stale one":  {facts: strings.Replace(stale, "ami-old", "ami-typed", 1), amis: "amd64: ami-typed"},
		"stale, and not needed":   {facts: stale, defaults: "amiID: ami-own"},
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
			c := cluster{Release: "4.22", Defaults: test.defaults, Facts: test.facts}
			result := newFake(t, nil).askWithStream(t, c, test.stream, test.diagnostics)
			wantFacts(t, result, "amis", test.amis)
			wantFacts(t, result, "imageRecords", test.records)
		})
	}
}

func TestStaleImageOfAPool(t *testing.T) {
	t.Parallel()
	const stale = "warning aws.amis.arm64 cannot-work"
	foundFor := func(purpose string) cluster {
		return cluster{Facts: "imageRecords: {arm64: {image: ami-old, " + purpose + "}}"}
	}
	base := cluster{Release: "4.22", Facts: "amis: {amd64: ami-typed, arm64: ami-old}, zones: [{name: us-east-1a}]", Settings: armPool}
	harness(t).With(base).Check(t, map[string]sdktest.Case{
		"fits":            {foundFor(here), ""},
		"another release": {foundFor("release: '4.21'"), stale},
		"another system":  {foundFor("osImageStream: rhel-10"), stale},
		"another region":  {foundFor("region: eu-west-1"), stale},
	})
}
