package sdk

import (
	"slices"
	"strings"

	"github.com/coreos/stream-metadata-go/stream"
)

// ImageRecords says what the boot images that Discover has found are for, by architecture.
// A provider whose facts name boot images keeps it among them, under the key imageRecords.
type ImageRecords map[string]ImageRecord

// An ImageRecord says what one boot image is for. A field that is empty rules nothing out.
type ImageRecord struct {
	Image         string `json:"image" doc:"The image that was found. The record says nothing about another, such as one typed in its place."`
	Release       string `json:"release,omitempty" doc:"The OpenShift release that it is for."`
	OSImageStream string `json:"osImageStream,omitempty" doc:"Its operating system."`
	Region        string `json:"region,omitempty" doc:"Its region, on a cloud where each has images of its own."`
}

// BootImages gives the SDK access to the fact that names a boot image for amd64 and for arm64.
// With it, [DiscoverRequest.UpdateImages] and [Cluster.CheckImage] keep a cluster from
// booting an image of another release, operating system or region.
type BootImages struct {
	// Key is the fact's key, below which each architecture has its own.
	Key string
	// Region is the cluster's, if the cloud's images belong to one.
	Region string
	// Records is the fact imageRecords.
	Records *ImageRecords
	// ID returns what identifies an architecture's image, or "" if the facts have none.
	ID func(Architecture) string
	// MadeUp reports whether that image is the starter's, or another that only stands in for a real one.
	MadeUp func(Architecture) bool
	// Remove takes it out of the facts.
	Remove func(Architecture)
}

// An imagePurpose is what a cluster needs its images for, apart from their region.
type imagePurpose struct {
	release Release
	// osImageStream is empty if it is not known.
	osImageStream string
}

// Recorded reports whether an architecture's image has a record, and so was not typed by hand.
func (b BootImages) Recorded(architecture Architecture) bool {
	id := b.ID(architecture)
	return id != "" && (*b.Records)[string(architecture)].Image == id
}

// staleness says how an image is not what the cluster needs, or returns "".
func (b BootImages) staleness(architecture Architecture, wanted imagePurpose) string {
	if !b.Recorded(architecture) {
		return ""
	}
	var recorded, needed []string
	compare := func(prefix, has, needs string) {
		if has != "" && needs != "" && has != needs {
			recorded = append(recorded, prefix+has)
			needed = append(needed, prefix+needs)
		}
	}
	record := (*b.Records)[string(architecture)]
	compare("OpenShift ", record.Release, wanted.release.String())
	compare("", record.OSImageStream, wanted.osImageStream)
	compare("", record.Region, b.Region)
	if recorded == nil {
		return ""
	}
	return "is an image for " + strings.Join(recorded, " and ") + ", but the cluster needs one for " + strings.Join(needed, " and ")
}

// CheckImage reports [CodeCannotWork] if an architecture's image was found for another release,
// operating system or region. Call it where an object takes its image from the facts.
func (c *Cluster) CheckImage(out *Diagnostics, images BootImages, architecture Architecture) {
	wanted := c.imagePurpose()
	if c.Invalid(Field("osImageStream")) {
		wanted.osImageStream = ""
	}
	images.check(out, c.FactsPath, architecture, wanted, rediscover)
}

// CheckImage is [Cluster.CheckImage] for [Pools.Image].
func (c *PoolCluster[F]) CheckImage(out *Diagnostics, images BootImages, architecture Architecture) {
	remedy := rediscover
	if c.Imported {
		remedy = "type the cluster's image in its place"
	}
	images.check(out, c.FactsPath, architecture, imagePurpose{c.Release, c.OSImageStream}, remedy)
}

const (
	rediscover = "run `capigen discover`, with the installer's stream metadata as --stream"
	keepImage  = "to keep this image, remove %s from the facts"
)

func (b BootImages) check(out *Diagnostics, facts Path, architecture Architecture, wanted imagePurpose, remedy string) {
	if stale := b.staleness(architecture, wanted); stale != "" {
		out.Warning(facts.Child(b.Key, string(architecture)), CodeCannotWork, "%s", stale).
			Hint("%s", remedy).Hint(keepImage, recordPath(facts, architecture))
	}
}

func recordPath(facts Path, architecture Architecture) Path {
	return facts.Child("imageRecords", string(architecture))
}

func (c *Cluster) imagePurpose() imagePurpose { return imagePurpose{c.Release, c.OSImageStream()} }

// UpdateImages brings the boot images in the new facts up to date. It removes those that are made up
// or stale, and reports an error for each of those that the cluster needs and find cannot replace.
//
// find puts an architecture's image into the facts, and reports whether it could. It is called for each that
// is needed, if the user gave stream metadata, which is from, or else if the facts have no image left.
// An image that is there is otherwise kept, since a search may give another each week.
func (r *DiscoverRequest[P, M, F]) UpdateImages(
	out *Diagnostics, images BootImages, from *stream.Stream, needed []Architecture, find func(Architecture) bool,
) {
	for _, architecture := range []Architecture{AMD64, ARM64} {
		madeUp, stale := images.MadeUp(architecture), images.staleness(architecture, r.imagePurpose())
		if madeUp || stale != "" {
			images.Remove(architecture)
		}
		if !images.Recorded(architecture) {
			delete(*images.Records, string(architecture))
		}
		old := images.ID(architecture)
		if !slices.Contains(needed, architecture) || from == nil && old != "" {
			continue
		}

		at := r.FactsPath.Child(images.Key, string(architecture))
		switch found := find(architecture); {
		case found && r.checkOnly && images.ID(architecture) == old:
			// Facts that lack only the record are not out of date.
		case found:
			images.record(architecture, from, r.imagePurpose())
		case madeUp:
			out.Error(at, CodeStaleFacts, "is a made-up image, and no real one was found").Hint(StreamHint)
		case stale != "":
			out.Error(at, CodeStaleFacts, "%s, and none was found", stale).Hint(StreamHint).Hint(keepImage, recordPath(r.FactsPath, architecture))
		}
	}
}

func (b BootImages) record(architecture Architecture, from *stream.Stream, purpose imagePurpose) {
	if from != nil {
		purpose = streamPurpose(from, purpose)
	}
	if *b.Records == nil {
		*b.Records = ImageRecords{}
	}
	(*b.Records)[string(architecture)] = ImageRecord{
		Image: b.ID(architecture), Release: purpose.release.String(), OSImageStream: purpose.osImageStream, Region: b.Region,
	}
}
