package provider

import (
	"cmp"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// keyAccount is what the GCPMachine's schema takes as kmsKeyServiceAccount.
var keyAccount = sdk.NewFormat(`[\w-]@[\w-]+\.iam\.gserviceaccount\.com`, "")

// validateClusterAPI checks what only the GCPCluster and the GCPMachines depend on.
func (p *planner) validateClusterAPI() {
	if endpoint := p.Platform.Endpoint; endpoint != nil && endpoint.ClusterUseOnly == nil {
		p.out.Warning(p.PlatformPath.Child("endpoint", "clusterUseOnly"), sdk.CodeRisky,
			"is taken to be true; the installer would make it false if it could not reach Google's public API").Hint("write true or false")
	}

	pool := p.controlPlane
	key := pool.Platform.OSDisk.EncryptionKey
	if key == nil || key.KMSKey == nil {
		return
	}
	refuseIf := func(broken bool, limit string, keys ...string) {
		if broken {
			at := pool.Origin(append([]string{"osDisk", "encryptionKey"}, keys...)...)
			p.out.Warning(at, sdk.CodeRefusedByAPIServer, "in a GCPMachine, an API server takes only %s", limit)
		}
	}
	project, name, account := cmp.Or(key.KMSKey.ProjectID, p.Platform.ProjectID), p.keyName(key.KMSKey), key.ServiceAccount
	refuseIf(strings.Contains(project, ":"), `a key whose project has no ":"`, "kmsKey", "projectID")
	refuseIf(len(name) > 160, "a key whose full name has at most 160 characters", "kmsKey")
	refuseIf(account != "" && (!keyAccount.Matches(account) || len(account) > 85),
		"<name>@<project>.iam.gserviceaccount.com, of at most 85 characters and with no dot in the project", "kmsKeyServiceAccount")
}
