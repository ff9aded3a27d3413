package engine

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// Releases returns the OpenShift releases whose install-configs capigen reads, oldest first.
func Releases() (known []release.Version) {
	for _, r := range sdk.Releases() {
		v, _ := release.Parse(r.String())
		known = append(known, v)
	}
	return known
}

// ParseRelease reads one of [Releases].
func ParseRelease(typed string) (release.Version, error) {
	if _, err := sdk.ParseRelease(typed); err != nil {
		return release.Version{}, err
	}
	return release.Parse(typed)
}

// Releases returns the OpenShift releases that both the provider and the host know, oldest first.
func (p *Provider) Releases() []release.Version { return p.releases }

func servedReleases(announced []string) []release.Version {
	if len(announced) == 0 {
		return []release.Version{release.First}
	}
	return slices.DeleteFunc(Releases(), func(v release.Version) bool { return !slices.Contains(announced, v.String()) })
}

// Nearest returns the newest of the releases that is not after v, or else the oldest. For
// an unknown v it returns the newest.
func Nearest(releases []release.Version, v release.Version) (nearest release.Version) {
	for i, r := range releases {
		if i == 0 || v.IsZero() || !v.Before(r) {
			nearest = r
		}
	}
	return nearest
}

func listReleases(releases []release.Version) string {
	names := make([]string, len(releases))
	for i, v := range releases {
		names[i] = v.String()
	}
	return strings.Join(names, ", ")
}
