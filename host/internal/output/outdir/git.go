package outdir

import (
	"bytes"
	"context"
	"maps"
	"os/exec"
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
			return nil, nil, Conflicts{{p.Path(name), "is not a regular file, so it cannot keep secrets out of Git", "move it away"}}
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

// refuseTracked stops a secret from going into a file that Git tracks, on which a
// .gitignore has no effect. With no Git or no repository there is no such file.
func (p *plan) refuseTracked(ctx context.Context) {
	for _, name := range p.newlySecret {
		git := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=false", "-C", p.Path(""), "ls-files", "--error-unmatch", "--", name)
		if git.Run() == nil {
			p.refuse(name, "would now hold a secret, and Git tracks it", "first run: git rm --cached "+ShellQuote(p.Path(name)))
		}
	}
}

// ShellQuote returns a path as one argument of a command that the user may paste.
func ShellQuote(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if strings.Trim(strings.ToLower(path), "abcdefghijklmnopqrstuvwxyz0123456789_-./") == "" {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
