package sdk

// A commonProfile is what differs among releases in the checks and objects that the
// SDK makes for every provider.
type commonProfile struct {
	// twoNodeClusters makes two control-plane replicas, fencing and an arbiter the
	// marks of a two-node cluster, which a cloud cannot have.
	twoNodeClusters bool
	// fencing and arbiter are the gates of those two.
	fencing, arbiter Gate
	// onePrimaryFamily makes the VIPs and all three network lists of a dual-stack
	// cluster start with the same IP family.
	onePrimaryFamily bool
	// machineFamilies leaves the families of a dual-stack cluster's machine networks to
	// the provider, since a platform may do without one. The host checks them otherwise.
	machineFamilies bool
	// osStreams is the gate that labels machines with their OS stream.
	osStreams Gate
	// osImageStream is the default of that field.
	osImageStream string
	// management makes a pool's field of that name count. Before, it changes no object on any platform.
	management bool
	// externalDNSRecords is the gate of dnsRecordsType: External.
	externalDNSRecords Gate
}

var commonProfiles = Timeline[commonProfile]{
	Base: commonProfile{osImageStream: OSStreamRHEL9},
	Changes: []Change[commonProfile]{
		{Since: "4.18"},
		{Since: "4.19", Apply: func(p *commonProfile) {
			p.twoNodeClusters = true
			p.fencing = Gate{Name: "DualReplica", Preview: true}
			p.arbiter = Gate{Name: "HighlyAvailableArbiter", Preview: true}
		}},
		{Since: "4.20", Apply: func(p *commonProfile) {
			p.onePrimaryFamily = true
			p.arbiter.Default = true
		}},
		{Since: "4.21", Apply: func(p *commonProfile) { p.externalDNSRecords = Gate{Name: "OnPremDNSRecords", Preview: true} }},
		{Since: "4.22", Apply: func(p *commonProfile) {
			p.machineFamilies = true
			p.fencing.Default = true
			p.arbiter = Gate{}
			p.osStreams = Gate{Name: "OSStreams", Preview: true}
		}},
		{Since: "4.23", Apply: func(p *commonProfile) {
			p.osStreams.Default = true
			p.management = true
		}},
		{Since: "5.0", Apply: func(p *commonProfile) { p.osImageStream = OSStreamRHEL10 }},
	},
}

// DefaultOSImageStream returns the operating system of a cluster whose config names none.
func (r Release) DefaultOSImageStream() string { return commonProfiles.At(r).osImageStream }
