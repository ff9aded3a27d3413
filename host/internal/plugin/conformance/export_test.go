package conformance

import (
	"context"
	"slices"
)

// Checks returns the name of every check.
func Checks() (names []string) {
	for _, c := range checks() {
		names = append(names, c.name)
	}
	return names
}

// RunOne runs a check after those that it builds on, and returns its result.
func (s Suite) RunOne(ctx context.Context, name string) Result {
	needed := slices.DeleteFunc(checks(), func(c check) bool { return c.name != name && c.name != "starter" && !c.essential })
	for result := range s.results(ctx, needed) {
		if result.Check == name {
			return result
		}
	}
	return Result{}
}
