package provider

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/nutanix-cloud-native/prism-go-client/environment/credentials"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
)

// secretName is that of the login's Secret, in both API families.
const secretName = "nutanix-credentials" //nolint:gosec // only its name

// loginFormat has the installer's white space, so that the two Secrets are equal byte for byte.
const loginFormat = "[{\n" +
	"\t\t\"type\": \"basic_auth\",\n" +
	"\t\t\"data\": {\n" +
	"\t\t  \"prismCentral\":{\n" +
	"\t\t\t\"username\": %s,\n" +
	"\t\t\t\"password\": %s\n" +
	"\t\t  }\n" +
	"\t\t}\n" +
	"\t  }]"

// credentialsSecret returns the Secret that Cluster API logs in with. It has no data if it is not wanted.
func credentialsSecret(c *config.Cluster, out *sdk.Diagnostics) *corev1.Secret {
	if !c.Wanted.ClusterAPI || !c.Wanted.Secrets {
		return &corev1.Secret{}
	}
	login := c.LoadLogin(out, "only the Secret needs it: `--secrets omit` leaves that out")
	text := fmt.Sprintf(strings.ReplaceAll(loginFormat, "\t", c.Profile.Indent), quote(login.Username), quote(login.Password))
	return &corev1.Secret{StringData: map[string]string{credentials.KeyName: text}}
}

// quote returns a JSON string in which <, > and & are as they were.
func quote(s string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // any string can be encoded
	return strings.TrimSuffix(b.String(), "\n")
}
