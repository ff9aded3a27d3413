package provider

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// mountedCACert is where the Cluster API provider finds the Secret's CA.
const mountedCACert = "/etc/certs/cacert"

// cloudSecret returns the Secret that Cluster API logs in with. It is empty, and
// no file is read, unless the user will see it.
func cloudSecret(c *config.Cluster, out *sdk.Response) *corev1.Secret {
	secret, at := &corev1.Secret{}, c.Path("cloud")
	if !c.Wanted.Secrets || !c.Wanted.ClusterAPI || c.Invalid(at) {
		return secret
	}
	const wayOut = "`--secrets omit` leaves the Secret out, and needs no credentials"
	cloud, problem := clouds.Load(c.Env, c.CloudName())
	if problem != nil {
		problem.Explain(out.MissingCredentials(at, "%s", problem.Summary)).Hint(wayOut)
		return secret
	}
	file, err := cloud.YAML(cloudName, mountedCACert)
	if err != nil { // its text may quote a value
		out.MissingCredentials(at, "cloud %q of %s cannot be written as YAML", cloud.Name, cloud.File).Hint(wayOut)
		return secret
	}
	warnOfCloud(&out.Diagnostics, at, cloud)

	secret.Data = map[string][]byte{"clouds.yaml": file}
	if cloud.CACert != nil {
		secret.Data["cacert"] = cloud.CACert
	}
	if c.Platform.Cloud == "" { // otherwise the config has chosen the account
		out.AccountSource = fmt.Sprintf("cloud %q of %s", cloud.Name, cloud.File)
	}
	return secret
}

// warnOfCloud reports why the Secret may not log in as the user's own tools do.
func warnOfCloud(out *sdk.Diagnostics, at sdk.Path, cloud *clouds.Cloud) {
	for _, key := range cloud.Dropped {
		out.Warning(at, sdk.CodeIgnored, "%s is unknown, and is left out of the Secret", key)
	}
	for _, problem := range cloud.Incomplete() {
		problem.Explain(out.Warning(at, sdk.CodeRisky, "%s", problem.Summary))
	}
	if cloud.Get("cert") != "" || cloud.Get("key") != "" {
		out.Warning(at, sdk.CodeRisky, "cloud %q of %s has cert or key, files that the Secret does not carry", cloud.Name, cloud.File)
	}
}
