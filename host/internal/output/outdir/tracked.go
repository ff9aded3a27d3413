package outdir

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/output/gitrepo"
)

// refuseTracked stops a secret from going into a file that Git tracks, or may
// track. No ignore rule has an effect on such a file.
func (p *plan) refuseTracked(ctx context.Context) {
	for _, o := range p.Objects {
		if !o.HasSecrets() {
			continue
		}
		repo, err := p.git.trackedBy(ctx, o.Path)
		switch {
		case repo != nil:
			p.refuse(o.Path, "would hold a secret, and Git tracks it", "first run: "+untrackCommand(repo, p.Path(o.Path), p.git.abs(o.Path)))
		case err == nil:
		case slices.ContainsFunc(p.writes, func(f file) bool { return f.path == o.Path }):
			p.conflicts = append(p.conflicts, diag.Error(p.Path(o.Path), diag.UncheckedSecret,
				"would hold a secret, and Git cannot say whether it tracks the file: "+err.Error(),
				"make `git status` work in this repository, or pass --secrets omit"))
		default:
			p.warn(o.Path, diag.UncheckedSecret,
				"holds a secret, and was not checked against the files that Git tracks: "+err.Error(),
				"make `git status` work in this repository, and run again before you commit")
		}
	}
}

// trackedBy returns a repository that tracks the file, or else why one could not say.
func (c *checkout) trackedBy(ctx context.Context, name string) (_ *gitrepo.Repository, failure error) {
	for _, repo := range c.repos {
		if !repo.Contains(c.abs(name)) {
			continue
		}
		tracked, err := repo.Tracks(ctx, c.abs(name))
		if tracked {
			return repo, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}

// untrackCommand works from the working directory, whichever repository that is in.
func untrackCommand(repo *gitrepo.Repository, given, resolved string) string {
	git := "git"
	if cwd, _ := inputfile.RealPath("."); cwd != repo.Root || given != repo.Rel(resolved) {
		git, given = "git -C "+ShellQuote(repo.Root), repo.Rel(resolved)
	}
	if strings.ContainsAny(given, `*?[\:`) {
		git += " --literal-pathspecs"
	}
	return git + " rm --cached " + ShellQuote(given)
}
