// Package workdir knows the files of openshift-install: where it records its release
// and a cluster's infra ID, and which manifests it loads from its work directory.
package workdir

import (
	"os"
	"path/filepath"

	"github.com/capigen/capigen/host/internal/diag"
)

const (
	// InfrastructureFile is in every work directory after `create manifests`.
	InfrastructureFile = "manifests/cluster-infrastructure-02-config.yml"
	// MetadataFile is the installer's record of a cluster, of which capigen reads one key.
	MetadataFile = "metadata.json"

	// stateFile is where the installer keeps what it has made so far.
	stateFile = ".openshift_install_state.json"
)

// Is reports whether openshift-install has made its manifests in dir.
func Is(dir string) bool { return exists(filepath.Join(dir, InfrastructureFile)) }

// CheckStage refuses a work directory whose manifests are not made yet, or are used up. The installer
// would take capigen's files for all of openshift/, and leave out its own, such as the cloud's credentials.
func CheckStage(dir string) []diag.Diagnostic {
	if !exists(filepath.Join(dir, stateFile)) || exists(filepath.Join(dir, "manifests")) {
		return nil
	}
	return []diag.Diagnostic{diag.Error(dir, diag.WorkDir,
		"is openshift-install's, and has no manifests/: it would take capigen's files for all of openshift/, and lose the cloud's credentials",
		"write there right after `openshift-install create manifests`; for a cluster that is installed, choose another directory")}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
