package config

import (
	"path"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// codeShortName marks a name that stands where a full inventory path belongs.
const codeShortName sdk.Code = "short-name"

// validateTopology expands a domain's short names and checks its inventory paths.
//
// The errors are the installer's, which compares mere substrings, so that every
// config that it accepts passes. What slips through gets a warning.
func (c *Cluster) validateTopology(out *sdk.Diagnostics, d *Domain) {
	t := pathValidator{out: out, machineAPI: c.Wanted.MachineAPI}
	if d.Datacenter.required(out) {
		t.datacenter = d.Datacenter.Value
		if v := d.VCenter; v != nil && len(v.datacenters) > 0 && !v.datacenters.Has(t.datacenter) {
			report, code := out.Warning, sdk.CodeRisky
			if c.Profile.DatacenterMustBeListed {
				report, code = out.Error, sdk.CodeConflict
			}
			report(d.Datacenter.Path, code, "%q is not among the datacenters of %s", t.datacenter, v.Server.Value).
				Hint("add it to vcenters[%d].datacenters", v.Index)
		}
	}
	cluster := ""
	if d.Cluster.required(out) && t.expand(&d.Cluster, "host") && t.cluster(d.Cluster) {
		cluster = d.Cluster.Value
	}
	if d.Datastore.required(out) && t.expand(&d.Datastore, "datastore") {
		t.datastore(d.Datastore)
	}
	if d.Folder.given(out) && t.expand(&d.Folder, "vm") {
		t.folder(d.Folder)
	} else if d.Folder.Value == "" && t.machineAPI && t.datacenter != "" && !c.Invalid(d.Folder.Path) {
		validateFolder(out, d.Datacenter.Path, t.datacenter, c.defaultFolder(d))
	}
	if d.ResourcePool.given(out) {
		t.resourcePool(d.ResourcePool, cluster)
	}
	for _, network := range d.Networks {
		if path.IsAbs(network.Value) {
			t.inDatacenter(network, true)
		}
	}
}

// validateFolder warns of a folder that the Machine API's webhook rejects, and reports
// whether it passes. The webhook compares text, and cleans neither path.
func validateFolder(out *sdk.Diagnostics, at sdk.Path, datacenter, folder string) bool {
	prefix := "/" + datacenter + "/vm/"
	if folder == "" || strings.HasPrefix(folder, prefix) {
		return true
	}
	diag := out.Warning(at, sdk.CodeRefusedByAPIServer, "the Machine API rejects the folder %q, which does not start with %q", folder, prefix)
	if clean := path.Join("/", datacenter)[1:]; clean != datacenter {
		diag.Hint("write the datacenter as %q", clean)
	}
	return false
}

// A pathValidator checks the paths of one failure domain.
type pathValidator struct {
	out        *sdk.Diagnostics
	datacenter string // "" if it is invalid
	machineAPI bool   // whether its objects are wanted
}

// expand turns a short name into a path in one of the datacenter's folders, and
// reports whether the setting is then a path.
func (t pathValidator) expand(s *Setting, folder string) bool {
	if path.IsAbs(s.Value) {
		return true
	}
	if t.datacenter == "" {
		return false
	}
	s.Value = path.Join("/", t.datacenter, folder, s.Value)
	t.out.Warning(s.Path, codeShortName, "is not a full path, and is taken to mean %q", s.Value).
		Hint("write the full path; `capigen discover` checks that it is right")
	return true
}

func (t pathValidator) cluster(s Setting) bool {
	before, name, ok := splitAt(s.Value, "host")
	if !ok || name == "" {
		t.badShape(s, "/<datacenter>/host/<cluster>")
		return false
	}
	return t.inDatacenter(s, strings.Contains(t.datacenter, before))
}

func (t pathValidator) datastore(s Setting) {
	if _, name, ok := splitAt(s.Value, "datastore"); !ok || name == "" {
		t.badShape(s, "/<datacenter>/datastore/<name>")
		return
	}
	t.inDatacenter(s, strings.Contains(s.Value, t.datacenter))
}

func (t pathValidator) folder(s Setting) {
	if _, _, ok := splitAt(s.Value, "vm"); !ok {
		t.badShape(s, "/<datacenter>/vm/<folder>")
		return
	}
	passes := strings.Contains(s.Value, t.datacenter)
	if passes && t.machineAPI && t.datacenter != "" && !validateFolder(t.out, s.Path, t.datacenter, s.Value) {
		return
	}
	t.inDatacenter(s, passes)
}

// resourcePool takes "" for an invalid cluster.
func (t pathValidator) resourcePool(s Setting, cluster string) {
	before, after, ok := splitAt(s.Value, "host")
	clusterName, _, hasPool := strings.Cut(after, "/")
	switch {
	case !ok || !hasPool:
		t.badShape(s, "/<datacenter>/host/<cluster>/Resources/<pool>")
	case cluster == "" || !strings.Contains(t.datacenter, before):
		t.inDatacenter(s, strings.Contains(t.datacenter, before))
	case !strings.Contains(cluster, clusterName):
		t.out.Error(s.Path, sdk.CodeConflict, "is not in the compute cluster %q", cluster)
	case !within(s.Value, rootPool(cluster)):
		t.out.Warning(s.Path, sdk.CodeRisky, "does not seem to be in the compute cluster").
			Hint("its resource pools are at and below %q", rootPool(cluster))
	default:
		t.inDatacenter(s, true)
	}
}

// inDatacenter reports whether the path is known to pass, given the result of the installer's test.
func (t pathValidator) inDatacenter(s Setting, passes bool) bool {
	switch root := path.Join("/", t.datacenter); {
	case t.datacenter == "":
		return false
	case !passes:
		t.out.Error(s.Path, sdk.CodeConflict, "is not in the datacenter %q", t.datacenter).Hint("its paths start with %q", root+"/")
	case !within(s.Value, root) || path.Clean(s.Value) == root:
		t.out.Warning(s.Path, sdk.CodeRisky, "does not seem to be in the datacenter %q", t.datacenter).
			Hint("its paths start with %q", root+"/")
	}
	return passes
}

func (t pathValidator) badShape(s Setting, shape string) {
	t.out.Error(s.Path, sdk.CodeInvalid, "must be a path of the form %s", shape)
}

// splitAt reads a one-line path of the form /<before>/<folder>/<after>, with the
// shortest before that fits.
func splitAt(p, folder string) (before, after string, ok bool) {
	rest, isAbs := strings.CutPrefix(p, "/")
	before, after, ok = strings.Cut(rest, "/"+folder+"/")
	return before, after, ok && isAbs && !strings.Contains(p, "\n")
}

// within reports whether p is at or below root, which is clean.
func within(p, root string) bool {
	return strings.HasPrefix(path.Clean(p)+"/", strings.TrimSuffix(root, "/")+"/")
}
