package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// installed is the origin of a cluster that has an install-config.
type installed struct{}

func (installed) parse(file File) *parsedFile {
	config := parseConfig(file, source.SmallFile, "`capigen init PLATFORM` writes one to start from")
	if config.err == nil || config.err.Code == source.CodeSyntax {
		config.err = cmp.Or(installconfig.Identify(config.Root, file.Data), config.err)
	}
	return config
}

func (installed) platform(root *source.Node) string {
	if n := installconfig.PlatformNode(root); n != nil {
		return strings.ToLower(n.Key)
	}
	return ""
}

// readAt takes the newest release if none is chosen, so that the run can report the other mistakes too.
func (installed) readAt(p *Provider, v release.Version) release.Version {
	return cmp.Or(v, Nearest(p.releases, v), release.First)
}

func (installed) read(r *request) {
	p, file := r.provider, r.docs[configDoc].parsedFile
	served := p.Exists() && slices.Contains(p.releases, r.release)
	options := installconfig.Options{Release: r.release, Lenient: r.Lenient}
	if served {
		options.Sections = p.sections
	}
	config := installconfig.Read(file.Root, options)
	if r.InfraID == "" {
		r.InfraID = config.DeriveInfraID()
	}
	r.docs[configDoc] = newDocument(file, &config.Reader, config.Tree)
	for _, d := range config.Checks.Proto() {
		r.docs[configDoc].addWire(d)
	}
	r.base = &pools.Base{InfraID: r.InfraID, Pools: map[string]sdk.Architecture{}, SetsUnknown: true}
	var capabilities *sdk.Capabilities
	if written := config.Tree.Get("capabilities"); written != nil {
		_ = json.Unmarshal(written.AppendJSON(nil), &capabilities) // the tree has that type's schema
	}
	r.base.NoMachineAPI = !capabilities.On(sdk.CapabilityMachineAPI)
	r.base.ControlPlaneReplicas = config.Tree.Get("controlPlane", "replicas").Int()
	for _, pool := range config.Tree.Get("compute").Items() {
		if name := pool.Get("name").Str(); name != "" {
			r.base.Pools[name] = sdk.Architecture(pool.Get("architecture").Str())
		}
	}

	if served {
		r.readFacts()
	} else if n := installconfig.PlatformNode(file.Root); n != nil {
		config.Report(p.notServed(n, r.release))
	}
	if served && r.Release.IsZero() && len(p.releases) > 1 {
		config.Report(conform.Diagnostic{
			Code: string(diag.Release), Summary: "no OpenShift release is chosen, and the objects differ from one to the next",
			Hint: fmt.Sprintf("name that of the cluster's openshift-install: pass --release %s, "+
				"or add `release: %[1]q` to capigen.yaml beside the config\n"+
				"provider %s serves %s; any other mistake is one at the newest", r.release, p.Name(), listReleases(p.releases)),
		})
	}
}

// notServed is the error for a platform with no provider, or with one that has not announced
// the release. It would ignore the request's release, and build another one's objects.
func (p *Provider) notServed(platform *source.Node, v release.Version) conform.Diagnostic {
	if !p.Exists() {
		return conform.AtKey(platform, p.absence.Code, p.absence.Summary, p.absence.Hint)
	}
	return conform.AtKey(platform, conform.CodeUnsupported,
		fmt.Sprintf("provider %s %s does not serve OpenShift %s", p.Name(), p.Version(), v),
		fmt.Sprintf("it serves %s; `capigen plugin install` upgrades it", listReleases(p.releases)))
}

// objects asks the provider for the objects of the install-config. There are none if that or the facts have an error.
func (installed) objects(ctx context.Context, r *request, result *Generated) ([]*manifest.Object, error) {
	p := r.provider
	message := &providerv1.GenerateRequest{Input: r.input(p.description.GetGenerateEnv()), Options: p.wireOptions(r.Options)}
	if !r.fits(message) {
		return nil, nil
	}
	reply, err := p.client.Generate(ctx, message)
	if err != nil {
		return nil, err
	}
	if err := r.addReply(reply.GetDiagnostics()); err != nil {
		return nil, badReply(err)
	}
	if n := len(reply.GetObjects()); n > sdk.MaxObjects {
		r.overLimit(fmt.Sprintf(providerv1.TooManyObjects, n))
	}
	if r.docs[configDoc].hasErrors() || r.docs[factsDoc].hasErrors() {
		return nil, nil
	}
	objects, err := readObjects(reply.GetObjects())
	if err != nil {
		return nil, badReply(err)
	}
	r.markCopies(objects, func(config, facts []byte) []*manifest.Object {
		message.Input.InstallConfig, message.Input.Facts = config, facts
		again, _ := p.client.Generate(ctx, message) // markCopies bears a failure
		others, _ := readObjects(again.GetObjects())
		return others
	})
	markChances(objects, reply.GetChances())
	result.AccountSource = reply.GetAccountSource()
	r.base.SetsUnknown = r.Only == manifest.ClusterAPI
	return objects, nil
}

// wireOptions spares the provider what no chosen kind needs: MachineSets, say,
// need no Cluster API credentials.
func (p *Provider) wireOptions(opts Options) *providerv1.GenerateOptions {
	wire := &providerv1.GenerateOptions{
		CanDropStatus: true,
		Assume:        opts.Assume,
		CheckOnly:     opts.CheckOnly,
		OmitSecrets:   !opts.hasSecrets(),
	}
	undeclared := func(kind string) bool { return !manifest.Selection{Kinds: p.machineAPIKinds()}.HasKind(kind) }
	switch {
	case opts.Only == manifest.ClusterAPI:
		wire.Family = providerv1.Family_FAMILY_CLUSTER_API
	case opts.Only == manifest.MachineAPI, opts.Only == manifest.Workers,
		!slices.ContainsFunc(p.clusterAPIKinds(), opts.HasKind) && !slices.ContainsFunc(opts.Kinds, undeclared):
		wire.Family = providerv1.Family_FAMILY_MACHINE_API
	}
	return wire
}
