// Package driver is the host's half of the protocol. It reads a cluster's files,
// makes the common checks, calls a provider, checks the reply, and traces each
// finding to the line that the user wrote.
//
// The capigen command and package sdktest both work through it, so a provider's
// tests see exactly what its users will. A provider's binary does not link it.
package driver

import (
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

// A File is one of the user's files.
type File struct {
	// Name is what diagnostics call it.
	Name string
	Data []byte
}

// A Cluster is an install-config and its facts, parsed. It is not safe for concurrent use.
type Cluster struct {
	config, facts *document
}

// Read parses a cluster's files. A cluster with no facts has a File with no Data.
// Whatever is wrong with them comes out of the call that uses the Cluster.
func Read(config, facts File) *Cluster {
	prepare()
	c := &Cluster{config: parse(config, configLimits), facts: parse(facts, factsLimits)}
	if c.config.problem == nil && c.config.Root.Kind == source.Null {
		c.config.problem = &source.Error{Code: conform.CodeMissing, Summary: "the file is empty", Hint: "`capigen init PLATFORM` writes one to start from"}
	}
	return c
}

// prepare does, on another core while the provider starts, the one-time work that
// would otherwise hold up the first call: reflection over the config's types and the protocol's.
var prepare = sync.OnceFunc(func() {
	go func() {
		empty, _ := source.Parse([]byte("{}"), configLimits)
		installconfig.Read(empty.Root, nil, false)
		for _, message := range []proto.Message{
			&providerv1.DescribeRequest{}, &providerv1.DescribeResponse{},
			&providerv1.GenerateRequest{Input: &providerv1.Input{}, Options: &providerv1.GenerateOptions{}},
			&providerv1.GenerateResponse{Objects: []*providerv1.Object{{}}},
		} {
			proto.Size(message)
		}
	}()
})

// Platform returns the name of the cluster's provider, in small letters. It is ""
// if the config is too wrong to tell; [Cluster.Refuse] then says why.
func (c *Cluster) Platform() string {
	if n := c.platformNode(); n != nil {
		return strings.ToLower(n.Key)
	}
	return ""
}

func (c *Cluster) platformNode() *source.Node {
	if c.config.problem != nil {
		return nil
	}
	return installconfig.PlatformNode(c.config.Root)
}

// Refuse returns all that can be found without a provider. If the config names a
// platform, that includes an error there with the summary and hint.
func (c *Cluster) Refuse(opts Options, summary, hint string) *Result {
	run := c.newRun(nil, opts)
	if n := c.platformNode(); n != nil {
		run.config.add(conform.Finding{Position: n.KeyPosition(), Path: n.Path(), Code: "no-provider", Summary: summary, Hint: hint})
	}
	return &Result{Diagnostics: run.diagnostics()}
}

// A document is a file that has been parsed, or has a problem.
type document struct {
	*source.File
	name    string
	problem *source.Error
}

func parse(f File, limits source.Limits) *document {
	d := &document{name: f.Name}
	d.File, d.problem = source.Parse(f.Data, limits)
	if d.problem == nil && d.Root.Kind != source.Map && d.Root.Kind != source.Null {
		d.problem = &source.Error{Position: d.Root.Position(), Code: conform.CodeWrongType, Summary: `the file must be a YAML mapping, with lines such as "key: value"`}
	}
	return d
}
