package sdk

import (
	"github.com/coreos/stream-metadata-go/arch"
	"github.com/coreos/stream-metadata-go/stream"
)

// UpdateImagesFromStream is [DiscoverRequest.UpdateImages] for a cloud whose boot images no call can find, only the
// stream metadata. take puts an architecture's image from its listing into the facts, and reports whether that has one.
func (r *DiscoverRequest[P, M, F]) UpdateImagesFromStream(
	out *Diagnostics, images BootImages, needed []Architecture, take func(Architecture, stream.Arch) bool,
) {
	metadata := r.ParsedStream(out)
	if out.HasErrors() {
		return
	}
	r.UpdateImages(out, images, metadata, needed, func(architecture Architecture) bool {
		if metadata == nil {
			out.Warning(r.PlatformPath, CodeMissingFact, "the fact %s comes only from stream metadata",
				r.FactsPath.Child(images.Key, string(architecture))).Hint(StreamHint)
			return false
		}
		listing, found := metadata.Architectures[arch.RpmArch(string(architecture))]
		if !found || !take(architecture, listing) {
			out.Warning(r.PlatformPath, CodeNotFound, "the stream metadata has nothing for %s", architecture).Hint(StreamHint)
			return false
		}
		return true
	})
}
