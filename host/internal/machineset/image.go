package machineset

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/sdk/unstable/mergepatch"
)

// An ImageOwner is who decides a set's boot image. It is a value of bootImages in capigen.yaml, or else [Undecided].
type ImageOwner string

// The owners.
const (
	// Git means that another image in the cluster is drift.
	Git ImageOwner = "git"
	// Cluster means that the Machine Config Operator updates the image.
	Cluster ImageOwner = "cluster"
	// Undecided is for an image that a pool names. That operator updates a stock one, and leaves a custom one alone.
	Undecided ImageOwner = "undecided"
)

// HowToDecideImage is the advice for a set whose image's owner is [Undecided].
const HowToDecideImage = "its pool names an image: write `bootImages: cluster` there if that is a stock one, which the cluster updates, " +
	"or `bootImages: git` if it is your own"

// An ImagePolicy is what Git says of a set's boot image.
type ImagePolicy struct {
	// Chosen is empty if the release decides.
	Chosen ImageOwner
	// Named is set if the set's pool names the image.
	Named bool
}

// ImagePolicy returns that of a set whose pool and whose file have these bootImages, which may be empty.
// keepFields are the JSON pointers at which a provider spec can exempt its image from updates.
func (s Set) ImagePolicy(ofPool, ofFile string, keepFields []string) ImagePolicy {
	if ofPool == "" && s.keepsImage(keepFields) {
		return ImagePolicy{Chosen: Git}
	}
	return ImagePolicy{Chosen: ImageOwner(cmp.Or(ofPool, ofFile))}
}

// Owner returns the owner in a cluster that updates boot images by default, or does not.
func (p ImagePolicy) Owner(clusterUpdates bool) ImageOwner {
	switch {
	case p.Chosen != "":
		return p.Chosen
	case !clusterUpdates:
		return Git
	case p.Named:
		return Undecided
	}
	return Cluster
}

// keepsImage reports whether the set is of a kind that the Machine Config Operator leaves alone.
func (s Set) keepsImage(keepFields []string) bool {
	stream := cmp.Or(s.Get(Labels).Get(OSStreamLabel).Str(), s.MachineLabel(OSStreamLabel))
	hasText := func(pointer string) bool { return mergepatch.Find(s.ProviderSpec(), pointer).Str() != "" }
	return s.IsWindows() || stream == "rhel-10" || slices.ContainsFunc(keepFields, hasText)
}
