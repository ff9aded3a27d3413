package driver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/pools"
	"github.com/capigen/capigen/sdk/providerv1"
)

// Options is what the user asked for.
type Options struct {
	// InfraID is derived from the cluster's name if it is empty.
	InfraID string
	// Release is the cluster's. A provider that has not announced it is not called.
	Release sdk.Release
	// Lenient makes an unknown key a warning.
	Lenient bool
	// Assume lets the provider replace a missing fact with an assumption.
	Assume bool
	// CheckOnly says that nothing will be written, so that credentials may be missing.
	CheckOnly bool
	Selection

	// Environ is the user's variables, as [os.Environ] gives them. The provider gets
	// those that it has declared.
	Environ []string
	// WorkingDir is the absolute path of the user's working directory.
	WorkingDir string

	// AfterLastCall may be nil. [Provider.Generate] calls it once, as soon as it needs the provider
	// no more, unless a call has failed. The provider can then end while the objects are finished.
	AfterLastCall func()
}

// A Family is a group of objects that one API acts on.
type Family string

// The families.
const (
	ClusterAPI Family = "cluster-api"
	MachineAPI Family = "machine-api"
	// Workers is the part of MachineAPI that is routine to apply to a running cluster:
	// MachineSets, MachineAutoscalers, MachineHealthChecks and the ClusterAutoscaler.
	Workers Family = "workers"
)

// WorkerKinds returns the kinds of the family [Workers].
func WorkerKinds() []string { return slices.Clone(pools.Kinds) }

// A Selection chooses among a cluster's objects. The zero value chooses all.
type Selection struct {
	// Only keeps one family, if it is set.
	Only Family
	// Kinds keeps only these, in any letter case, if there are any.
	Kinds []string
	// OmitSecrets drops the objects of kind Secret.
	OmitSecrets bool
}

// Has reports whether an object of that path and kind is chosen.
func (s Selection) Has(path, kind string) bool {
	switch {
	case s.Only == ClusterAPI && !strings.HasPrefix(path, "cluster-api/"), s.Only == MachineAPI && !strings.HasPrefix(path, "openshift/"):
		return false
	case s.Only == Workers && (!strings.HasPrefix(path, "openshift/") || !slices.Contains(pools.Kinds, kind)):
		return false
	case s.OmitSecrets && kind == kindSecret:
		return false
	}
	return s.hasKind(kind)
}

func (s Selection) hasKind(kind string) bool {
	return len(s.Kinds) == 0 || slices.ContainsFunc(s.Kinds, func(k string) bool { return strings.EqualFold(k, kind) })
}

// A Result is the outcome of a call.
type Result struct {
	// Diagnostics are the host's and the provider's, in the order of their lines.
	Diagnostics []Diagnostic
	// InfraID is the one that was given or derived.
	InfraID string

	// Objects are those that were chosen, in an order in which they can be applied.
	// There are none if the cluster was refused.
	Objects []*Object
	// Notes are advice that is about no one line.
	Notes []string
	// OmittedSecrets counts the Secrets that OmitSecrets alone has dropped.
	OmittedSecrets int
	// AccountSource is where on this machine the cloud account came from, if it did.
	AccountSource string

	// OldFacts and NewFacts are the content of facts.yaml before and after
	// [Provider.Discover], laid out alike. They are nil if the cluster was refused.
	OldFacts, NewFacts []byte
	// Files are those that [Dump.Import] and [Dump.Refresh] want written.
	Files []File
	// Drifts are those of [Dump.Compare].
	Drifts []Drift

	redact func(string) string
}

// Refused reports whether any diagnostic is an error.
func (r *Result) Refused() bool {
	return slices.ContainsFunc(r.Diagnostics, func(d Diagnostic) bool { return d.Severity == SeverityError })
}

// Redact masks the cluster's secrets in any text, such as a provider's final output.
func (r *Result) Redact(text string) string {
	if r.redact == nil {
		return text
	}
	return r.redact(text)
}

