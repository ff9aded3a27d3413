package sdk

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"reflect"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

// wireConfig is Input.install_config. Each platform map has one key at most.
type wireConfig[M any] struct {
	InstallConfig
	Platform     map[string]json.RawMessage `json:"platform"`
	ControlPlane wirePool[M]                `json:"controlPlane"`
	Compute      []wirePool[M]              `json:"compute"`
	Arbiter      *commonPool                `json:"arbiter"`
}

type wirePool[M any] struct {
	commonPool
	Platform map[string]*M `json:"platform"`
}

// defaultsKey is the key that the SDK adds to every platform section.
const defaultsKey = "defaultMachinePlatform"

func decodeRequest[P, M, F any](name string, at Release, in *providerv1.Input) (*Request[P, M, F], error) {
	var config wireConfig[M]
	var section struct {
		Defaults *M `json:"defaultMachinePlatform"`
	}
	req := &Request[P, M, F]{}
	if err := json.Unmarshal(in.GetInstallConfig(), &config); err != nil {
		return nil, fmt.Errorf("decode the install-config: %w", err)
	}
	if platform := config.Platform[name]; platform != nil {
		if err := errors.Join(json.Unmarshal(platform, &req.Platform), json.Unmarshal(platform, &section)); err != nil {
			return nil, fmt.Errorf("decode platform.%s: %w", name, err)
		}
	}
	applyDefaults(reflect.ValueOf(&req.Platform).Elem())
	var err error
	if req.Facts, err = decodeFacts[F](name, in); err != nil {
		return nil, err
	}

	req.Cluster = newCluster(name, at, in, config.InstallConfig)
	req.arbiter = config.Arbiter
	req.Defaults = Layer[M]{Value: section.Defaults, Path: req.PlatformPath.Child(defaultsKey)}
	newPool := func(wire wirePool[M], path Path) Pool[M] {
		wire.Path = path
		pool := Pool[M]{PoolSpec: wire.PoolSpec, DiskSetup: wire.DiskSetup}
		pool.Own = Layer[M]{Value: wire.Platform[name], Path: path.Child("platform", name)}
		req.pools = append(req.pools, wire.commonPool)
		return pool.Merge(req.Defaults, pool.Own)
	}
	req.ControlPlane = newPool(config.ControlPlane, Field("controlPlane"))
	for i, pool := range config.Compute {
		req.Compute = append(req.Compute, newPool(pool, Field("compute").Index(i)))
	}
	return req, nil
}

func decodeFacts[F any](name string, in *providerv1.Input) (F, error) {
	var sections map[string]F
	if data := in.GetFacts(); len(data) > 0 {
		if err := json.Unmarshal(data, &sections); err != nil {
			return *new(F), fmt.Errorf("decode the facts: %w", err)
		}
	}
	facts := sections[name]
	applyDefaults(reflect.ValueOf(&facts).Elem())
	return facts, nil
}

func factsPath(name string) Path { return Path{doc: providerv1.Document_DOCUMENT_FACTS}.Child(name) }

func newCluster(name string, at Release, in *providerv1.Input, config InstallConfig) Cluster {
	c := Cluster{
		InfraID:      in.GetInfraId(),
		Release:      at,
		Config:       config,
		PlatformPath: Field("platform", name),
		FactsPath:    factsPath(name),
		Env:          Env{vars: in.GetEnv(), dir: in.GetWorkingDir()},
		Wanted:       Wanted{ClusterAPI: true, MachineAPI: true, Secrets: true},
		platform:     name,
		invalid: map[providerv1.Document]fieldpath.Set{
			providerv1.Document_DOCUMENT_UNSPECIFIED: fieldpath.NewSet(in.GetInvalidConfigPaths()),
			providerv1.Document_DOCUMENT_FACTS:       fieldpath.NewSet(in.GetInvalidFactsPaths()),
		},
	}
	c.profile = commonProfiles.At(c.Release)
	c.Config.Networking.replaceInvalid()
	return c
}

// replaceInvalid keeps the promise of [Networking], so that no provider has to
// guard its arithmetic against a network that is not there.
func (n *Networking) replaceInvalid() {
	orDefault := func(prefix *netip.Prefix, fallback string) {
		*prefix = cmp.Or(*prefix, netip.MustParsePrefix(fallback))
	}
	for i := range n.MachineNetwork {
		orDefault(&n.MachineNetwork[i].CIDR, providerv1.DefaultMachineNetwork)
	}
	for i := range n.ClusterNetwork {
		orDefault(&n.ClusterNetwork[i].CIDR, providerv1.DefaultClusterNetwork)
	}
	for i := range n.ServiceNetwork {
		orDefault(&n.ServiceNetwork[i], providerv1.DefaultServiceNetwork)
	}
}
