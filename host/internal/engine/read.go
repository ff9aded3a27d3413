// Package engine turns one cluster's files into objects, with its provider. It makes the
// common checks, calls the provider, checks the reply, builds the pools, and traces each
// diagnostic to the line that the user wrote. It touches no file itself.
package engine

import (
	"context"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// The documents of a cluster, numbered as in the protocol.
const (
	configDoc = providerv1.Document_DOCUMENT_UNSPECIFIED
	factsDoc  = providerv1.Document_DOCUMENT_FACTS
)

// A File is one of the user's files.
type File struct {
	// Name is what diagnostics call it.
	Name string
	Data []byte
}

// Files are a cluster's files. One that the cluster lacks has no Data.
type Files struct {
	// Config is the install-config, or the base if Settings names one.
	Config, Facts File
	// Settings is nil if the cluster has no capigen.yaml.
	Settings *Settings
}

// A Cluster is a cluster's files, parsed. It is not safe for concurrent use.
type Cluster struct {
	origin   origin
	given    Files
	files    [factsDoc + 1]*parsedFile // by document
	settings *Settings
}

// An origin is where the base of a cluster's pools comes from: [installed] or [imported].
type origin interface {
	// parse parses the file that describes the cluster, and platform returns the platform that it names, or "".
	parse(file File) *parsedFile
	platform(root *source.Node) string
	// readAt returns the release at which to read a cluster of that version.
	readAt(p *Provider, v release.Version) release.Version
	// read reads that file and the facts by their schemas, and gives the request its base and its infra ID.
	read(r *request)
	// objects returns those that the cluster has without any pool.
	objects(ctx context.Context, r *request, result *Generated) ([]*manifest.Object, error)
}

// ReadFiles parses a cluster's files. The call that uses the Cluster reports what is wrong with them.
func ReadFiles(files Files) *Cluster {
	c := &Cluster{origin: installed{}, given: files, settings: files.Settings}
	if files.Settings.Imported() {
		c.origin = imported{}
	}
	c.files[configDoc] = c.origin.parse(files.Config)
	c.files[factsDoc] = parse(files.Facts, source.LargeFile)
	return c
}

// Platform returns the name of the cluster's provider, in lowercase. It is "" if the
// config is too wrong to tell; a call with [NoProvider] then says why.
func (c *Cluster) Platform() string { return c.origin.platform(c.files[configDoc].Root) }

// A parsedFile has a Root or an error.
type parsedFile struct {
	*source.File
	name string
	err  *source.Error
	// isPublic says which keys' values may be shown if the file did not parse.
	isPublic func(key string) bool
	// namesItems is set for a file whose lists merge by name.
	namesItems bool
}

func parse(f File, limits source.Limits) *parsedFile {
	p := &parsedFile{name: f.Name, isPublic: installconfig.IsPublicKey}
	p.File, p.err = source.ParseMapping(f.Data, limits)
	return p
}

// parseConfig is parse for a file that may not be empty. The hint says where to get one.
func parseConfig(f File, limits source.Limits, hint string) *parsedFile {
	p := parse(f, limits)
	if p.err == nil && p.Root.Kind == source.Null {
		p.err = &source.Error{Code: conform.CodeMissing, Summary: "the file is empty", Hint: hint}
	}
	return p
}
