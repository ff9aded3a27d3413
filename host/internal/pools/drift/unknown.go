package drift

import (
	"slices"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A pathSet has the field paths of unknown keys.
type pathSet map[string]bool

func newPathSet(paths []string) pathSet {
	set := pathSet{}
	for _, path := range paths {
		set[path] = true
	}
	return set
}

// normalize puts both specs in the provider's normal form, with the keys that it does not know.
func (p *Pair) normalize(live, git *tree.Node) {
	normalLive, _ := tree.ParseJSON(p.liveReport.GetNormalized())
	normalGit, _ := tree.ParseJSON(p.gitReport.GetNormalized())
	if normalLive == nil || normalGit == nil {
		return
	}
	unknownInGit := newPathSet(p.gitReport.GetUnknownPaths())
	p.dropUnknownKeys(git, live, unknownInGit, "", "providerSpec.")
	copyUnknownKeys(normalGit, git, unknownInGit, "")
	copyUnknownKeys(normalLive, live, newPathSet(p.liveReport.GetUnknownPaths()), "")
	live.Children, git.Children = normalLive.Children, normalGit.Children
}

// copyUnknownKeys gives the normal form of the value at a path the keys that it has lost.
func copyUnknownKeys(normal, original *tree.Node, unknown pathSet, path string) {
	twins := normal.Index()
	for i, child := range original.Children {
		step := original.StepTo(i)
		twin := twins.Step(step)
		switch {
		case unknown[step.From(path)] && twin == nil:
			normal.Children = append(normal.Children, child)
		case twin != nil:
			copyUnknownKeys(twin, child, unknown, step.From(path))
		case child.Kind == tree.Map && !step.IsIndex: // it may have had no other key
			twin = tree.NewMap()
			copyUnknownKeys(twin, child, unknown, step.From(path))
			if len(twin.Children) > 0 {
				normal.Set(child.Key, twin)
			}
		}
	}
}

// dropUnknownKeys takes those out of Git's value at a path that the cluster's lacks. A note shows each path after the prefix.
func (p *Pair) dropUnknownKeys(git, live *tree.Node, unknown pathSet, path, prefix string) {
	twins := live.Index()
	dropped := map[*tree.Node]bool{}
	for i, child := range git.Children {
		step := git.StepTo(i)
		if unknown[step.From(path)] && twins.Step(step) == nil {
			dropped[child] = true
			p.Notes = append(p.Notes, "only Git has the unknown key "+prefix+step.From(path)+", which the cluster strips")
		} else {
			p.dropUnknownKeys(child, twins.Step(step), unknown, step.From(path), prefix)
		}
	}
	git.Children = slices.DeleteFunc(git.Children, func(child *tree.Node) bool { return dropped[child] })
}
