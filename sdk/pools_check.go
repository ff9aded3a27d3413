package sdk

import (
	"slices"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// check reports what Check finds in a pool's finished spec, and not in its base.
func (c *poolsCall[S, Spec, F]) check(baseJSON []byte, finished *Spec, req *PoolRequest[S, F]) {
	found := c.findings(finished, req)
	if len(found) == 0 {
		return
	}
	inherited := map[[2]string]bool{}
	if base, whole := decodeSpec[Spec](baseJSON); whole {
		ofBase := *req
		ofBase.Architecture, ofBase.ImageArchitecture = req.BaseArchitecture, req.BaseArchitecture
		for _, d := range c.findings(base, &ofBase) {
			inherited[[2]string{d.GetPath(), d.GetSummary()}] = true
		}
	}
	for _, d := range found {
		if req.Imported && d.GetSeverity() == providerv1.Severity_SEVERITY_ERROR {
			makeAcceptable(d)
		}
		if !inherited[[2]string{d.GetPath(), d.GetSummary()}] {
			c.out.addWire(d)
		}
	}
}

func (c *poolsCall[S, Spec, F]) findings(spec *Spec, req *PoolRequest[S, F]) []*providerv1.Diagnostic {
	found := Diagnostics{secrets: c.out.secrets}
	if c.Check != nil {
		c.Check(req, spec, &found)
	}
	return found.list
}

// makeAcceptable turns an error into one that the user can accept. A running cluster
// may have its cause, and must still be imported.
func makeAcceptable(d *providerv1.Diagnostic) {
	d.Severity = providerv1.Severity_SEVERITY_WARNING
	if !slices.Contains([]Code{CodeRefusedByAPIServer, CodeIncomplete, CodeNotAsWritten}, Code(d.GetCode())) {
		d.Code = string(CodeCannotWork)
	}
}

// Origin returns where the pool sets a field of the spec, such as "disks[0].size". That is
// the last providerSpec patch that decides the field; else the setting with these keys,
// if any are given; else where a patch would have it.
func (r *PoolRequest[S, F]) Origin(field string, setting ...string) Path {
	steps, _ := fieldpath.Parse(field)
	last := r.lastPatchOf(steps)
	if last < 0 && (len(setting) > 0 || len(r.patches) == 0) {
		return r.Path.Child(setting...)
	}
	if last < 0 {
		last = len(r.patches) - 1
	}
	return r.patchesPath.Index(last).follow(steps)
}

// Patches reports whether a providerSpec patch decides a field of the spec.
func (r *PoolRequest[S, F]) Patches(field string) bool {
	steps, _ := fieldpath.Parse(field)
	return r.lastPatchOf(steps) >= 0
}

// lastPatchOf returns the index of the last patch that has the field, or replaces a value above it, or else -1.
func (r *PoolRequest[S, F]) lastPatchOf(steps []fieldpath.Step) int {
	for i, n := range slices.Backward(r.patches) {
		for _, step := range steps {
			if n != nil && n.Kind == tree.Map {
				n = n.Step(step)
			}
		}
		if n != nil {
			return i
		}
	}
	return -1
}

// A Webhook reports what the Machine API's webhook would refuse in a pool's spec.
// Its methods take a field as [PoolRequest.Origin] does.
type Webhook struct {
	origin func(field string, setting ...string) Path
	out    *Diagnostics
}

// Webhook returns a [Webhook] that reports to out.
func (r *PoolRequest[S, F]) Webhook(out *Diagnostics) Webhook { return Webhook{r.Origin, out} }

// Require reports the field unless ok. The rule reads well after the field's path.
func (w Webhook) Require(ok bool, field, rule string, setting ...string) {
	if !ok {
		w.out.Error(w.origin(field, setting...), CodeRefusedByAPIServer, "%s", rule).
			Hint("the Machine API's webhook would refuse the MachineSet for its %s", field)
	}
}

// OneOf reports a field that has a value, but none of these.
func (w Webhook) OneOf(field, value string, allowed ...string) {
	if value != "" && !slices.Contains(allowed, value) {
		w.Require(false, field, "must be "+text.Or(allowed))
	}
}
