package e2e

import (
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// anyStream has an image for the starters of AWS and Azure, and does not tell its release.
const anyStream = `{"architectures": {"x86_64": {
	"images": {"aws": {"regions": {"us-east-1": {"image": "ami-0123456789abcdef0"}}}},
	"rhel-coreos-extensions": {"marketplace": {"azure": {"no-purchase-plan": {
		"hyperVGen2": {"publisher": "rh", "offer": "cos", "sku": "two", "version": "1"}}}}}}}}`

func TestBootImagesFromStarterToNextRelease(t *testing.T) {
	t.Parallel()
	for platform, fact := range map[string]string{"aws": "aws.amis.amd64", "azure": "azure.rhcosImages.amd64"} {
		t.Run(platform, func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			s.Write("stream.json", anyStream)
			run := func(status int, args ...string) string {
				return s.Capigen(status, append(args, "demo")...).Stderr
			}
			discover := func(status int, args ...string) string {
				return run(status, append([]string{"discover", "--offline", "--stream", "stream.json"}, args...)...)
			}
			write := func(status int, command string, args ...string) string {
				return run(status, append([]string{command, "-o", "out", "--infra-id", "demo-x7k2p", "--only", "workers"}, args...)...)
			}

			s.Capigen(0, "init", platform, "demo", "--release", "4.21")
			wantText(t, run(0, "validate"), fact, "[made-up]")
			wantText(t, run(0, "generate"), fact, "[made-up]")
			wantText(t, write(1, "generate"), fact, "[cannot-work]")
			wantText(t, write(2, "diff"), fact, "[cannot-work]")
			wantText(t, discover(1, "--check"), "[stale-facts]")
			discover(0)
			discover(0, "--check")
			write(0, "generate")

			wantText(t, run(1, "generate", "--release", "4.22"), fact, "OpenShift 4.21", "[cannot-work]")
			wantText(t, discover(1, "--check", "--release", "4.22"), "[stale-facts]")

			// As facts were stored before there were records.
			facts := s.ReadYAML("demo/facts.yaml")
			delete(facts[platform].(map[string]any), "imageRecords")
			s.WriteYAML("demo/facts.yaml", facts)
			run(0, "generate", "--release", "4.22")
			discover(0, "--check")
			discover(0)
			run(1, "generate", "--release", "4.22")
		})
	}
}
