package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// A Release is an OpenShift minor release. The zero value is 4.17.
//
// Releases have no order on purpose. Say what differs in a [Timeline], and let the
// code ask for the behavior.
type Release struct {
	version release.Version // zero for 4.17
}

func releaseOf(v release.Version) Release {
	if v == release.First {
		return Release{}
	}
	return Release{v}
}

// releaseNamed reads a release that a provider's author has written, and panics if it is none.
func releaseNamed(name string) Release {
	v, err := release.Parse(name)
	if err != nil {
		panic("sdk: in a Timeline, " + err.Error())
	}
	return releaseOf(v)
}

func (r Release) asVersion() release.Version { return cmp.Or(r.version, release.First) }

// String returns the release as users write it: 4.21.
func (r Release) String() string { return r.asVersion().String() }

// Releases returns the releases that this version of the SDK knows, oldest first.
func Releases() []Release { return slices.Clone(knownReleases()) }

var knownReleases = sync.OnceValue(commonProfiles.Releases)

// ParseRelease reads one of [Releases], written as 4.21, 4.21.7 or v4.21.
func ParseRelease(s string) (Release, error) {
	if v, err := release.Parse(s); err == nil && slices.Contains(knownReleases(), releaseOf(v)) {
		return releaseOf(v), nil
	}
	var names []string
	for _, r := range knownReleases() {
		names = append(names, r.String())
	}
	return Release{}, fmt.Errorf("unknown OpenShift release %q; it must be %s", s, text.Or(names))
}

// A Timeline is a value that changes from release to release: a provider's defaults,
// feature gates and switches, as one struct.
type Timeline[T any] struct {
	// Oldest is the release of Base, such as "4.18". If it is empty, that is 4.17.
	Oldest string
	// Base is the value at the oldest release.
	Base T
	// Changes has an entry for each later release, oldest first.
	Changes []Change[T]
}

// A Change is what one release does differently from the one before.
type Change[T any] struct {
	// Since is the release, such as "4.19".
	Since string
	// Apply changes a shallow copy of the value, so it replaces a slice or a map
	// and never writes into one. It is nil if nothing changes.
	Apply func(*T)
}

// At returns the value at a release.
func (t Timeline[T]) At(r Release) T {
	value := t.Base
	for _, change := range t.Changes {
		if change.Apply != nil && !r.asVersion().Before(releaseNamed(change.Since).asVersion()) {
			change.Apply(&value)
		}
	}
	return value
}

// Releases returns the oldest release and that of each change, for [Provider.Releases].
func (t Timeline[T]) Releases() []Release {
	releases := []Release{{}}
	if t.Oldest != "" {
		releases[0] = releaseNamed(t.Oldest)
	}
	for _, change := range t.Changes {
		releases = append(releases, releaseNamed(change.Since))
	}
	return releases
}

// First returns the first release whose value has the feature, or false if none has.
func (t Timeline[T]) First(has func(T) bool) (Release, bool) {
	for _, r := range t.Releases() {
		if has(t.At(r)) {
			return r, true
		}
	}
	return Release{}, false
}

// NeedsRelease reports an error for something that only a later release allows, and
// says how to choose that release. The tags `since` and `enumSince` do this for a field
// or a listed value; call it for the rest, with [Timeline.First].
func (c *Cluster) NeedsRelease(out *Diagnostics, at Path, what string, needed Release) Diagnostic {
	summary, hint := release.Needs(needed.asVersion(), c.Release.asVersion())
	return out.Error(at, CodeUnsupported, "%s %s", what, summary).Hint("%s", hint)
}

// requestedRelease reads the release of a request.
func requestedRelease(name string) (Release, error) {
	if name == "" {
		return Release{}, status.Error(codes.FailedPrecondition, "the request names no OpenShift release: upgrade capigen")
	}
	v, err := release.Parse(name)
	if err != nil {
		return Release{}, status.Error(codes.InvalidArgument, err.Error())
	}
	return releaseOf(v), nil
}
