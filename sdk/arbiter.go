package sdk

// Arbiter returns the pool that gives a two-node cluster's etcd its third member. It has no
// replicas if the config has no arbiter. A platform allows one with [Rules.Arbiter].
func (c *Cluster) Arbiter() PoolSpec {
	var pool PoolSpec
	if c.arbiter != nil {
		pool = c.arbiter.PoolSpec
	}
	pool.Name, pool.Path = PoolArbiter, Field("arbiter")
	return pool
}
