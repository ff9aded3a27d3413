package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// DiscoverOptions is what the user asked of [Provider.Discover].
type DiscoverOptions struct {
	Options

	// Stream is CoreOS stream metadata, or nil.
	Stream []byte
	// Offline asks no cloud.
	Offline bool
}

// Discovered is the result of [Provider.Discover].
type Discovered struct {
	Report
	// OldFacts and NewFacts are the content of facts.yaml before and after, laid out
	// alike. They are nil if the cluster was refused.
	OldFacts, NewFacts []byte
}

// Discover asks the provider for the cluster's facts, unless the host finds an error first.
func (p *Provider) Discover(ctx context.Context, c *Cluster, opts DiscoverOptions) (*Discovered, error) {
	r := c.newRequest(p, opts.Options)
	result := &Discovered{}
	defer func() { result.Report = r.report() }()
	if c.settings.Imported() {
		r.addToSettings(&providerv1.Diagnostic{
			Path: "base", Code: string(sdk.CodeUnsupported), Summary: "an imported cluster has no install-config to discover facts for",
			Hint: "its base has what the cloud would tell; name a pool's image in its settings, or write facts.yaml by hand",
		})
	}
	facts := r.docs[factsDoc]
	for i, d := range facts.Diagnostics {
		if d.Code == conform.CodeUnknown { // the new file would lose it
			facts.Diagnostics[i].Warning = false
		}
	}
	if r.hasErrors() || !r.readable() {
		return result, nil
	}
	message := &providerv1.DiscoverRequest{
		Input:          r.input(p.description.GetDiscoverEnv()),
		StreamMetadata: text.Decode(opts.Stream),
		Offline:        opts.Offline,
		CheckOnly:      opts.CheckOnly,
	}
	if r.settings != nil && p.poolSettings != nil {
		r.groups = pools.Written(r.settings, r.base, r.platform)
		message.Pools = r.groups.Proto()
	}
	config := r.docs[configDoc]
	if d, mismatch := installconfig.CheckStream(message.GetStreamMetadata(), config.tree, r.release); mismatch {
		config.Report(d)
	}
	if !r.fits(message) {
		return result, nil
	}
	reply, err := p.client.Discover(ctx, message)
	if err != nil {
		return result, err
	}
	if err = r.addReply(reply.GetDiagnostics()); err == nil && !r.hasErrors() {
		result.OldFacts, result.NewFacts, err = p.factsFiles(facts, reply.GetFacts())
	}
	if err != nil {
		return result, badReply(err)
	}
	return result, nil
}

func (p *Provider) factsFiles(old *document, reply []byte) (before, after []byte, err error) {
	if _, err := tree.ParseJSON(reply); err != nil {
		return nil, nil, fmt.Errorf("facts: %w", err)
	}
	// Read the new facts as the next run will, so that no file is written that it would refuse.
	parsed, parseErr := source.Parse(reply, source.LargeFile)
	if parseErr != nil {
		return nil, nil, fmt.Errorf("facts: %w", parseErr)
	}
	if parsed.Root.Kind != source.Map {
		return nil, nil, errors.New("facts: not an object")
	}
	reader := conform.Reader{Release: old.Release}
	var section *tree.Node
	if n := parsed.Root.Find(p.Name()); n != nil {
		section = reader.Value(n, p.facts, p.Name())
	}
	if i := slices.IndexFunc(reader.Diagnostics, conform.Diagnostic.IsError); i >= 0 {
		return nil, nil, fmt.Errorf("facts: %s: %s", reader.Diagnostics[i].Path, reader.Diagnostics[i].Summary)
	}
	return p.factsFile(old, old.tree.Get(p.Name())), p.factsFile(old, section), nil
}

// factsFile lays out this platform's section, with those of any others in the old file.
func (p *Provider) factsFile(old *document, section *tree.Node) []byte {
	file := tree.NewMap()
	var reader conform.Reader
	for key, other := range reader.Entries(old.Root, strings.ToLower) {
		if key != p.Name() && other.Kind != source.Null {
			file.Set(other.Key, reader.Value(other, nil, key))
		}
	}
	if section == nil {
		section = tree.NewMap()
	}
	_ = file.Set(p.Name(), section).Sort() // a Reader lets no repeated key through
	return yamltext.Of(file)
}
