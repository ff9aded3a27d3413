package discover_test

import (
	"net/http/httptest"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestPoolsGetTheirFacts(t *testing.T) {
	t.Parallel()
	result := ask(t, newFake(t, httptest.NewServer, nil), sdktest.Input{Config: installConfig(""), Stream: stream, Settings: `pools:
- {name: arm, replicas: 1, architecture: arm64, platform: {aws: {type: t3.nano}}}`})
	result.WantFindings(t)
	wantFacts(t, result, "amis", "{amd64: ami-x86, arm64: ami-arm}")
	sdktest.WantText(t, string(result.NewFacts), "t3.nano")
}

func TestWhatPoolsNameMustExist(t *testing.T) {
	t.Parallel()
	result := ask(t, newFake(t, httptest.NewServer, nil), sdktest.Input{Config: installConfig(""), Stream: stream, Settings: `pools:
- {name: typo, replicas: 1, platform: {aws: {type: m5.xlarg, additionalSecurityGroupIDs: [sg-1, sg-9]}}}`})
	result.WantFindings(t, "error pools[0].platform.aws.type not-found", "error pools[0].platform.aws.additionalSecurityGroupIDs[1] not-found")
}