// Generate checks the cluster and builds its objects. An error means that the
// provider has failed; the Result then still has the host's own diagnostics.
func (p *Provider) Generate(ctx context.Context, c *Cluster, opts Options) (*Result, error) {
	opts = c.optionsFor(p, opts)
	if opts.AfterLastCall == nil {
		opts.AfterLastCall = func() {}
	}
	opts.AfterLastCall = sync.OnceFunc(opts.AfterLastCall)
	result, err := c.generate(ctx, p, opts)
	if err == nil {
		opts.AfterLastCall()
	}
	return result, err
}

func (c *Cluster) generate(ctx context.Context, p *Provider, opts Options) (_ *Result, err error) {
	r := c.newRequest(p, opts)
	result := &Result{InfraID: r.infraID, redact: r.redactAll}
	defer func() { result.Diagnostics = r.diagnostics() }()
	if !r.readable() {
		return result, nil
	}
	var objects []*Object
	if !c.Imported() {
		objects, err = p.installerObjects(ctx, r, opts, result)
	}
	if err == nil && r.settings != nil {
		objects, err = r.addPools(ctx, p, objects, opts, result)
	}
	if err != nil || r.hasErrors() {
		return result, err
	}
	r.markMachines(p, objects)
	withSecrets := Selection{Only: opts.Only, Kinds: opts.Kinds}
	for _, o := range objects {
		if opts.Has(o.Path, o.Kind) {
			result.Objects = append(result.Objects, o)
		} else if withSecrets.Has(o.Path, o.Kind) {
			result.OmittedSecrets++
		}
	}
	return result, nil
}

// installerObjects asks the provider for the objects of the install-config. There are none if that or the facts have an error.
func (p *Provider) installerObjects(ctx context.Context, r *request, opts Options, result *Result) ([]*Object, error) {
	message := &providerv1.GenerateRequest{Input: r.input(p.description.GetGenerateEnv(), opts), Options: p.wireOptions(opts)}
	if !r.fits(message) {
		return nil, nil
	}
	reply, err := p.client.Generate(ctx, message)
	if err != nil {
		return nil, err
	}
	if err := r.addReply(reply.GetDiagnostics()); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadReply, err)
	}
	if n := len(reply.GetObjects()); n > sdk.MaxObjects {
		r.overLimit(fmt.Sprintf(common.TooManyObjects, n))
	}
	if r.docs[configDoc].hasErrors() || r.docs[factsDoc].hasErrors() {
		return nil, nil
	}
	objects, err := readObjects(reply.GetObjects())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadReply, err)
	}
	r.markCopies(objects, func(config, facts []byte) []*Object {
		message.Input.InstallConfig, message.Input.Facts = config, facts
		again, _ := p.client.Generate(ctx, message) // markCopies bears a failure
		others, _ := readObjects(again.GetObjects())
		return others
	})
	result.AccountSource = reply.GetAccountSource()
	r.base.SetsUnknown = opts.Only == ClusterAPI
	return objects, nil
}

// wireOptions spares the provider what no chosen kind needs: MachineSets, say,
// need no Cluster API credentials.
func (p *Provider) wireOptions(opts Options) *providerv1.GenerateOptions {
	wire := &providerv1.GenerateOptions{
		CanDropStatus: true,
		Assume:        opts.Assume,
		CheckOnly:     opts.CheckOnly,
		OmitSecrets:   opts.OmitSecrets || opts.Only == Workers || !opts.hasKind(kindSecret),
	}
	undeclared := func(kind string) bool { return !Selection{Kinds: p.machineAPIKinds()}.hasKind(kind) }
	switch {
	case opts.Only == ClusterAPI:
		wire.Family = providerv1.Family_FAMILY_CLUSTER_API
	case opts.Only == MachineAPI, opts.Only == Workers,
		!slices.ContainsFunc(p.clusterAPIKinds(), opts.hasKind) && !slices.ContainsFunc(opts.Kinds, undeclared):
		wire.Family = providerv1.Family_FAMILY_MACHINE_API
	}
	return wire
}
