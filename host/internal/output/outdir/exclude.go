package outdir

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
)

// excludeSecrets makes the repositories ignore the secrets on disk, and those about
// to be written, whatever is checked out later.
func (p *plan) excludeSecrets(ctx context.Context) error {
	for _, w := range p.writes {
		if w.mode == privateMode {
			p.git.secrets[w.path] = false
		}
	}
	if err := p.exclude(ctx); err != nil && len(p.git.secrets) > 0 {
		p.warn("", diag.UncheckedSecret,
			"has files with secrets that could not be listed in Git's info/exclude: "+err.Error(),
			"a pull or a checkout can take them out of .gitignore: look at `git status` before you commit")
		return p.confirm()
	}
	return nil
}

// releaseSecrets follows the writing, and stops excluding what no longer holds a secret.
func (p *plan) releaseSecrets(ctx context.Context) {
	n := len(p.git.secrets)
	for name, stray := range p.git.secrets {
		if !stray && !p.after.Files[name].Secret {
			delete(p.git.secrets, name)
		}
	}
	if len(p.git.secrets) < n {
		if err := p.exclude(ctx); err != nil {
			p.warn("", diag.UncheckedSecret,
				"has files that no longer hold secrets, and Git's info/exclude may still list them: "+err.Error(), "")
		}
	}
}

func (p *plan) exclude(ctx context.Context) (failure error) {
	names := slices.Sorted(maps.Keys(p.git.secrets))
	for _, repo := range p.git.repos {
		failure = cmp.Or(failure, repo.Exclude(ctx, p.git.path, names, p.waiting))
	}
	return failure
}

// warnOfHidden points out the ordinary files that `git add` would pass over, since
// another worktree has a secret at the same path.
func (p *plan) warnOfHidden(ctx context.Context) {
	for _, repo := range p.git.repos {
		_, others, _ := repo.Excluded(p.git.path)
		for _, e := range others {
			if p.after.Files[e.Name].SHA256 == "" {
				continue
			}
			if tracked, err := repo.Tracks(ctx, p.git.abs(e.Name)); err == nil && !tracked {
				p.warn(e.Name, diag.StraySecret,
					"holds no secret, but is in Git's info/exclude, since it holds one in another worktree",
					"git add --force "+ShellQuote(p.Path(e.Name)))
			}
		}
	}
}
