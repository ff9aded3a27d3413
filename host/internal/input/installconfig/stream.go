package installconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// CodeWrongStream is the code of the warning of [CheckStream].
const CodeWrongStream = "wrong-stream"

// A stream is how CoreOS stream metadata shows whose it is.
type stream struct {
	// build is how the version of its images starts.
	build string
	// names are the values that its key "stream" may have, which can be a release behind.
	names []string
}

// CheckStream returns a warning, and true, if CoreOS stream metadata is of another
// release or operating system than the config. What cannot be read is left to the provider.
func CheckStream(data []byte, config *tree.Node, at release.Version) (conform.Diagnostic, bool) {
	var metadata struct {
		Stream        string
		Architectures map[string]struct {
			Artifacts struct{ Metal struct{ Release string } }
		}
	}
	if json.Unmarshal(data, &metadata) != nil {
		return conform.Diagnostic{}, false
	}
	build := ""
	for _, architecture := range metadata.Architectures {
		build = max(build, architecture.Artifacts.Metal.Release)
	}
	system := cmp.Or(config.Get("osImageStream").Str(), sdk.OSStreamRHEL9)
	want := profileAt(at).streams[system]
	if (build == "" || strings.HasPrefix(build, want.build)) && (metadata.Stream == "" || slices.Contains(want.names, metadata.Stream)) {
		return conform.Diagnostic{}, false
	}
	found := fmt.Sprintf("%.40q", metadata.Stream)
	if build != "" {
		found += fmt.Sprintf(", build %.40q", build)
	}
	command := "openshift-install coreos print-stream-json"
	if system != sdk.OSStreamRHEL9 {
		command += " --stream " + system
	}
	return conform.Diagnostic{
		Warning: true, Code: CodeWrongStream,
		Summary: fmt.Sprintf("the stream metadata (%s) is not that of RHCOS on %s for OpenShift %s", found, system, at),
		Hint:    fmt.Sprintf("run `%s` with the installer of %s, or choose the cluster's release with --release", command, at),
	}, true
}
