package pipeline

import (
	"context"
	"strings"

	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

// built is the objects of a valid cluster.
type built struct {
	Report
	objects        []*driver.Object
	omittedSecrets int
}

func (r *Runner) build(ctx context.Context, in *input) (built, error) {
	id, problems := in.resolveInfraID()
	options := in.driverOptions(id)
	kinds := new(driver.Provider).Kinds()
	result, err := r.call(ctx, in, func(ctx context.Context, p *driver.Provider) (*driver.Result, error) {
		if p == nil {
			return in.cluster.Generate(ctx, options)
		}
		kinds = p.Kinds()
		return p.Generate(ctx, in.cluster, options)
	})
	if err != nil {
		return built{}, after(problems, err)
	}
	if len(problems) > 0 {
		return built{}, refuse(append(problems, result.Diagnostics...)...)
	}
	for _, object := range result.Objects {
		kinds = append(kinds, object.Kind) // a provider may not have declared it
	}
	if err := r.checkKinds(ctx, in, kinds); err != nil {
		return built{}, after(result.Diagnostics, err)
	}
	id.Value = result.InfraID
	report := in.report(result.Diagnostics)
	report.InfraID, report.AccountSource = id, result.AccountSource
	report.Notes = append(report.Notes, result.Notes...)
	return built{report, result.Objects, result.OmittedSecrets}, nil
}

// forInstall makes an object that cannot be applied an error, if the installer is about to use it.
func (in *input) forInstall(all diagnostics) diagnostics {
	for i, d := range all {
		if d.Code == string(sdk.CodeIncomplete) && in.Out.Base != "" && workdir.Is(in.Out.Path("")) {
			all[i].Severity = driver.SeverityError
			all[i].Hint = strings.TrimSpace(d.Hint + "\nthe output is the installer's work directory, and the install would fail")
		}
	}
	return all
}
