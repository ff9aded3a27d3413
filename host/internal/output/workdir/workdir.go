// Package workdir knows the files of openshift-install: where it records its release
// and a cluster's infra ID, and which manifests it loads from its work directory.
package workdir

import (
	"os"
	"path/filepath"
)

const (
	// InfrastructureFile is in every work directory after `create manifests`.
	InfrastructureFile = "manifests/cluster-infrastructure-02-config.yml"
	// MetadataFile is the installer's record of a cluster, of which capigen reads one key.
	MetadataFile = "metadata.json"
)

// Is reports whether openshift-install has made its manifests in dir.
func Is(dir string) bool { return exists(filepath.Join(dir, InfrastructureFile)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
