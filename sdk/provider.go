package sdk

import (
	"context"

	"github.com/capigen/capigen/sdk/providerv1"
)

// A Provider is one platform. P is what users write under platform.<name>, M
// what they write under a pool's platform.<name>, and F the platform's facts.
// All three are structs.
//
// The SDK adds the key defaultMachinePlatform, of type M, to P.
type Provider[P, M, F any] struct {
	// Name is the key under "platform:". The binary is called capigen-provider-<Name>.
	Name string
	// Version is the provider's semantic version. A release build overrides it
	// with the version of its tag.
	Version string
	// Releases are the OpenShift releases that Generate and Discover serve, usually
	// [Timeline.Releases]. With none, they serve 4.17 alone.
	Releases []Release

	// Generate checks one cluster and builds its objects. It is called for several
	// clusters at once, and must give equal results for equal requests. It is also
	// called when part of the config is invalid, so that one run shows
	// every mistake: check first, then return if [Diagnostics.HasErrors].
	Generate func(req *Request[P, M, F], out *Response)
	// GenerateEnv names the variables that Generate may read from [Cluster.Env].
	// A final "*" makes a name a prefix.
	GenerateEnv []string

	// Discover asks the cloud for one cluster's facts. It is optional. It only
	// reads, and reports what the cloud refuses as diagnostics. ctx has a deadline.
	Discover func(ctx context.Context, req *DiscoverRequest[P, M, F], out *DiscoverResponse[F])
	// DiscoverOffline takes facts from the stream metadata alone. It is optional,
	// needs no Discover, and is called when the user wants no cloud to be asked.
	DiscoverOffline func(req *DiscoverRequest[P, M, F], out *DiscoverResponse[F])
	// DiscoverEnv names the variables that Discover needs. During the call they
	// are also set in the process, where cloud libraries look for them.
	DiscoverEnv []string

	// Pools gives the machine pools of capigen.yaml the platform's settings and checks.
	// It is optional, and is a [Pools].
	Pools PoolSupport[F]

	// ClusterAPIKinds are the kinds that Generate may write under cluster-api/,
	// besides Namespace, Secret, Cluster and Machine.
	ClusterAPIKinds []string
	// MachineAPIKinds are the kinds that it may write under openshift/, besides
	// Machine, MachineSet and ControlPlaneMachineSet.
	MachineAPIKinds []string

	// Types has an empty value of each large Go type that Generate builds, such as
	// new(AcmeMachine). It is optional, and takes milliseconds off the first call.
	Types []any

	// StarterConfig is the install-config.yaml that `capigen init` writes.
	StarterConfig string
	// StarterFacts is the facts.yaml that StarterConfig needs, if any.
	StarterFacts string
}

func (p Provider[P, M, F]) discovers() bool { return p.Discover != nil || p.DiscoverOffline != nil }

// A DiscoverRequest is a cluster whose facts are wanted. Its Facts are the old ones.
type DiscoverRequest[P, M, F any] struct {
	Request[P, M, F]

	// Stream is the CoreOS stream metadata that the user gave, as JSON, or nil.
	// [DiscoverRequest.ParsedStream] reads it.
	Stream []byte

	machinePools []*providerv1.Pool // see PoolsOf
	// checkOnly says that the new facts are only compared with the old.
	checkOnly bool
}

// A DiscoverResponse collects the result of [Provider.Discover].
type DiscoverResponse[F any] struct {
	Diagnostics

	// Facts starts as a copy of the old facts, so that what was typed by hand stays.
	// Replace what the cloud can tell, in sorted order, and clear what the config
	// no longer needs. The host discards the facts if there is an error.
	Facts F
}
