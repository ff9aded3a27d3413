package provider

import (
	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// mountedCACert is where the Cluster API provider finds the Secret's CA.
const mountedCACert = "/etc/certs/cacert"

// credentials is the data of the Secret that Cluster API logs in with.
type credentials map[string][]byte

// loadCredentials reads no file unless the Secret is wanted.
func loadCredentials(c *config.Cluster, out *sdk.Response) credentials {
	at := c.Path("cloud")
	if !c.Wanted.Secrets || !c.Wanted.ClusterAPI || c.Invalid(at) {
		return nil
	}
	const hint = "`--secrets omit` leaves the Secret out, and needs no credentials"
	cloud, problem := clouds.Load(c.Env, c.CloudName())
	if problem != nil {
		out.MissingCredentials(at, "%s", problem.Summary).Hint("%s", problem.Hint).Hint(hint)
		return nil
	}
	file, err := cloud.YAML(cloudName, mountedCACert)
	if err != nil { // its text may quote a value
		out.MissingCredentials(at, "%s cannot be written as YAML", cloud).Hint(hint)
		return nil
	}
	validateCloud(&out.Diagnostics, at, cloud)

	creds := credentials{"clouds.yaml": file}
	if cloud.CACert != nil {
		creds["cacert"] = cloud.CACert
	}
	if c.Platform.Cloud == "" { // otherwise the config has chosen the account
		out.AccountSource = cloud.String()
	}
	return creds
}

// validateCloud warns of why the Secret may not log in as the user's own tools do.
func validateCloud(out *sdk.Diagnostics, at sdk.Path, cloud *clouds.Cloud) {
	for _, key := range cloud.Dropped {
		out.FlawedCredentials(at, sdk.CodeNotAsWritten, "%s is unknown, and is left out of the Secret", key)
	}
	for _, problem := range cloud.Incomplete() {
		out.FlawedCredentials(at, sdk.CodeCannotWork, "%s", problem.Summary).Hint("%s", problem.Hint)
	}
	if cloud.Get("cert") != "" || cloud.Get("key") != "" {
		out.Warning(at, sdk.CodeRisky, "%s has cert or key, files that the Secret does not carry", cloud)
	}
}
