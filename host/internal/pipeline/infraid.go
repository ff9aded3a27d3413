package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/providerv1"
)

// An InfraID starts the names of a cluster's objects.
type InfraID struct {
	Value string
	// Source is the flag or the file that gave it, unless it is Derived from the cluster's name.
	Source  string
	Derived bool
}

// String says what the ID is, and where it came from.
func (id InfraID) String() string {
	if id.Derived {
		return "infra ID " + id.Value + ", derived from the cluster's name"
	}
	return "infra ID " + id.Value + ", from " + id.Source
}

const howToGiveInfraID = "a running cluster tells its own: oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'\n" +
	"pass it as --infra-id, or set `infraID` in capigen.yaml beside the config"

// notInstalled is why a fleet's run skips a cluster with a derived ID.
const notInstalled = "it has no infra ID, and so is not installed yet"

// checkDerivedID stops a run with a derived ID whose objects are chosen to be applied to a running cluster.
func (in *input) checkDerivedID() error {
	var choice string
	switch o := in.options; {
	case !in.forApplying:
		return nil
	case o.Only == string(manifest.Workers), o.Only == string(manifest.MachineAPI):
		choice = "--only " + o.Only
	case slices.ContainsFunc(o.Kinds, isOfSets):
		choice = "--kind " + strings.Join(o.Kinds, ",")
	case in.Out.Base != "" && (IsSet(o.Kustomization) || in.last.Kustomization != nil):
		choice = "--kustomization"
	default:
		return nil
	}
	if in.InFleet && !in.last.HasFiles {
		return in.skip(nil, notInstalled)
	}
	return refuse(diag.Error(in.name(), diag.InfraID,
		"no infra ID is given, and "+choice+" is for a running cluster, where sets with a derived one would point at nothing", howToGiveInfraID))
}

// isOfSets reports whether a kind, in any letter case, is that of MachineSets or of their templates.
func isOfSets(kind string) bool {
	return strings.EqualFold(kind, manifest.KindMachineSet) || manifest.IsMachineTemplate(kind)
}

// GivenInfraID reports the ID that the job's files give its cluster, if they give one. It starts no provider.
// The job itself reports whatever is wrong with them.
func (r *Runner) GivenInfraID(ctx context.Context, job Job) Report {
	in, err := r.prepare(ctx, job)
	if err != nil {
		return Report{}
	}
	report := in.report(nil)
	report.InfraID, _ = in.resolveInfraID()
	if report.InfraID.Value == "" && in.settings.Imported() {
		report.InfraID.Value, _ = baseInfraID(in.settings.Base)
	}
	return report
}

// resolveInfraID returns the ID that the job's sources agree on. One that the engine finds has no Value yet.
func (in *input) resolveInfraID() (InfraID, diagnostics) {
	given, problems := in.givenInfraIDs()
	if len(given) == 0 && in.settings.Imported() {
		return InfraID{Source: in.settings.Base}, problems
	}
	if len(given) == 0 && providerv1.IsInfraID(in.last.InfraID) {
		return InfraID{Value: in.last.InfraID, Source: in.Out.Path(outdir.StateFile)}, problems
	}
	if len(given) == 0 {
		if IsSet(in.options.RequireInfraID) && len(problems) == 0 {
			problems = append(problems, diag.Error(in.name(), diag.InfraID, "no infra ID is given, and --require-infra-id forbids deriving one",
				howToGiveInfraID))
		}
		return InfraID{Derived: true}, problems
	}
	id := given[0]
	for _, other := range given[1:] {
		if other.Value != id.Value {
			problems = append(problems, diag.Error(in.name(), diag.InfraID,
				fmt.Sprintf("the infra ID is %q by %s, but %q by %s", id.Value, id.Source, other.Value, other.Source),
				"objects with the wrong ID point at nothing: remove the source that is out of date"))
		}
	}
	return id, problems
}

// givenInfraIDs returns every ID that the job has, in order of precedence.
func (in *input) givenInfraIDs() (given []InfraID, problems diagnostics) {
	if in.InfraID != "" {
		given = append(given, InfraID{Value: in.InfraID, Source: "--infra-id"})
	}
	if in.settings != nil && in.settings.InfraID != "" {
		given = append(given, InfraID{Value: in.settings.InfraID, Source: in.settingsPath()})
	}
	read := func(path string, required bool, keys ...string) {
		data, err := inputfile.Read(path, source.MaxSmallFile)
		if errors.Is(err, inputfile.ErrAbsent) {
			return
		}
		id, found := "", false
		if err == nil {
			id, found, err = source.ReadText(data, keys...)
		}
		switch {
		case err != nil:
			problems = append(problems, Unreadable(path, err))
		case providerv1.IsInfraID(id):
			given = append(given, InfraID{Value: id, Source: path})
		case found || required:
			problems = append(problems, diag.Error(path, diag.InfraID, keys[len(keys)-1]+" must be "+clusterfile.InfraIDRule, ""))
		}
	}

	var metadata []string
	if in.Config != Stdin {
		metadata = append(metadata, filepath.Join(in.dir(), workdir.MetadataFile))
	}
	if in.Out.Base != "" {
		read(in.Out.Path(workdir.InfrastructureFile), true, "status", "infrastructureName")
		metadata = append(metadata, in.Out.Path(workdir.MetadataFile))
	}
	for _, path := range slices.Compact(metadata) {
		read(path, false, "infraID")
	}
	return given, problems
}
