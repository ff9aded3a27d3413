package pipeline

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/inputfile"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// InfraIDRule says what an infra ID may be.
const InfraIDRule = `1 to 27 lowercase letters, digits and "-", with no "-" at either end`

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

// resolveInfraID returns the ID that the job's sources agree on. One that the driver finds has no Value yet.
func (in *input) resolveInfraID() (InfraID, diagnostics) {
	given, problems := in.givenInfraIDs()
	if len(given) == 0 && in.imported() {
		return InfraID{Source: in.settings.Base}, problems
	}
	if len(given) == 0 && providerv1.IsInfraID(in.last.InfraID) {
		return InfraID{Value: in.last.InfraID, Source: in.Out.Path(outdir.StateFile)}, problems
	}
	if len(given) == 0 {
		if IsSet(in.options.RequireInfraID) && len(problems) == 0 {
			problems = append(problems, diag.Error(in.name(), diag.InfraID, "no infra ID is given, and --require-infra-id forbids deriving one",
				"a running cluster tells its own: oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'\n"+
					"pass it as --infra-id, or set `infraID` in capigen.yaml beside the config"))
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
		data, err := inputfile.Read(path, driver.MaxConfigSize)
		if errors.Is(err, inputfile.ErrAbsent) {
			return
		}
		id, found := "", false
		if err == nil {
			id, found, err = driver.ReadText(data, keys...)
		}
		switch {
		case err != nil:
			problems = append(problems, Unreadable(path, err))
		case providerv1.IsInfraID(id):
			given = append(given, InfraID{Value: id, Source: path})
		case found || required:
			problems = append(problems, diag.Error(path, diag.InfraID, keys[len(keys)-1]+" must be "+InfraIDRule, ""))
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
