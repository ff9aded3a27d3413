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

// resolveInfraID returns the ID that the job's sources agree on. A derived one has no Value yet.
func resolveInfraID(job Job) (InfraID, diagnostics) {
	given, problems := givenInfraIDs(job)
	if len(given) == 0 && job.recordedInfraID != "" {
		return InfraID{Value: job.recordedInfraID, Source: job.Out.Path(outdir.StateFile)}, problems
	}
	if len(given) == 0 {
		if job.RequireInfraID && len(problems) == 0 {
			problems = append(problems, diag.Error(job.name(), diag.InfraID, "no infra ID is given, and --require-infra-id forbids deriving one",
				"a running cluster tells its own: oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'\n"+
					`pass it as --infra-id, or put {"infraID": "…"} in metadata.json beside the config`))
		}
		return InfraID{Derived: true}, problems
	}
	id := given[0]
	for _, other := range given[1:] {
		if other.Value != id.Value {
			problems = append(problems, diag.Error(job.name(), diag.InfraID,
				fmt.Sprintf("the infra ID is %q by %s, but %q by %s", id.Value, id.Source, other.Value, other.Source),
				"objects with the wrong ID point at nothing: remove the source that is out of date"))
		}
	}
	return id, problems
}

// givenInfraIDs returns every ID that the job has, in order of precedence.
func givenInfraIDs(job Job) (given []InfraID, problems diagnostics) {
	if job.Options.InfraID != "" {
		given = append(given, InfraID{Value: job.Options.InfraID, Source: "--infra-id"})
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
		case driver.IsInfraID(id):
			given = append(given, InfraID{Value: id, Source: path})
		case found || required:
			problems = append(problems, diag.Error(path, diag.InfraID, keys[len(keys)-1]+" must be "+InfraIDRule, ""))
		}
	}

	var metadata []string
	if job.Config != Stdin {
		metadata = append(metadata, filepath.Join(job.dir(), workdir.MetadataFile))
	}
	if job.Out.Base != "" {
		read(job.Out.Path(workdir.InfrastructureFile), true, "status", "infrastructureName")
		metadata = append(metadata, job.Out.Path(workdir.MetadataFile))
	}
	for _, path := range slices.Compact(metadata) {
		read(path, false, "infraID")
	}
	return given, problems
}
