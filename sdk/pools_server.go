package sdk

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/capigen/capigen/sdk/providerv1"
)

func (s *server[P, M, F]) ApplyPools(ctx context.Context, in *providerv1.ApplyPoolsRequest) (_ *providerv1.ApplyPoolsResponse, err error) {
	if s.provider.Pools == nil {
		return s.UnimplementedPoolServiceServer.ApplyPools(ctx, in)
	}
	defer recoverAsError(&err)
	name, input := s.provider.Name, in.GetInput()
	at, err := requestedRelease(input.GetRelease())
	if err != nil {
		return nil, err
	}
	cluster := &PoolCluster[F]{
		InfraID:       input.GetInfraId(),
		Release:       at,
		OSImageStream: in.GetOsImageStream(),
		FactsPath:     factsPath(name),
		Assume:        in.GetAssume(),
		Imported:      in.GetImported(),
	}
	out := Diagnostics{secrets: maskOf(input.GetSecretWords())}
	s.checkFactsText(input, &out)
	s.checkPoolsText(in.GetPools(), &out)
	if cluster.Facts, err = decodeFacts[F](name, input); err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	specs, err := s.provider.Pools.apply(cluster, in.GetPools(), &out)
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	return &providerv1.ApplyPoolsResponse{Pools: specs, Diagnostics: out.Proto()}, nil
}

func (s *server[P, M, F]) InspectSpecs(ctx context.Context, in *providerv1.InspectSpecsRequest) (
	_ *providerv1.InspectSpecsResponse, err error,
) {
	if s.provider.Pools == nil {
		return s.UnimplementedPoolServiceServer.InspectSpecs(ctx, in)
	}
	defer recoverAsError(&err)
	at, err := requestedRelease(in.GetRelease())
	if err != nil {
		return nil, err
	}
	cluster := &LiveCluster{InfraID: in.GetInfraId(), Release: at, Infrastructure: in.GetInfrastructure()}
	reply := &providerv1.InspectSpecsResponse{}
	for _, query := range in.GetSpecs() {
		report, err := s.provider.Pools.inspect(cluster, query)
		if err != nil {
			return nil, status.Error(codes.InvalidArgument, err.Error())
		}
		reply.Specs = append(reply.Specs, report)
	}
	return reply, nil
}
