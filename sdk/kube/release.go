package kube

import "github.com/capigen/capigen/sdk"

// A profile is what differs among releases in the names of files.
type profile struct {
	// padWorkersByOwnCount pads the numbers of worker Machines by how many there are.
	// Otherwise the installer pads them by the number of sets.
	padWorkersByOwnCount bool
}

var profiles = sdk.Timeline[profile]{
	Changes: []sdk.Change[profile]{
		{Since: "4.23", Apply: func(p *profile) { p.padWorkersByOwnCount = true }},
	},
}
