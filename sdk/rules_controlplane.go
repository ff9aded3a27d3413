package sdk

func (c *Cluster) checkControlPlane(out *Diagnostics, rules Rules) {
	pool := c.pools[0]
	replicas := pool.Path.Child("replicas")
	if pool.Replicas == 1 && rules.NoSingleNode {
		c.unsupported(out, replicas, "at OpenShift "+c.Release.String()+", a single-node cluster").Hint("use 3")
	}
	if !c.profile.twoNodeClusters {
		return
	}
	if c.arbiter != nil {
		c.checkArbiter(out, rules)
	}
	if rules.Fencing {
		c.checkFencing(out)
		return
	}
	if pool.Fencing != nil {
		c.unsupported(out, pool.Path.Child("fencing"), "fencing")
	}
	if pool.Replicas == 2 && (c.arbiter == nil || !rules.Arbiter) {
		out.Error(replicas, CodeUnsupported,
			"two nodes need controlPlane.fencing.credentials or an arbiter, and on platform %s this cluster has neither", c.platform).Hint("use 3")
	}
}

func (c *Cluster) checkArbiter(out *Diagnostics, rules Rules) {
	at := Field("arbiter")
	c.checkManagement(out, at, c.arbiter.PoolSpec, rules)
	if !rules.Arbiter {
		c.unsupported(out, at, "at OpenShift "+c.Release.String()+", an arbiter")
		return
	}
	c.RequireGate(out, at, "", c.profile.arbiter)
	c.checkDiskSetup(out, at, *c.arbiter, rules)
	if c.arbiter.Replicas < 1 {
		out.Error(at.Child("replicas"), CodeInvalid, "must be at least 1")
	} else if c.pools[0].Replicas < 2 {
		out.Error(at.Child("replicas"), CodeConflict, "an arbiter needs a control plane of at least 2")
	}
}

func (c *Cluster) checkFencing(out *Diagnostics) {
	pool, logins := c.pools[0], 0
	at := pool.Path.Child("fencing")
	if pool.Fencing != nil {
		c.RequireGate(out, at, "", c.profile.fencing)
		logins = len(pool.Fencing.Credentials)
	}
	if c.arbiter != nil && c.arbiter.Replicas > 0 || c.Invalid(pool.Path.Child("replicas")) {
		return
	}
	if pool.Replicas == 2 && logins != 2 {
		out.Error(at.Child("credentials"), CodeConflict, "a control plane of two needs two entries, or an arbiter")
	} else if pool.Replicas != 2 && logins > 0 {
		out.Error(at.Child("credentials"), CodeConflict, "can be set only for a control plane of two")
	}
}
