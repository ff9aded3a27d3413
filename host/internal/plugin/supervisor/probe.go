package supervisor

import (
	"context"
	"errors"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/host/internal/plugin/locate"
	"github.com/capigen/capigen/sdk/providerv1"
)

// Probe starts the program at path once, to ask its name and version. The program is
// a copy of the original, which an *[Error] names instead.
func Probe(ctx context.Context, path string, original locate.Binary, hostVersion string) (name, version string, err error) {
	described, err := describeOnce(ctx, path, hostVersion)
	if failure, ok := errors.AsType[*launch.Failure](err); ok {
		return "", "", &Error{Binary: original, Failure: *failure}
	} else if err != nil {
		return "", "", err
	}
	return described.Name(), described.Version(), nil
}

func describeOnce(ctx context.Context, path, hostVersion string) (*engine.Provider, error) {
	process, err := launch.Start(ctx, path, launch.HandshakeTimeout)
	if err != nil {
		return nil, err
	}
	defer process.Close()
	ctx, cancel := context.WithTimeout(ctx, DefaultTimeout)
	defer cancel()
	described, err := engine.Describe(ctx, providerv1.NewClient(process.Conn()), hostVersion)
	if err != nil {
		return nil, process.Explain(err, DefaultTimeout)
	}
	return described, nil
}
