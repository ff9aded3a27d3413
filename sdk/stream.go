package sdk

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/coreos/stream-metadata-go/stream"
)

// StreamHint tells a user how to give `capigen discover` the installer's stream metadata.
const StreamHint = "save the output of `openshift-install coreos print-stream-json`, and pass that file with --stream"

// ParsedStream returns [DiscoverRequest.Stream] in its makers' types. It returns nil if the
// user gave none, and after it has reported a file that is something else.
func (r *DiscoverRequest[P, M, F]) ParsedStream(out *Diagnostics) *stream.Stream {
	if len(r.Stream) == 0 {
		return nil
	}
	var parsed stream.Stream
	if err := json.Unmarshal(r.Stream, &parsed); err != nil || len(parsed.Architectures) == 0 {
		out.Error(r.PlatformPath, CodeInvalid, "the file given with --stream is not CoreOS stream metadata").Hint(StreamHint)
		return nil
	}
	return &parsed
}

// streamMarks are how stream metadata shows which installer has printed it.
type streamMarks struct {
	// build is how the version of its images starts, and notBuild how it does not.
	build, notBuild string
	// names are the values that its key "stream" may have, which can be a release behind. Without any, all will do.
	names []string
}

// releaseStreams has the marks of each release's stream metadata, by osImageStream.
var releaseStreams = Timeline[map[string]streamMarks]{
	Base: map[string]streamMarks{OSStreamRHEL9: {build: "417.", names: []string{"rhcos-4.17", "rhcos-4.16"}}},
	Changes: []Change[map[string]streamMarks]{
		streamsSince("4.18", map[string]streamMarks{OSStreamRHEL9: {build: "418.", names: []string{"rhcos-4.18"}}}),
		streamsSince("4.19", map[string]streamMarks{OSStreamRHEL9: {build: "9.6.", names: []string{"rhcos-4.19"}}}),
		streamsSince("4.20", map[string]streamMarks{OSStreamRHEL9: {build: "9.6.", names: []string{"rhcos-4.20"}}}),
		streamsSince("4.21", map[string]streamMarks{OSStreamRHEL9: {build: "9.6.", names: []string{"rhcos-4.21"}}}),
		streamsSince("4.22", map[string]streamMarks{
			OSStreamRHEL9:  {build: "9.8.", names: []string{"rhcos-4.21", "rhcos-4.22"}},
			OSStreamRHEL10: {build: "10.", names: []string{"rhcos-4.22"}},
		}),
		streamsSince("4.23", map[string]streamMarks{
			OSStreamRHEL9:  {build: "9.", notBuild: "9.6."},
			OSStreamRHEL10: {build: "10."},
		}),
	},
}

func streamsSince(release string, marks map[string]streamMarks) Change[map[string]streamMarks] {
	return Change[map[string]streamMarks]{Since: release, Apply: func(m *map[string]streamMarks) { *m = marks }}
}

func (m streamMarks) hasBuild(build string) bool {
	return strings.HasPrefix(build, m.build) && (m.notBuild == "" || !strings.HasPrefix(build, m.notBuild))
}

// StreamBuild returns the version of the images in stream metadata, or "" if it does not tell.
func StreamBuild(s *stream.Stream) string {
	build := ""
	for _, architecture := range s.Architectures {
		build = max(build, architecture.Artifacts["metal"].Release)
	}
	return build
}

// FitsStream reports whether the release's installer can have printed the metadata for that osImageStream.
func (r Release) FitsStream(s *stream.Stream, osImageStream string) bool {
	marks, build := releaseStreams.At(r)[osImageStream], StreamBuild(s)
	fitsName := s.Stream == "" || marks.names == nil || slices.Contains(marks.names, s.Stream)
	return fitsName && (build == "" || marks.hasBuild(build))
}

// streamPurpose returns what the images in stream metadata are for. That is what the user wants of them,
// unless their build is known to be another release's or another operating system's.
func streamPurpose(s *stream.Stream, wanted imagePurpose) imagePurpose {
	build := StreamBuild(s)
	for _, release := range slices.Concat([]Release{wanted.release}, releaseStreams.Releases()) {
		for system, marks := range releaseStreams.At(release) {
			if marks.hasBuild(build) {
				return imagePurpose{release, system}
			}
		}
	}
	return wanted
}
