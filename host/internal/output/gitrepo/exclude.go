package gitrepo

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// An Exclusion is a file that the repository's info/exclude ignores. No checkout
// changes that list, but all worktrees of a repository share it.
type Exclusion struct {
	// Dir is an output directory, from the top of the work tree, and Name a file in it.
	Dir, Name string
	// Worktree is the name of the linked worktree that has the file, or ".".
	Worktree string
}

// Each exclusion is a comment, which starts with this, and a pattern on the next line.
const marker = "# capigen: secret "

var escaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "\n", "?", "\r", "?")

func (e Exclusion) text(pattern string) string {
	return fmt.Sprintf("%s%q in %q of worktree %q\n/%s\n", marker, e.Name, e.Dir, e.Worktree, escaper.Replace(pattern))
}

// parseExclusion reads what [Exclusion.text] wrote.
func parseExclusion(comment, pattern string) (e Exclusion, ok bool) {
	for _, field := range []struct {
		prefix string
		value  *string
	}{{marker, &e.Name}, {" in ", &e.Dir}, {" of worktree ", &e.Worktree}} {
		rest, found := strings.CutPrefix(comment, field.prefix)
		quoted, err := strconv.QuotedPrefix(rest)
		if !found || err != nil {
			return e, false
		}
		*field.value, _ = strconv.Unquote(quoted)
		comment = rest[len(quoted):]
	}
	return e, strings.HasSuffix(strings.TrimSpace(pattern), "/"+path.Base(e.Name))
}

// Excluded returns the exclusions of an output directory: this work tree's, other
// work trees', and those of work trees that have been removed.
func (r *Repository) Excluded(dir string) (own, others, stale []Exclusion) {
	x := r.exclude
	if x == nil {
		return nil, nil, nil
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	_ = x.load() // Exclude reports a file that cannot be read
	for _, e := range x.byDir[r.Rel(dir)] {
		switch {
		case e.Worktree == x.worktree:
			own = append(own, e)
		case x.hasWorktree(e.Worktree):
			others = append(others, e)
		default:
			stale = append(stale, e)
		}
	}
	return own, others, stale
}

// ExcludedDirs returns the output directories that had exclusions when the list was last read.
func (r *Repository) ExcludedDirs() (dirs []string) {
	if x := r.exclude; x != nil {
		x.mu.Lock()
		defer x.mu.Unlock()
		for dir := range x.byDir {
			dirs = append(dirs, filepath.Join(r.Root, dir))
		}
	}
	return dirs
}

// Exclude makes the named files this work tree's exclusions in an output directory,
// which the caller has locked.
func (r *Repository) Exclude(ctx context.Context, dir string, names []string, waiting func(dir string)) error {
	x := r.exclude
	if x == nil {
		return nil
	}
	own, _, stale := r.Excluded(dir)
	for _, e := range own {
		if !slices.Contains(names, e.Name) {
			stale = append(stale, e)
		}
	}
	var added strings.Builder
	for _, name := range names {
		e, file := Exclusion{r.Rel(dir), name, x.worktree}, filepath.Join(dir, name)
		if r.Contains(file) && !slices.Contains(own, e) {
			added.WriteString(e.text(r.Rel(file)))
		}
	}
	if added.Len() == 0 && len(stale) == 0 {
		return nil
	}
	// Another user's .git could lead anywhere, so it is written only if Git trusts it.
	if !r.owned {
		if err := r.readIndex(ctx); err != nil {
			return err
		}
	}
	return x.update(ctx, added.String(), stale, waiting)
}
