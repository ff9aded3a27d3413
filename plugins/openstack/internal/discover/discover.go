// Package discover asks an OpenStack cloud for a cluster's facts, and checks the
// config against it. It is the only code that calls the cloud, and it only reads.
package discover

import (
	"context"
	"sync"

	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// Run is the provider's Discover.
func Run(ctx context.Context, req *sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts], out *sdk.DiscoverResponse[config.Facts]) {
	s := &survey{Cluster: config.Resolve(&req.Request, &out.Diagnostics), out: &out.Diagnostics}
	login := s.loadLogin()
	if out.HasErrors() {
		return
	}

	var err error
	if s.cloud, err = connect(ctx, req.Env, login); err != nil {
		s.reportLogin(login, err)
		return
	}
	defer s.cloud.close()

	var checks sync.WaitGroup
	checks.Go(func() { out.Facts.Subnets = s.subnetFacts(ctx) })
	checks.Go(func() { s.checkExternalNetwork(ctx) })
	checks.Go(func() { s.checkFloatingIP(ctx, s.APIFloatingIP) })
	checks.Go(func() { s.checkFloatingIP(ctx, s.IngressFloatingIP) })
	checks.Go(func() { s.checkImage(ctx) })
	for _, pool := range []config.Pool{s.Master, s.Worker} {
		checks.Go(func() { s.checkFlavor(ctx, pool) })
		checks.Go(func() { s.checkZones(pool.Zones, "compute zone", s.cloud.computeZones) })
		checks.Go(func() { s.checkZones(pool.VolumeZones, "volume zone", s.cloud.volumeZones) })
		checks.Go(func() { s.checkVolumeTypes(pool.VolumeTypes) })
		checks.Go(func() { s.checkIDs(ctx, pool.Networks, "network", listNetworks) })
		checks.Go(func() { s.checkIDs(ctx, pool.SecurityGroups, "security group", listSecurityGroups) })
	}
	checks.Wait()
}

// A survey is one cluster being held against its cloud.
type survey struct {
	*config.Cluster

	cloud *cloud
	out   *sdk.Diagnostics
}

// loadLogin returns the cluster's entry of clouds.yaml, or reports an error.
func (s *survey) loadLogin() *clouds.Cloud {
	login, problem := clouds.Load(s.Env, s.CloudName())
	problems := []*clouds.Problem{problem}
	if problem == nil {
		problems = login.Incomplete()
	}
	for _, problem := range problems {
		problem.Explain(s.out.MissingCredentials(s.Path("cloud"), "%s", problem.Summary))
	}
	return login
}
