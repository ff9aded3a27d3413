package outdir

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"
)

// The lines of a .gitignore between these two are capigen's. All others are the user's.
const (
	ignoreBegin = "# capigen: these files hold secrets\n"
	ignoreEnd   = "# capigen: end\n"
)

// gitignores returns the .gitignore files to write before the manifests, which
// cover the secrets of both states, and those to write after.
func (p *plan) gitignores() (first, last []file, err error) {
	during, after := secretsByDir(p.during), secretsByDir(p.after)
	for _, dir := range slices.Sorted(maps.Keys(during)) {
		name := path.Join(dir, ".gitignore")
		current, err := p.readFile(name)
		if err != nil {
			return nil, nil, err
		}
		if current.exists && !current.mode.IsRegular() {
			return nil, nil, inTheWay(p.Path(name), "is not a regular file, so it cannot keep secrets out of Git", "move it away")
		}
		covering, final := withIgnores(current.data, during[dir]), withIgnores(current.data, after[dir])
		if !bytes.Equal(covering, withLF(current.data)) {
			first = append(first, file{name, covering, publicMode})
		}
		if !bytes.Equal(final, covering) {
			last = append(last, file{name, final, publicMode})
		}
	}
	return first, last, nil
}

func secretsByDir(s *state) map[string][]string {
	names := map[string][]string{}
	for file, e := range s.Files {
		if e.Secret {
			names[path.Dir(file)] = append(names[path.Dir(file)], path.Base(file))
		}
	}
	return names
}

// withIgnores gives a .gitignore's text a block with the names, at the end, where
// no earlier "!" can undo it.
func withIgnores(data []byte, names []string) []byte {
	text := string(withLF(data))
	if above, rest, ok := strings.Cut(text, ignoreBegin); ok {
		_, below, closed := strings.Cut(rest, ignoreEnd)
		if !closed {
			below = rest
		}
		text = above + below
	}
	if len(names) == 0 {
		return []byte(text)
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	slices.Sort(names)
	return []byte(text + ignoreBegin + "/" + strings.Join(names, "\n/") + "\n" + ignoreEnd)
}
