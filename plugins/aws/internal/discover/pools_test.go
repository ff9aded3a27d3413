package discover_test

import (
	"net/http/httptest"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestPoolsGetTheirFacts(t *testing.T) {
	t.Parallel()
	result := ask(t, newFake(t, httptest.NewServer, nil), sdktest.Input{Config: installConfig(""), Stream: stream, Settings: `pools:
- {name: arm, replicas: 1, architecture: arm64, platform: {aws: {type: t3.nano}}}
- {name: typo, replicas: 1, platform: {aws: {type: m5.xlarg}}}`})
	result.WantFindings(t, "warning pools[1].platform.aws.type not-found")
	wantFacts(t, result, "amis", "{amd64: ami-x86, arm64: ami-arm}")
	sdktest.WantText(t, string(result.NewFacts), "t3.nano")
}
