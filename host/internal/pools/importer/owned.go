package importer

import (
	"slices"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// CodeImageOwner is the code of a boot image that [RefreshOwned] can neither take nor keep without a guess.
const CodeImageOwner = "image-owner"

// RefreshOwned is [Refresh] for only those boot images that the cluster owns.
func RefreshOwned(req Request, old Files, fields []string) (Result, error) {
	before, err := req.Generate(old)
	if err != nil || before.Objects == nil {
		return Result{Files: old}, err
	}
	// Refresh is shown a cluster that has Git's image in each of the other sets.
	shown := *req.Dump
	shown.Objects = slices.Clone(shown.Objects)
	var kept []string
	var undone []conform.Diagnostic
	for i, live := range shown.Objects {
		git := before.Objects[live.ID]
		spec, owner := machineset.Of(git.Tree).ProviderSpec(), git.Image.Owner(req.Provider.UpdatesImages)
		if spec == nil || live.LeftOut != "" || owner == machineset.Cluster || !mergepatch.Differ(spec, live.ProviderSpec(), fields) {
			continue
		}
		shown.Objects[i] = withFields(live, spec, fields)
		if owner == machineset.Git {
			kept = append(kept, live.Name)
			continue
		}
		undone = append(undone, conform.Diagnostic{
			Position: live.At, Code: CodeImageOwner, Hint: machineset.HowToDecideImage,
			Summary: live.String() + " has another boot image than in Git, which is left as it is; those that the cluster owns are up to date",
		})
	}
	req.Dump = &shown
	result, err := Refresh(req, old, fields)
	if err != nil || slices.ContainsFunc(result.Diagnostics, conform.Diagnostic.IsError) {
		return result, err
	}
	result.Undone = undone
	if len(kept) > 0 {
		result.Notes = append(result.Notes, "Git owns the boot images of "+list(kept)+
			", so the cluster's others are drift: to take those too, write `bootImages: cluster` in their pools")
	}
	return result, keepOwners(req, before, &result)
}

// withFields returns a copy of a running set that has these fields of another provider spec.
func withFields(live *dump.Object, spec *tree.Node, fields []string) *dump.Object {
	changed := *live
	changed.Tree = live.Tree.Clone()
	for _, pointer := range fields {
		mergepatch.Copy(changed.ProviderSpec(), spec, pointer)
	}
	return &changed
}

// keepOwners writes who owns the image into each pool that has just been given one to name.
func keepOwners(req Request, before Generated, result *Result) error {
	after, err := req.Generate(result.Files)
	if err != nil {
		return err
	}
	named := map[string]bool{}
	for id, o := range after.Objects {
		updates := req.Provider.UpdatesImages
		if o.Image.Owner(updates) == machineset.Undecided && before.Objects[id].Image.Owner(updates) == machineset.Cluster {
			named[o.Pool] = true
		}
	}
	if len(named) == 0 {
		return nil
	}
	edited, err := req.Platform.Edit(result.Settings, func(file *tree.Node) {
		for _, pool := range file.Get("pools").Items() {
			if named[pool.Get("name").Str()] {
				pool.Set("bootImages", tree.NewString(string(machineset.Cluster)))
			}
		}
	})
	if err != nil {
		result.Diagnostics = append(result.Diagnostics, conform.Diagnostic{Code: CodeInexact, Summary: err.Error(), Hint: "change the image by hand"})
		return nil
	}
	result.Settings = edited
	_, err = req.Generate(result.Files)
	return err
}
