package installconfig

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/coreos/stream-metadata-go/stream"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// CodeWrongStream is the code of the warning of [CheckStream].
const CodeWrongStream = "wrong-stream"

// OSImageStream returns the config's, or else the release's default.
func OSImageStream(config *tree.Node, at release.Version) string {
	return cmp.Or(config.Get("osImageStream").Str(), knownRelease(at).DefaultOSImageStream())
}

// CheckStream returns a warning, and true, if CoreOS stream metadata is of another
// release or operating system than the config. What cannot be read is left to the provider.
func CheckStream(data []byte, config *tree.Node, at release.Version) (conform.Diagnostic, bool) {
	var metadata stream.Stream
	system := OSImageStream(config, at)
	if json.Unmarshal(data, &metadata) != nil || knownRelease(at).FitsStream(&metadata, system) {
		return conform.Diagnostic{}, false
	}
	found := fmt.Sprintf("%.40q", metadata.Stream)
	if build := sdk.StreamBuild(&metadata); build != "" {
		found += fmt.Sprintf(", build %.40q", build)
	}
	command := "openshift-install coreos print-stream-json"
	if system != knownRelease(at).DefaultOSImageStream() {
		command += " --stream " + system
	}
	return conform.Diagnostic{
		Warning: true, Code: CodeWrongStream,
		Summary: fmt.Sprintf("the stream metadata (%s) is not that of RHCOS on %s for OpenShift %s", found, system, at),
		Hint:    fmt.Sprintf("run `%s` with the installer of %s, or choose the cluster's release with --release", command, at),
	}, true
}
