package provider

import (
	"strings"
	"unicode/utf8"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validateControlPlane warns of settings that OpenStack allows, but the CRDs do not.
func (p *plan) validateControlPlane(out *sdk.Diagnostics) {
	pool, lists := p.controlPlane, p.Placement(p.ControlPlane)
	if lists.Invalid {
		return
	}
	if pool.Replicas == 1 || !p.Wanted.MachineAPI { // no ControlPlaneMachineSet, whose limits are the narrowest
		if p.Wanted.ClusterAPI {
			validateNames(out, lists.Zones, 256, "")
			validateNames(out, lists.VolumeZones, 255, " ")
		}
		return
	}
	validateNames(out, lists.Zones, 63, ": ")
	validateNames(out, lists.VolumeZones, 63, " ")
	validateNames(out, lists.VolumeTypes, 255, "")

	// Within one section, or with an empty name among several, this is already an error.
	reported := p.Defaults.Value.LacksVolumeZones() || pool.Own.Value.LacksVolumeZones() || len(lists.VolumeZones.Items) > 1
	if first := pool.domains[0]; !reported && pool.Platform.RootVolume != nil && first.zone != "" && first.volumeZone == "" {
		out.Warning(lists.VolumeZones.Path, sdk.CodeRefusedByAPIServer,
			"an API server rejects a ControlPlaneMachineSet with compute zones and a root volume that has no zone").
			Hint("name one Cinder zone for all control-plane machines, or one for each compute zone")
	}
}

func validateNames(out *sdk.Diagnostics, list config.List, maxLength int, forbidden string) {
	for i, name := range list.Items {
		if j := strings.IndexAny(name, forbidden); j >= 0 {
			out.Warning(list.ItemPath(i), sdk.CodeRefusedByAPIServer, "an API server rejects %q here, for the control plane", name[j:j+1])
		} else if utf8.RuneCountInString(name) > maxLength {
			out.Warning(list.ItemPath(i), sdk.CodeRefusedByAPIServer, "an API server allows %d characters here, for the control plane", maxLength)
		}
	}
}
