package workdir

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

// A Write is a run that is about to write to a work directory.
type Write struct {
	Dir       string
	Selection manifest.Selection
	// Objects are written. Omitted are not, since they hold secrets, and so the installer's stay.
	Objects, Omitted []*manifest.Object
	// Previous is as in an [outdir.Summary].
	Previous []outdir.Manifest
}

// Check returns an error that can be accepted for each way in which the installer's files and capigen's do not fit together.
func (w Write) Check() (found []diag.Diagnostic) {
	for _, name := range w.missingUserData() {
		found = append(found, w.differs(name, "is missing, so openshift-install will ignore this role's Machine API files",
			"start again from `openshift-install create manifests`, and keep this file"))
	}
	var theirs []*manifest.Object
	for _, m := range w.Previous {
		if m.Own {
			continue
		}
		if o, err := m.Object(); err == nil { // there is nothing to say of a file that holds no object
			theirs = append(theirs, o)
		}
	}
	ours := newTwins(w.Objects)
	for _, name := range w.leftovers() {
		file := filepath.Join(w.Dir, name)
		found = append(found, w.differs(name, "would not be replaced, and openshift-install will load it beside capigen's files",
			"rm "+outdir.ShellQuote(file)))
		data, _ := inputfile.Read(file, source.MaxSmallFile) // likewise
		if o, err := manifest.Read(name, data); err == nil && ours.of(o) != nil {
			theirs = append(theirs, o)
		}
	}
	return append(found, w.compare(theirs, ours)...)
}

func (w Write) differs(name, summary, hint string) diag.Diagnostic {
	return diag.AcceptableError(filepath.Join(w.Dir, name), diag.InstallerDiffers, summary, hint)
}

// missingUserData returns the installer's user-data Secrets that the directory
// lacks. Without its own, the installer ignores a role's Machine API files.
func (w Write) missingUserData() (missing []string) {
	if !slices.ContainsFunc(w.Objects, manifest.Selection{Only: manifest.MachineAPI}.Has) {
		return nil
	}
	for _, role := range []string{"master", "worker"} {
		name := "openshift/99_openshift-cluster-api_" + role + "-user-data-secret.yaml"
		if !exists(filepath.Join(w.Dir, name)) {
			missing = append(missing, name)
		}
	}
	return missing
}

// loaded are the patterns by which the installer finds machines. Each has as much of its kind as is not the cloud's own.
var loaded = []struct{ pattern, kind string }{
	{"cluster-api/machines/10_inframachine_*.yaml", ""},
	{"cluster-api/machines/10_machine_*.yaml", "Machine"},
	{"openshift/99_openshift-cluster-api_*-machines-*.yaml", "Machine"},
	{"openshift/99_openshift-cluster-api_*hosts-*.yaml", "BareMetalHost"},
	{"openshift/99_openshift-cluster-api_*host-*-secrets-*.yaml", manifest.KindSecret},
	{"openshift/99_openshift-cluster-api_worker-machineset-*.yaml", manifest.KindMachineSet},
	{"openshift/99_openshift-cluster-api_worker-capi-machineset-*.yaml", manifest.KindMachineSet},
	{"openshift/99_openshift-cluster-api_worker-machinetemplate-*.yaml", "MachineTemplate"},
	{"openshift/99_openshift-machine-api_master-control-plane-machine-set.yaml", "ControlPlaneMachineSet"},
	{"openshift/99_openshift-machine-api_claim-*.yaml", "IPAddressClaim"},
	{"openshift/99_openshift-machine-api_address-*.yaml", "IPAddress"},
}

// leftovers returns the machine files that the selection covers, and that the
// run neither replaces nor removes. The installer would load them too.
func (w Write) leftovers() (names []string) {
	handled := map[string]bool{}
	for _, o := range slices.Concat(w.Objects, w.Omitted) {
		handled[o.Path] = true
	}
	for _, m := range w.Previous {
		handled[m.Path] = true
	}
	for _, group := range loaded {
		dir := path.Dir(group.pattern)
		entries, _ := os.ReadDir(filepath.Join(w.Dir, dir)) // no directory, no files
		for _, entry := range entries {
			o := &manifest.Object{ID: manifest.ID{Kind: group.kind}, Path: path.Join(dir, entry.Name())}
			if matches, _ := path.Match(group.pattern, o.Path); matches && !handled[o.Path] && w.Selection.Covers(o) {
				names = append(names, o.Path)
			}
		}
	}
	slices.Sort(names)
	return names
}
