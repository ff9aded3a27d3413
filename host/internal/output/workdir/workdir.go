// Package workdir knows the files of openshift-install: where it records a
// cluster's infra ID, and which manifests it loads from its work directory.
package workdir

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/driver"
)

const (
	// InfrastructureFile is in every work directory after `create manifests`.
	InfrastructureFile = "manifests/cluster-infrastructure-02-config.yml"
	// MetadataFile is the installer's record of a cluster, of which capigen reads one key.
	MetadataFile = "metadata.json"
)

// IsWorkFolder reports whether openshift-install has made its manifests in dir.
func IsWorkFolder(dir string) bool { return exists(filepath.Join(dir, InfrastructureFile)) }

// MissingUserData returns the installer's user-data Secrets that a work directory
// lacks. Without its own, the installer ignores a role's Machine API files.
func MissingUserData(dir string) (missing []string) {
	for _, role := range []string{"master", "worker"} {
		if name := "openshift/99_openshift-cluster-api_" + role + "-user-data-secret.yaml"; !exists(filepath.Join(dir, name)) {
			missing = append(missing, name)
		}
	}
	return missing
}

// loaded are the patterns by which the installer finds machines, with their kinds.
var loaded = []struct{ pattern, kind string }{
	{"cluster-api/machines/10_*.yaml", "Machine"},
	{"openshift/99_openshift-cluster-api_*-machines-*.yaml", "Machine"},
	{"openshift/99_openshift-cluster-api_worker-machineset-*.yaml", "MachineSet"},
	{"openshift/99_openshift-machine-api_master-control-plane-machine-set.yaml", "ControlPlaneMachineSet"},
	{"openshift/99_openshift-machine-api_claim-*.yaml", "IPAddressClaim"},
	{"openshift/99_openshift-machine-api_address-*.yaml", "IPAddress"},
}

// Leftovers returns the machine files in a work directory that the selection covers
// and that none of the objects has replaced. The installer would load them too.
func Leftovers(dir string, objects []*driver.Object, selection driver.Selection) (leftovers []string) {
	written := map[string]bool{}
	for _, o := range objects {
		written[o.Path] = true
	}
	for _, group := range loaded {
		entries, _ := os.ReadDir(filepath.Join(dir, path.Dir(group.pattern))) // no directory, no files
		for _, entry := range entries {
			name, kind := path.Dir(group.pattern)+"/"+entry.Name(), group.kind
			if strings.HasPrefix(entry.Name(), "10_inframachine_") && len(selection.Kinds) > 0 {
				kind = "" // its kind is the cloud's own, which --kind Machine does not choose
			}
			if matches, _ := path.Match(group.pattern, name); matches && !written[name] && selection.Has(name, kind) {
				leftovers = append(leftovers, name)
			}
		}
	}
	slices.Sort(leftovers)
	return leftovers
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
