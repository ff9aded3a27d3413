package update

import (
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A search takes a file that is right back towards the one that is preferred, as far as it stays right.
// It tries large parts first, and then the keys of those that could not be taken back whole.
type search struct {
	overrider
	// own and preferred are keyed.
	own, preferred *tree.Node
	isRight        func(own *tree.Node) bool
}

// run goes on until no value can be taken back, since one may have been needed only for another.
func (s *search) run(paths [][]string) {
	for {
		before := s.own
		for _, path := range paths {
			s.revert(path)
		}
		if s.own.Equal(before) {
			return
		}
	}
}

func (s *search) revert(path []string) {
	current, preferred := s.own.Get(path...), s.preferred.Get(path...)
	if current.Equal(preferred) || s.try(path, preferred) {
		return
	}
	if !isMap(current) && !s.split(path) {
		return
	}
	if len(path) == 2 && path[0] == "pools" {
		s.revertGroups(path)
	}
	for _, key := range differingKeys(preferred, s.own.Get(path...)) {
		s.revert(below(path, key))
	}
	if len(s.own.Get(path...).Items()) == 0 && current == nil {
		s.try(path, nil)
	}
}

// split makes a mapping of a value that is absent or null, so that single keys can come back.
func (s *search) split(path []string) bool {
	current := s.own.Get(path...)
	if current == nil {
		return isMap(s.preferred.Get(path...)) && s.try(path, tree.NewMap())
	}
	if current.Kind != tree.Null || !isMap(s.inherited.Get(path...)) {
		return false
	}
	nulls := s.byKey(path)
	return nulls != nil && s.try(path, nulls)
}

// try gives a path a value, if the file is then still right.
func (s *search) try(path []string, value *tree.Node) bool {
	trial := s.own.Clone()
	put(trial, path, value)
	if !s.isRight(trial) {
		return false
	}
	s.own = trial
	return true
}
