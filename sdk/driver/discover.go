package driver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/internal/conform"
	"github.com/capigen/capigen/sdk/internal/source"
	"github.com/capigen/capigen/sdk/internal/text"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// DiscoverOptions is what the user asked of [Provider.Discover].
type DiscoverOptions struct {
	Options

	// Stream is CoreOS stream metadata, or nil.
	Stream []byte
	// Offline asks no cloud.
	Offline bool
}

// Discover asks the provider for the cluster's facts, unless the host finds an
// error first. An error means that the provider has failed.
func (p *Provider) Discover(ctx context.Context, c *Cluster, opts DiscoverOptions) (*Result, error) {
	r := c.newRun(p, opts.Options)
	result := &Result{InfraID: r.infraID, redact: r.redact}
	defer func() { result.Diagnostics = r.diagnostics() }()
	for i, f := range r.facts.findings {
		if f.Code == conform.CodeUnknown && f.Warning { // the new file would lose it
			r.facts.findings[i].Warning, r.facts.hasErrors = false, true
		}
	}
	if r.hasErrors() {
		return result, nil
	}
	request := &providerv1.DiscoverRequest{
		Input:          r.input(p.description.GetDiscoverEnv(), opts.Options),
		StreamMetadata: text.Decode(opts.Stream),
		Offline:        opts.Offline,
	}
	if !r.fits(request) {
		return result, nil
	}
	reply, err := p.client.Discover(ctx, request)
	if err != nil {
		return result, err
	}
	if err = r.addReply(reply.GetDiagnostics()); err == nil && !r.hasErrors() {
		result.OldFacts, result.NewFacts, err = p.factsFiles(r, reply.GetFacts())
	}
	if err != nil {
		return result, fmt.Errorf("%w: %w", ErrBadReply, err)
	}
	return result, nil
}

func (p *Provider) factsFiles(r *run, reply []byte) (before, after []byte, err error) {
	if _, err := tree.ParseJSON(reply); err != nil {
		return nil, nil, fmt.Errorf("facts: %w", err)
	}
	// Read the new facts as the next run will, so that no file is written that it would refuse.
	parsed, problem := source.Parse(reply, factsLimits)
	if problem != nil {
		return nil, nil, fmt.Errorf("facts: %w", problem)
	}
	if parsed.Root.Kind != source.Map {
		return nil, nil, errors.New("facts: not an object")
	}
	var reader conform.Reader
	var section *tree.Node
	if n := parsed.Root.Find(p.Name()); n != nil {
		section = reader.Value(n, p.facts, p.Name())
	}
	if i := slices.IndexFunc(reader.Findings, func(f conform.Finding) bool { return !f.Warning }); i >= 0 {
		return nil, nil, fmt.Errorf("facts: %s: %s", reader.Findings[i].Path, reader.Findings[i].Summary)
	}
	return p.factsFile(r, r.facts.tree.Get(p.Name())), p.factsFile(r, section), nil
}

// factsFile lays out this platform's section, with those of any others in the old file.
func (p *Provider) factsFile(r *run, section *tree.Node) []byte {
	file := tree.NewMap()
	var reader conform.Reader
	for key, other := range reader.Entries(r.facts.Root, strings.ToLower) {
		if key != p.Name() && other.Kind != source.Null {
			file.Set(other.Key, reader.Value(other, nil, key))
		}
	}
	if section == nil {
		section = tree.NewMap()
	}
	_ = file.Set(p.Name(), section).Sort() // a Reader lets no repeated key through
	return file.AppendYAML(nil)
}
