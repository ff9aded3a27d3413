package config

import (
	"github.com/capigen/capigen/sdk"
)

// PoolSettings is platform.openstack in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	Type       string      `json:"type" doc:"Nova flavor."`
	Image      string      `json:"image" doc:"Name of the Glance image that machines boot, or that their root volume is made from."`
	RootVolume *PoolVolume `json:"rootVolume" doc:"Boots from a Cinder volume instead of the flavor's own disk, or changes the base's."`

	AdditionalNetworkIDs       []string `json:"additionalNetworkIDs" doc:"UUIDs of networks, which are added to the base's. A machine gets one more port on each."`
	AdditionalSecurityGroupIDs []string `json:"additionalSecurityGroupIDs" doc:"UUIDs of security groups, which are added to the base's."`
}

// PoolVolume is what a pool changes of its base's root volume.
type PoolVolume struct {
	Size  int      `json:"size" min:"25" doc:"Size in GiB; 100 or more is recommended. Required if the base has no root volume."`
	Types []string `json:"types" doc:"Cinder volume types: one for all machines, or one for each of the pool's zones."`
	Zones []string `json:"zones" doc:"Cinder availability zones: one for all machines, or one for each of the pool's zones."`
	Type  string   `json:"type" deprecated:"true" doc:"Use types."`
}

// Validate checks the settings as they were written.
func (s PoolSettings) Validate(out *sdk.Diagnostics, at sdk.Path) {
	validateIDs(out, at.Child("additionalNetworkIDs"), s.AdditionalNetworkIDs)
	validateIDs(out, at.Child("additionalSecurityGroupIDs"), s.AdditionalSecurityGroupIDs)
	if volume := s.RootVolume; volume != nil {
		validateVolume(out, (*RootVolume)(volume), at.Child("rootVolume"))
	}
}

// Lists returns the types and zones of the volume at that path.
func (v *PoolVolume) Lists(at sdk.Path) (types, zones List) {
	return volumeTypes((*RootVolume)(v), at), List{Items: v.Zones, Path: at.Child("zones")}
}
