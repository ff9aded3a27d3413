// Package update edits a cluster's own files as little as it can, so that they give what the running cluster has.
//
// It first writes what an import would, which is exact. It then puts back each part of the user's file
// that it can without bringing drift back, and edits the text only where the result still differs.
package update

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Request is one cluster on both sides.
type Request struct {
	importer.Request
	// Platform says how to read capigen.yaml.
	Platform clusterfile.Platform
	Files    importer.Files
	// Merge returns the content of a capigen.yaml, merged with the files that it extends.
	Merge func(text []byte) *tree.Node
	// ComputeIndex returns the place of one of the install-config's pools in its list.
	ComputeIndex func(pool string) int
	// ImageFields are JSON pointers to the boot image in a provider spec.
	ImageFields []string
	// Pools, if there are any, are all that may change.
	Pools []string
	// ImagesOnly takes nothing but the boot images and the release.
	ImagesOnly bool
	// Extends are files to extend from now on, relative to capigen.yaml.
	Extends []string
}

// A Result is as that of an import.
type Result struct {
	importer.Result
	// Undone are errors that stop no other change: the boot images of which nobody has said who owns them.
	Undone []conform.Diagnostic
}

type updater struct {
	Request
	result Result
	// generated is what result.Files give.
	generated importer.Generated
	// ownsNoImage makes every other boot image in the dump drift.
	ownsNoImage bool
	// err is the provider's first failure. Once it is set, files give nothing.
	err error
}

// Update returns the edited files. An error means that the provider has failed.
func Update(req Request) (Result, error) {
	return run(req, (*updater).takeRelease, (*updater).takeImages, (*updater).takeObjects, (*updater).extend)
}

// Extend only moves the files onto req.Extends. They give the same objects as before.
func Extend(req Request) (Result, error) { return run(req, (*updater).extend) }

func run(req Request, steps ...func(*updater)) (Result, error) {
	u := &updater{Request: req}
	u.result.Files = req.Files
	u.generated = u.generate(req.Files)
	raised := u.generated.Acceptable
	for _, step := range steps {
		if u.canGoOn() {
			step(u)
		}
	}
	if u.canGoOn() {
		u.accept(raised)
	}
	u.generate(u.result.Files) // so that the last diagnostics are of these files, and not of a trial
	return u.result, u.err
}

func (u *updater) canGoOn() bool { return u.generated.Objects != nil && !u.hasFailed() }

func (u *updater) hasFailed() bool {
	return u.err != nil || slices.ContainsFunc(u.result.Diagnostics, func(d conform.Diagnostic) bool { return !d.Warning })
}

func (u *updater) refuse(hint, format string, args ...any) {
	d := conform.Diagnostic{Code: importer.CodeInexact, Summary: fmt.Sprintf(format, args...), Hint: hint}
	u.result.Diagnostics = append(u.result.Diagnostics, d)
}

func (u *updater) note(format string, args ...any) {
	u.result.Notes = append(u.result.Notes, fmt.Sprintf(format, args...))
}

func (u *updater) generate(files importer.Files) (generated importer.Generated) {
	if u.err == nil {
		generated, u.err = u.Generate(files)
	}
	return generated
}

// generateFrom returns what a capigen.yaml with the keyed content would give.
func (u *updater) generateFrom(own *tree.Node) importer.Generated {
	return u.generate(importer.Files{Settings: yamltext.Of(listed(own)), Base: u.result.Base})
}

// own returns the keyed content of capigen.yaml as it stands.
func (u *updater) own() *tree.Node { return keyed(u.Platform.Content(u.result.Settings)) }

// inherited returns the keyed content of the files that a capigen.yaml extends.
func (u *updater) inherited(own *tree.Node) *tree.Node {
	only := tree.NewMap()
	put(only, []string{"extends"}, own.Get("extends"))
	inherited := keyed(u.Merge(yamltext.Of(only)))
	inherited.Take("extends")
	return inherited
}

// write edits capigen.yaml so that it has the keyed content.
func (u *updater) write(own *tree.Node) {
	written := u.own()
	for _, child := range own.Children {
		orderLike(child, written.Get(child.Key))
	}
	text, err := u.Platform.Edit(u.result.Settings, func(content *tree.Node) { *content = *listed(own) })
	if err != nil {
		u.refuse("write out each alias whose anchor is in a value that must go", "capigen.yaml: %v", err)
		return
	}
	if !bytes.Equal(text, u.result.Settings) {
		u.result.Settings = text
		u.generated = u.generate(u.result.Files)
	}
}

// takeRelease has an imported cluster's files follow its release, and record its address.
// An install-config's release stays the one that installed it.
func (u *updater) takeRelease() {
	if !u.generated.Base.Imported || len(u.Pools) > 0 {
		return
	}
	own, merged := u.own(), u.Merge(u.result.Settings)
	written, _ := release.Parse(merged.Get("release").Str())
	if running := u.Dump.Release; !running.IsZero() && running != written {
		own.Set("release", tree.NewString(running.String()))
		u.note("the cluster now runs OpenShift %s", running)
	}
	if u.Dump.Server != "" && merged.Get("server") == nil && !u.ImagesOnly {
		own.Set("server", tree.NewString(u.Dump.Server))
	}
	u.write(own)
}

// accept has capigen.yaml accept the errors that the running objects raise, but for those that it raised before.
func (u *updater) accept(before map[string][]string) {
	own := u.own()
	for _, code := range slices.Sorted(maps.Keys(u.generated.Acceptable)) {
		for _, entry := range u.generated.Acceptable[code] {
			listed := own.Get("acceptWarnings", code).Items()
			if !slices.Contains(before[code], entry) && !slices.ContainsFunc(listed, tree.NewString(entry).Equal) {
				own.MapAt("acceptWarnings").Set(code, tree.NewList(append(listed, tree.NewString(entry))...))
			}
		}
	}
	u.write(own)
}
