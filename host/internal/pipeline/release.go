package pipeline

import (
	"fmt"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/host/internal/output/workdir"
	"github.com/capigen/capigen/sdk"
)

// A release is a cluster's OpenShift release.
type release struct {
	sdk.Release
	// name and source, the flag or the file that chose it, are empty for the default.
	// An imported cluster's name may be of a release that capigen does not know.
	name, source string
	// note says where it came from, if the user did not choose it.
	note string
}

// resolveRelease takes the flag's release, else capigen.yaml's, else the work directory's, else the last run's.
func (in *input) resolveRelease() (release, error) {
	asked, err := in.askedRelease()
	if err != nil {
		return release{}, err
	}
	installer, err := in.installerRelease()
	switch {
	case err != nil:
		return release{}, err
	case asked.source != "" && installer.source != "" && asked.name != installer.name:
		return release{}, refuse(diag.Error(installer.source, diag.Release,
			fmt.Sprintf("the installer is of OpenShift %s, but %s asks for %s", installer, asked.source, asked.name),
			fmt.Sprintf("choose %s, or make the manifests again with openshift-install %s", installer, asked.name)))
	case asked.source != "":
		return asked, nil
	case installer.source != "":
		return installer, nil
	case in.imported(): // it has no default
		return release{}, nil
	case in.last.Release != "":
		return foundRelease(in.last.Release, in.Out.Path(outdir.StateFile))
	}
	return release{note: fmt.Sprintf("OpenShift %s, the default; choose another with --release, or `release` in %s", asked, SettingsFile)}, nil
}

func (in *input) askedRelease() (release, error) {
	if in.Release != nil {
		return release{Release: *in.Release, name: in.Release.String(), source: "--release"}, nil
	}
	if in.settings == nil || in.settings.Release == "" {
		return release{}, nil
	}
	r, err := sdk.ParseRelease(in.settings.Release)
	if err == nil {
		return release{Release: r, name: r.String(), source: in.settingsPath()}, nil
	}
	if in.imported() { // its objects come from its base, whatever the release
		return release{name: in.settings.Release, source: in.settingsPath()}, nil
	}
	unknown := in.settings.Locate("release", diag.Error("", diag.Release, err.Error(), ""))
	return release{}, refuse(append(in.settings.Diagnostics(), unknown)...)
}

func (in *input) installerRelease() (release, error) {
	if in.Out.Base == "" {
		return release{}, nil
	}
	name, file, err := workdir.Release(in.Out.Path(""))
	if err != nil {
		return release{}, refuse(Unreadable(file, err))
	}
	if name == "" {
		return release{}, nil
	}
	return foundRelease(name, file)
}

func foundRelease(name, file string) (release, error) {
	r, err := sdk.ParseRelease(name)
	if err != nil {
		return release{}, refuse(diag.Error(file, diag.Release, err.Error(), "a newer capigen may know it"))
	}
	return release{r, r.String(), file, fmt.Sprintf("OpenShift %s, from %s", r, file)}, nil
}
