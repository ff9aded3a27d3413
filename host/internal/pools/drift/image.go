package drift

import (
	"fmt"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// keepsUserData is the first release in which an update of a set's boot image leaves its user-data Secret's name alone.
var keepsUserData = release.Version{Major: 4, Minor: 19}

// reconcileImage gives Git's side of a set what the cluster owns of its boot image.
func (p *Pair) reconcileImage(req Request) {
	live, git := machineset.Of(p.Cluster), machineset.Of(p.Git)
	if !git.HasProviderSpec() {
		return
	}
	switch req.ImageOwners[manifest.IDOf(p.Git)] {
	case machineset.Undecided:
		if mergepatch.Differ(live.ProviderSpec(), git.ProviderSpec(), req.ImageFields) {
			p.Faults = append(p.Faults, machineset.HowToDecideImage)
		}
	case machineset.Cluster:
		for _, pointer := range req.ImageFields {
			p.takeOwned("boot image", pointer)
		}
		const secret = "/userDataSecret/name"
		renamed := mergepatch.Find(live.ProviderSpec(), secret).Str() == mergepatch.Find(git.ProviderSpec(), secret).Str()+"-managed"
		if renamed && req.Dump.Release.Before(keepsUserData) {
			p.takeOwned("user-data Secret", secret)
		}
	}
}

func (p *Pair) takeOwned(what, pointer string) {
	live, git := machineset.Of(p.Cluster).ProviderSpec(), machineset.Of(p.Git).ProviderSpec()
	was, now := mergepatch.Find(git, pointer), mergepatch.Find(live, pointer)
	if manifest.CopyField(git, live, pointer) {
		p.Notes = append(p.Notes, fmt.Sprintf("the cluster owns its %s, which is %s there and %s in Git", what, show(now), show(was)))
	}
}

func show(n *tree.Node) string {
	if n == nil {
		return "absent"
	}
	return manifest.MaskLogins(string(n.AppendJSON(nil)))
}
