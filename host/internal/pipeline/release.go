package pipeline

import (
	"fmt"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// A chosenRelease is a cluster's OpenShift release. It is zero if nothing tells it.
type chosenRelease struct {
	release.Version
	// source is the flag or the file that tells it.
	source string
	// found is set if the user did not choose it for this run.
	found bool
}

// resolveRelease takes the flag's release, else capigen.yaml's, else the work directory's, else the last run's.
func (in *input) resolveRelease() (chosenRelease, error) {
	asked, err := in.askedRelease()
	if err != nil {
		return chosenRelease{}, err
	}
	installer, err := in.installerRelease()
	switch {
	case err != nil:
		return chosenRelease{}, err
	case !asked.IsZero() && !installer.IsZero() && asked.Version != installer.Version:
		return chosenRelease{}, refuse(diag.Error(installer.source, diag.Release,
			fmt.Sprintf("the installer is of OpenShift %s, but %s asks for %s", installer, asked.source, asked),
			fmt.Sprintf("choose %s, or make the manifests again with openshift-install %s", installer, asked)))
	case !asked.IsZero():
		return asked, nil
	case !installer.IsZero() || in.settings.Imported(): // an imported cluster needs none
		return installer, nil
	}
	return foundRelease(in.last.Release, in.Out.Path(outdir.StateFile))
}

// askedRelease returns any version for an imported cluster, whose objects come from its base.
func (in *input) askedRelease() (chosenRelease, error) {
	asked := chosenRelease{Version: in.Release, source: "--release"}
	if asked.IsZero() && in.settings != nil {
		asked = chosenRelease{Version: in.settings.Release, source: in.settingsPath()}
	}
	_, err := engine.ParseRelease(asked.String())
	switch {
	case err == nil || asked.IsZero() || in.settings.Imported():
		return asked, nil
	case !in.Release.IsZero():
		return chosenRelease{}, fmt.Errorf("--release: %w", err)
	}
	unknown := in.settings.Locate("release", diag.Error("", diag.Release, err.Error(), ""))
	return chosenRelease{}, refuse(append(in.settings.Diagnostics(), unknown)...)
}

func (in *input) installerRelease() (chosenRelease, error) {
	if in.Out.Base == "" {
		return chosenRelease{}, nil
	}
	version, file, err := workdir.Release(in.Out.Path(""))
	if err != nil {
		return chosenRelease{}, refuse(Unreadable(file, err))
	}
	return foundRelease(version, file)
}

// foundRelease checks the release that a file tells, if it tells one.
func foundRelease(version release.Version, file string) (chosenRelease, error) {
	if version.IsZero() {
		return chosenRelease{}, nil
	}
	if _, err := engine.ParseRelease(version.String()); err != nil {
		return chosenRelease{}, refuse(diag.Error(file, diag.Release, err.Error(), "a newer capigen may know it"))
	}
	return chosenRelease{version, file, true}, nil
}
