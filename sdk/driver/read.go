// Package driver is the host's half of the protocol. It reads a cluster's files,
// makes the common checks, calls a provider, checks the reply, and traces each
// diagnostic to the line that the user wrote.
//
// It is for the capigen command and package sdktest, so that a provider's tests see
// exactly what its users will. A provider's binary does not link it.
package driver

import (
	"cmp"
	"strings"
	"sync"

	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/sdk/internal/conform"
	"github.com/capigen/capigen/sdk/internal/installconfig"
	"github.com/capigen/capigen/sdk/internal/source"
	"github.com/capigen/capigen/sdk/providerv1"
)

// The largest files that are read, in bytes.
const (
	MaxConfigSize = 4 << 20
	MaxFactsSize  = 32 << 20
)

var (
	configLimits = source.Limits{Bytes: MaxConfigSize, Nodes: 100_000}
	factsLimits  = source.Limits{Bytes: MaxFactsSize, Nodes: 2_000_000}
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
	files    [factsDoc + 1]*parsedFile // by document
	settings *Settings
	given    *Files // of an imported cluster, for [Dump.Refresh]
}

// Read is [ReadFiles] for an install-config and its facts.
func Read(config, facts File) *Cluster { return ReadFiles(Files{Config: config, Facts: facts}) }

// ReadFiles parses a cluster's files. The call that uses the Cluster reports what is wrong with them.
func ReadFiles(files Files) *Cluster {
	prepare()
	c := &Cluster{settings: files.Settings}
	limits, hint := configLimits, "`capigen init PLATFORM` writes one to start from"
	if c.Imported() {
		c.given = &files
		limits, hint = factsLimits, "`capigen import` writes it"
	}
	config := parse(files.Config, limits)
	switch {
	case config.err == nil && config.Root.Kind == source.Null:
		config.err = &source.Error{Code: conform.CodeMissing, Summary: "the file is empty", Hint: hint}
	case !c.Imported() && (config.err == nil || config.err.Code == source.CodeSyntax):
		config.err = cmp.Or(installconfig.Identify(config.Root, files.Config.Data), config.err)
	}
	c.files = [...]*parsedFile{configDoc: config, factsDoc: parse(files.Facts, factsLimits)}
	return c
}

// prepare fills the reflection caches of the config's and the protocol's types while
// the provider starts, so that the first call does not wait for them.
var prepare = sync.OnceFunc(func() {
	go func() {
		empty, _ := source.Parse([]byte("{}"), configLimits)
		installconfig.Read(empty.Root, installconfig.Options{})
		for _, message := range []proto.Message{
			&providerv1.DescribeRequest{}, &providerv1.DescribeResponse{},
			&providerv1.GenerateRequest{Input: &providerv1.Input{}, Options: &providerv1.GenerateOptions{}},
			&providerv1.GenerateResponse{Objects: []*providerv1.Object{{}}},
			&providerv1.PoolSupport{}, &providerv1.ApplyPoolsRequest{Pools: []*providerv1.Pool{{}}},
			&providerv1.ApplyPoolsResponse{Pools: []*providerv1.PoolSpecs{{}}},
		} {
			proto.Size(message)
		}
	}()
})

// Platform returns the name of the cluster's provider, in lowercase. It is ""
// if the config is too wrong to tell; [Cluster.Refuse] then says why.
func (c *Cluster) Platform() string {
	switch n := c.platformNode(); {
	case n == nil:
		return ""
	case c.Imported():
		return n.Text
	default:
		return strings.ToLower(n.Key)
	}
}

func (c *Cluster) platformNode() *source.Node {
	root := c.files[configDoc].Root
	if !c.Imported() {
		return installconfig.PlatformNode(root)
	}
	if n := root.Find("platform"); n != nil && providerv1.IsName(n.Text) {
		return n
	}
	return nil
}

// Refuse returns all that can be found without a provider. If the config names a
// platform, that includes an error there with the summary and hint.
func (c *Cluster) Refuse(opts Options, summary, hint string) *Result {
	r := c.newRequest(nil, opts)
	if n := c.platformNode(); n != nil {
		r.docs[configDoc].Report(conform.AtKey(n, "no-provider", summary, hint))
	}
	return &Result{Diagnostics: r.diagnostics()}
}

// A parsedFile has a Root or an error.
type parsedFile struct {
	*source.File
	name string
	err  *source.Error
	// isPublic says which keys' values may be shown if the file did not parse.
	isPublic func(key string) bool
}

func parse(f File, limits source.Limits) *parsedFile {
	p := &parsedFile{name: f.Name, isPublic: installconfig.IsPublicKey}
	p.File, p.err = source.Parse(f.Data, limits)
	if p.err == nil && p.Root.Kind != source.Map && p.Root.Kind != source.Null {
		p.err = &source.Error{
			Position: p.Root.Position(), Code: conform.CodeWrongType,
			Summary: `the file must be a YAML mapping, with lines such as "key: value"`,
		}
	}
	return p
}
