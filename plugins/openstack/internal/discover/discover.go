// Package discover asks an OpenStack cloud for a cluster's facts, and checks the
// config against it. It is the only code that calls the cloud, and it only reads.
package discover

import (
	"context"

	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// Env returns the variables that locate the login. No other OS_* variable has an effect.
func Env() []string { return []string{"OS_CLOUD", "OS_CLIENT_CONFIG_FILE", "HOME"} }

type (
	// A Request is a cluster whose facts are wanted.
	Request = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	// A Response is its facts.
	Response = sdk.DiscoverResponse[config.Facts]
)

// Online replaces the facts with what the cloud says.
func Online(ctx context.Context, req *Request, out *Response) {
	d := &discoverer{Cluster: config.Resolve(&req.Request, &out.Diagnostics), out: &out.Diagnostics}
	login := d.loadLogin()
	if out.HasErrors() {
		return
	}

	var err error
	if d.cloud, err = connect(ctx, req.Env, login); err != nil {
		d.loginFailed(login, err)
		return
	}
	defer d.cloud.close()

	checks := []func(){
		func() { out.Facts.Subnets = d.findSubnets(ctx) },
		func() { d.validateExternalNetwork(ctx) },
		func() { d.validateFloatingIP(ctx, d.APIFloatingIP) },
		func() { d.validateFloatingIP(ctx, d.IngressFloatingIP) },
		func() { d.validateImage(ctx, d.Path("clusterOSImage"), d.GlanceImage()) },
	}
	for _, pool := range d.Pools() {
		lists := d.Placement(pool)
		networks := config.List{Items: pool.Platform.AdditionalNetworkIDs, Path: pool.Origin("additionalNetworkIDs")}
		groups := config.List{Items: pool.Platform.AdditionalSecurityGroupIDs, Path: pool.Origin("additionalSecurityGroupIDs")}
		checks = append(checks,
			func() { d.validateFlavor(ctx, d.FlavorPath(pool), pool) },
			func() { d.validateZones(lists.Zones, "compute zone", d.cloud.computeZones) },
			func() { d.validateZones(lists.VolumeZones, "volume zone", d.cloud.volumeZones) },
			func() { d.validateVolumeTypes(lists.VolumeTypes) },
			func() { d.validateIDs(ctx, networks, "network", listNetworks) },
			func() { d.validateIDs(ctx, groups, "security group", listSecurityGroups) },
		)
	}
	for _, pool := range sdk.PoolsOf[config.PoolSettings](req) {
		checks = append(checks, func() { d.validateSettings(ctx, pool) })
	}
	sdk.Parallel(d.out, d.Path("cloud"), checks...)
}

// A discoverer checks one cluster against its cloud.
type discoverer struct {
	*config.Cluster

	cloud *cloud
	out   *sdk.Diagnostics
}

// loadLogin returns the cluster's entry of clouds.yaml, or reports an error.
func (d *discoverer) loadLogin() *clouds.Cloud {
	login, problem := clouds.Load(d.Env, d.CloudName())
	problems := []*clouds.Problem{problem}
	if problem == nil {
		problems = login.Incomplete()
	}
	for _, problem := range problems {
		d.out.MissingCredentials(d.Path("cloud"), "%s", problem.Summary).Hint("%s", problem.Hint)
	}
	return login
}
