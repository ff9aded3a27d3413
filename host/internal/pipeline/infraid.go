package pipeline

import (
	"fmt"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/driver"
)

// InfraIDRule says what an infra ID may be.
const InfraIDRule = `1 to 27 small letters, digits and "-", with no "-" at either end`

// DerivedSource is the [Outcome.InfraIDSource] of an ID that nothing gave.
const DerivedSource = "the cluster's name"

type infraID struct{ id, source string }

// resolveInfraID returns the ID that the job's sources agree on, or "" to derive one.
func resolveInfraID(job Job, o *Outcome) string {
	given := givenInfraIDs(job, o)
	if len(given) == 0 && job.recordedInfraID != "" {
		given = append(given, infraID{job.recordedInfraID, job.Out.Path(outdir.StateFile)})
	}
	if len(given) == 0 {
		o.InfraIDSource = DerivedSource
		if job.RequireInfraID && o.Status == Done {
			o.refuse(job.name(), "infra-id", "no infra ID is given, and --require-infra-id forbids deriving one",
				"a running cluster tells its own: oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'\n"+
					`pass it as --infra-id, or put {"infraID": "…"} in metadata.json beside the config`)
		}
		return ""
	}
	used := given[0]
	for _, other := range given[1:] {
		if other.id != used.id {
			o.refuse(job.name(), "infra-id", fmt.Sprintf("the infra ID is %q by %s, but %q by %s", used.id, used.source, other.id, other.source),
				"objects with the wrong ID point at nothing: remove the source that is out of date")
		}
	}
	o.InfraIDSource = used.source
	return used.id
}

// givenInfraIDs returns every ID that the job has, the strongest first.
func givenInfraIDs(job Job, o *Outcome) (given []infraID) {
	if job.Options.InfraID != "" {
		given = append(given, infraID{job.Options.InfraID, "--infra-id"})
	}
	read := func(path string, required bool, keys ...string) {
		data, err := readFile(path, driver.MaxConfigSize)
		if isAbsent(err) {
			return
		}
		id, found := "", false
		if err == nil {
			id, found, err = driver.ReadText(data, keys...)
		}
		switch key := keys[len(keys)-1]; {
		case err != nil:
			o.unreadable(path, err, "")
		case driver.IsInfraID(id):
			given = append(given, infraID{id, path})
		case found || required:
			o.refuse(path, "infra-id", key+" must be "+InfraIDRule, "")
		}
	}

	besideConfig := filepath.Join(job.dir(), workdir.MetadataFile)
	if job.Out.Base != "" {
		read(job.Out.Path(workdir.InfrastructureFile), true, "status", "infrastructureName")
	}
	if job.Config != Stdin {
		read(besideConfig, false, "infraID")
	}
	if inOutput := job.Out.Path(workdir.MetadataFile); job.Out.Base != "" && (inOutput != besideConfig || job.Config == Stdin) {
		read(inOutput, false, "infraID")
	}
	return given
}
