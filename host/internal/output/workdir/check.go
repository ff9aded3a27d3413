package workdir

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

// Check returns the warnings about writing the objects to dir, if that is a work
// directory. replaced is the [outdir.Summary.Replaced] of that write, planned or done.
func Check(dir string, objects []*manifest.Object, selection manifest.Selection, replaced map[string][]byte) (warnings []diag.Diagnostic) {
	if !Is(dir) {
		return nil
	}
	for _, name := range missingUserData(dir) {
		warnings = append(warnings, diag.Warning(filepath.Join(dir, name), diag.WorkDir,
			"is missing, so openshift-install will ignore this role's Machine API files",
			"start again from `openshift-install create manifests`, and keep this file"))
	}
	for _, name := range leftovers(dir, objects, selection) {
		file := filepath.Join(dir, name)
		warnings = append(warnings, diag.Warning(file, diag.WorkDir,
			"was not replaced, and openshift-install will load it beside capigen's files", "rm "+outdir.ShellQuote(file)))
	}
	for _, o := range objects {
		if lines := changedFields(replaced[o.Path], o); len(lines) > 0 {
			warnings = append(warnings, diag.Warning(filepath.Join(dir, o.Path), diag.InstallerDiffers,
				"had other values than capigen's "+o.String()+": the facts may be stale, or the installer a later patch release",
				strings.Join(lines, "\n")))
		}
	}
	return warnings
}

// changedFields has nothing to say of a file that holds no object.
func changedFields(data []byte, o *manifest.Object) []string {
	const most = 20
	before, err := manifest.Read(o.Path, data)
	if err != nil {
		return nil
	}
	lines := differences(before, o)
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return lines
}

// missingUserData returns the installer's user-data Secrets that a work directory
// lacks. Without its own, the installer ignores a role's Machine API files.
func missingUserData(dir string) (missing []string) {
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

// leftovers returns the machine files in a work directory that the selection covers
// and that none of the objects has replaced. The installer would load them too.
func leftovers(dir string, objects []*manifest.Object, selection manifest.Selection) (names []string) {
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
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}
