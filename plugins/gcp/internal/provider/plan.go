package provider

import (
	"cmp"
	"strings"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A plan is a cluster with everything decided that depends on a fact.
type plan struct {
	*config.Cluster

	controlPlane placedPool
	compute      []placedPool

	// subnetRanges are those of the control plane's subnet and of compute's. Like
	// firewallRules, they are decided only if the Cluster API objects are wanted.
	subnetRanges [2]string
	// firewallRules is empty at a release that does not say who makes them.
	firewallRules string
}

// A placedPool is a pool with its zones, subnet, image and service account.
type placedPool struct {
	config.Pool

	zones                  []string
	subnet, image, account string
}

// zone returns that of the pool's machine i.
func (p placedPool) zone(i int) string { return p.zones[i%len(p.zones)] }

// A planner makes a plan.
type planner struct {
	*plan

	out *sdk.Diagnostics
	// reported has the missing facts that have a diagnostic, which several pools may need.
	reported map[sdk.Path]bool
}

// place makes the plan, which is complete unless there is an error.
func place(cluster *config.Cluster, out *sdk.Diagnostics) *plan {
	p := planner{plan: &plan{Cluster: cluster}, out: out, reported: map[sdk.Path]bool{}}
	p.controlPlane = p.placePool(p.ControlPlane, p.Platform.ControlPlaneSubnet)
	for _, pool := range p.Compute {
		p.compute = append(p.compute, p.placePool(pool, p.Platform.ComputeSubnet))
	}
	if p.Wanted.ClusterAPI {
		p.placeSubnets()
		p.firewallRules = p.firewallManagement()
		p.validateClusterAPI()
	}
	return p.plan
}

func (p *planner) placePool(pool config.Pool, subnet string) placedPool {
	return placedPool{
		Pool:    pool,
		zones:   p.zones(pool),
		subnet:  cmp.Or(subnet, subnetName(p.InfraID, pool.Name)),
		image:   p.image(pool),
		account: p.account(pool),
	}
}

func (p *planner) account(pool config.Pool) string {
	if pool.Platform.ServiceAccount != "" {
		return pool.Platform.ServiceAccount
	}
	project := p.Platform.ProjectID
	if domain, name, scoped := strings.Cut(project, ":"); scoped && p.Profile.ScopedAccounts {
		project = name + "." + domain
	} else if scoped {
		p.out.Warning(p.PlatformPath.Child("projectID"), sdk.CodeCannotWork,
			`has a ":", so at OpenShift %s the default service accounts get addresses that are not valid`, p.Release).
			Hint("name an existing account as serviceAccount, in each pool or in defaultMachinePlatform")
	}
	role := "w"
	if pool.IsControlPlane() {
		role = "m"
	}
	return p.InfraID + "-" + role + "@" + project + ".iam.gserviceaccount.com"
}

// A missingFact is a fact that a field needs, and what --assume takes in its place.
type missingFact struct {
	at, fact sdk.Path
	// example is the YAML that would supply it, below the key gcp.
	example string
	assumed any
	// otherwise is how to do without it, or "".
	otherwise string
}

// reportMissing reports a fact once: as an error, or as a warning under --assume.
func (p *planner) reportMissing(m missingFact) {
	if p.reported[m.fact] || p.Invalid(m.fact) {
		return
	}
	p.reported[m.fact] = true
	m.report(p.out, p.Assume)
}

func (m missingFact) report(out *sdk.Diagnostics, assume bool) {
	if assume {
		out.Warning(m.at, sdk.CodeAssumed, "without the fact %s, assuming %v", m.fact, m.assumed)
		return
	}
	d := out.MissingFact(m.at, m.fact, "gcp:\n  "+m.example)
	if m.otherwise != "" {
		d.Hint("or %s", m.otherwise)
	}
}

func (p *plan) network() string { return cmp.Or(p.Platform.Network, networkName(p.InfraID)) }

func (p *plan) internal() bool { return p.Config.Publish == sdk.PublishInternal }

// labels returns userLabels, and the value "owned" for each of the other keys.
func (p *plan) labels(owned ...string) map[string]string {
	labels := map[string]string{}
	for _, key := range owned {
		labels[key] = "owned"
	}
	for _, label := range p.Platform.UserLabels {
		labels[label.Key] = label.Value
	}
	return labels
}
