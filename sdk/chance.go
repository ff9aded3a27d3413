package sdk

import "github.com/capigen/capigen/sdk/providerv1"

// A Chance is what differs from one run of openshift-install to the next. capigen
// ignores it when it compares the objects with those in the installer's work directory.
type Chance struct {
	// Files matches the [Object.Path] of the objects that it is about, as [path.Match] does.
	Files string
	// Unordered are lists whose order is random, and Random are values that are chosen at random.
	Unordered, Random []Path
	// Identifying is, for objects that are numbered at random, a text that tells them apart.
	Identifying Path
}

// LeaveToChance says what the installer leaves to chance.
func (r *Response) LeaveToChance(chances ...Chance) {
	for _, c := range chances {
		r.chances = append(r.chances, &providerv1.Chance{
			Files: c.Files, UnorderedPaths: texts(c.Unordered), RandomPaths: texts(c.Random), IdentifyingPath: c.Identifying.text,
		})
	}
}
