package discover

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// logIn fetches a token before any call needs one, so that a bad login is reported
// once. The credential keeps the token for the calls.
func (d *discoverer) logIn(ctx context.Context, file *config.Credentials) (ok bool) {
	var err error
	if d.credential, err = newCredential(d.Env, file, d.options.ClientOptions); err != nil {
		d.out.MissingCredentials(d.PlatformPath, "the credentials file %s cannot be used: %v", file.Path, err)
		return false
	}
	scope := d.options.Cloud.Services[cloud.ResourceManager].Audience + "/.default"
	if _, err = d.credential.GetToken(ctx, policy.TokenRequestOptions{Scopes: []string{scope}, EnableCAE: true}); err == nil {
		return true
	}

	code, reason := loginFailure(err)
	if file.ClientSecret != "" { // in case whatever answered has echoed the request
		reason = strings.ReplaceAll(reason, file.ClientSecret, "…")
	}
	err = cmp.Or(ctx.Err(), errors.New(firstLine(reason)))
	diagnostic := d.out.CallFailed(sdk.Call{At: d.PlatformPath, Action: "log in with " + file.Path}, code, err)
	if file.Account().Identity == config.ManagedIdentity {
		diagnostic.Hint("with no clientSecret or clientCertificate, the file asks for a managed identity, which only a machine in Azure has")
	}
	return false
}

func newCredential(env sdk.Env, file *config.Credentials, options policy.ClientOptions) (azcore.TokenCredential, error) {
	switch {
	case file.Certificate != "":
		data, err := env.ReadFile(file.Certificate)
		if err != nil {
			return nil, fmt.Errorf("clientCertificate: %w", errors.Unwrap(err)) // without the path, which is the file's content
		}
		chain, key, err := azidentity.ParseCertificates(data, []byte(file.CertificatePassword))
		if err != nil {
			return nil, fmt.Errorf("clientCertificate must hold a certificate and its key, as plain PEM or legacy PKCS#12: %w", err)
		}
		return azidentity.NewClientCertificateCredential(file.TenantID, file.ClientID, chain, key,
			&azidentity.ClientCertificateCredentialOptions{ClientOptions: options, SendCertificateChain: true})
	case file.ClientSecret != "":
		return azidentity.NewClientSecretCredential(file.TenantID, file.ClientID, file.ClientSecret,
			&azidentity.ClientSecretCredentialOptions{ClientOptions: options})
	}
	identity := &azidentity.ManagedIdentityCredentialOptions{ClientOptions: options}
	if file.ClientID != "" {
		identity.ID = azidentity.ClientID(file.ClientID)
	}
	return azidentity.NewManagedIdentityCredential(identity)
}

// loginFailure extracts the reason from the SDK's error, whose own text is a page long.
func loginFailure(err error) (sdk.Code, string) {
	failed, ok := errors.AsType[*azidentity.AuthenticationFailedError](err)
	if !ok || failed.RawResponse == nil {
		return sdk.CodeCloudFailure, err.Error()
	}
	var reply struct {
		Description string `json:"error_description"`
	}
	if body, err := runtime.Payload(failed.RawResponse); err != nil || json.Unmarshal(body, &reply) != nil || reply.Description == "" {
		reply.Description = "the answer was " + failed.RawResponse.Status
	}
	switch failed.RawResponse.StatusCode {
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden:
		return sdk.CodeDenied, reply.Description
	}
	return sdk.CodeCloudFailure, reply.Description
}

func environmentOf(c *config.Cluster, out *sdk.Diagnostics) (_ cloud.Configuration, reachable bool) {
	why := "it is closed"
	switch c.Platform.CloudName {
	case config.CloudPublic:
		return cloud.AzurePublic, true
	case config.CloudGovernment:
		return cloud.AzureGovernment, true
	case config.CloudChina:
		return cloud.AzureChina, true
	case config.CloudStack:
		why = "the Azure SDK does not speak its API versions"
	}
	out.Error(c.PlatformPath.Child("cloudName"), sdk.CodeUnsupported, "%s cannot be asked for facts: %s", c.Platform.CloudName, why).
		Hint("write facts.yaml by hand; `capigen validate` shows the entries to add")
	return cloud.Configuration{}, false
}
