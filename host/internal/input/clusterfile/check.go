package clusterfile

import (
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// jsonPointer is the pattern of RFC 6901.
var jsonPointer = text.Pattern(`^(/([^/~]|~[01])*)+$`)

// InfraIDRule says what an infra ID may be.
const InfraIDRule = `1 to 27 lowercase letters, digits and "-", with no "-" at either end`

func (s *Settings) check() {
	if s.InfraID != "" && !providerv1.IsInfraID(s.InfraID) {
		s.Checks.Error(sdk.Field("infraID"), "infra-id", "must be %s", InfraIDRule)
	}
	s.checkServer()
	s.checkAccepted()
	if !isRelease(s.Release) {
		s.Checks.Error(sdk.Field("release"), "release", "is not an OpenShift release, such as 4.21")
	}
	for i, pointer := range s.BootImageFields {
		if !jsonPointer().MatchString(pointer) {
			s.Checks.Error(sdk.Field("bootImageFields").Index(i), sdk.CodeInvalid, "must be a JSON pointer, such as /disks/0/image")
		}
	}
	if s.Zones[""] != nil {
		s.Checks.Error(sdk.Field("zones"), sdk.CodeMissing, "has a zone with no name")
	}
	for i := range s.Pools {
		s.checkPool(&s.Pools[i])
	}
	s.checkHealthChecks()
}

func (s *Settings) checkPool(p *Pool) {
	if len(p.Name) > MaxLabelLength || !sdk.IsDNSName(p.Name) || strings.Contains(p.Name, ".") {
		s.Checks.Error(p.Path.Child("name"), sdk.CodeInvalid, "is not a DNS label").
			Hint(`use up to 63 lowercase letters, digits and "-", with no "-" at either end`)
	}
	for key, value := range map[string]string{"name": p.Name, "role": p.Role} {
		if value == sdk.PoolMaster {
			s.Checks.Error(p.Path.Child(key), sdk.CodeInvalid, "cannot be master").
				Hint("the ControlPlaneMachineSet selects by role, and would take these machines for the control plane")
		}
	}
	s.checkLabelValue(p.Path.Child("role"), p.Role)
	for i, first := range sdk.Repeats(p.Zones) {
		s.Checks.Error(p.Path.Child("zones").Index(i), sdk.CodeDuplicate, "repeats zones[%d]", first)
	}
	s.checkLabels(p)
	for key := range p.Annotations {
		s.checkLabelKey(p.Path.Child("annotations", key), key)
	}
	s.checkTaints(p)
	s.checkPoolHealth(p.Path.Child("healthCheck"), p.HealthCheck)

	s.checkScale(&p.Section, true)
	longest := MaxLabelLength
	if s.Base != "" {
		longest = maxNameLength // an imported set's label need not be its name
	}
	for _, set := range p.Sets {
		s.checkScale(&set.Section, false)
		s.checkName(set.Path.Child("name"), set.Name, longest)
	}
}

func (s *Settings) checkLabels(p *Pool) {
	for field, labels := range map[string]map[string]string{"labels": p.Labels, "machineLabels": p.MachineLabels} {
		for key, value := range labels {
			s.checkLabelKey(p.Path.Child(field, key), key)
			s.checkLabelValue(p.Path.Child(field, key), value)
		}
	}
	for _, key := range []string{machineset.ClusterLabel, machineset.SetLabel, machineset.RoleLabel, machineset.TypeLabel} {
		if _, ok := p.MachineLabels[key]; ok {
			s.Checks.Error(p.Path.Child("machineLabels", key), sdk.CodeConflict, "is a label that capigen sets").
				Hint("the pool's name and role decide it")
		}
	}
}

func (s *Settings) checkTaints(p *Pool) {
	at := p.Path.Child("taints")
	for i, taint := range p.Taints {
		s.checkLabelKey(at.Index(i).Child("key"), taint.Key)
		s.checkLabelValue(at.Index(i).Child("value"), taint.Value)
	}
	for i, first := range sdk.RepeatsFunc(p.Taints, func(t Taint) Taint { return Taint{Key: t.Key, Effect: t.Effect} }) {
		if !s.IsInvalid(at.Index(i)) {
			s.Checks.Error(at.Index(i), sdk.CodeDuplicate, "has the key and effect of taints[%d]", first)
		}
	}
}

// checkScale checks replicas and autoscaling. An exception may adjust its autoscaler and give no range.
func (s *Settings) checkScale(section *Section, needsRange bool) {
	a, at := section.Autoscaling, section.Path.Child("autoscaling")
	if a == nil {
		return
	}
	s.checkName(at.Child("name"), a.Name, maxNameLength)
	if !a.HasRange() {
		if needsRange || a.MinReplicas != nil || a.MaxReplicas != nil || a.Name == "" && a.Patch == nil {
			for key, bound := range map[string]*int32{"minReplicas": a.MinReplicas, "maxReplicas": a.MaxReplicas} {
				if bound == nil {
					s.Checks.Error(at.Child(key), sdk.CodeMissing, "is required")
				}
			}
		}
		return
	}
	switch replicas, least, most := section.Replicas, *a.MinReplicas, *a.MaxReplicas; {
	case least > most:
		s.Checks.Error(at.Child("minReplicas"), sdk.CodeConflict, "is above maxReplicas, which is %d", most)
	case replicas != nil && *replicas > most:
		s.Checks.Error(section.Path.Child("replicas"), sdk.CodeConflict, "is above autoscaling.maxReplicas, which is %d", most)
	case replicas != nil:
		s.Checks.Warning(section.Path.Child("replicas"), sdk.Code(diag.ResetsReplicas), "undoes the autoscaler's work at each apply").
			Hint("remove it, unless your GitOps tool ignores spec.replicas")
		if *replicas < least {
			s.Checks.Warning(section.Path.Child("replicas"), sdk.CodeRisky, "is below autoscaling.minReplicas, which is %d", least).
				Hint("the autoscaler does not raise a set to its minimum")
		}
	}
}

// isRelease reports whether typed is a version, or empty.
func isRelease(typed string) bool {
	_, err := release.Parse(typed)
	return err == nil || typed == ""
}
