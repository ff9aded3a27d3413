package fieldpath

// A Set is a set of paths. The zero value is empty.
type Set struct {
	// paths is true for a member, and false for a path that only leads to one.
	paths map[string]bool
}

// NewSet returns the set of the paths, except any that is malformed.
func NewSet(paths []string) Set {
	s := Set{make(map[string]bool, len(paths))}
	for _, path := range paths {
		steps, err := Parse(path)
		if err != nil {
			continue
		}
		prefix := ""
		for _, step := range steps {
			if _, known := s.paths[prefix]; !known {
				s.paths[prefix] = false
			}
			prefix = step.From(prefix)
		}
		s.paths[prefix] = true
	}
	return s
}

// Empty reports whether the set has no member.
func (s Set) Empty() bool { return len(s.paths) == 0 }

// Covers reports whether the path is at or below a member.
func (s Set) Covers(path string) bool {
	if s.Empty() {
		return false
	}
	steps, _ := Parse(path)
	prefix := ""
	for _, step := range steps {
		if s.paths[prefix] {
			return true
		}
		prefix = step.From(prefix)
	}
	return s.paths[prefix]
}

// Touches reports whether the path is at, below or above a member.
func (s Set) Touches(path string) bool {
	_, atOrAbove := s.paths[path]
	return atOrAbove || s.Covers(path)
}
