package provider

import (
	"errors"
	"fmt"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// credentials are who the Cluster API controller acts as.
type credentials struct {
	config.Account
	secret string
}

// loadCredentials takes the login from the facts if no Secret is written, and otherwise
// from the credentials file.
func loadCredentials(c *config.Cluster, out *sdk.Response) credentials {
	if !c.Wanted.ClusterAPI {
		return credentials{}
	}
	fact, factPath := c.Facts.Account, c.FactsPath.Child("account")
	factValid := fact != nil && validateAccount(*fact, factPath, &out.Diagnostics)
	if !c.Wanted.Secrets && (fact != nil || c.Invalid(factPath)) {
		if !factValid {
			return credentials{}
		}
		validateClientID(*fact, factPath, &out.Diagnostics)
		return credentials{Account: *fact}
	}

	file, err := config.ReadCredentials(c.Env)
	if err == nil && file.Certificate != "" && file.ClientSecret == "" {
		err = fmt.Errorf("the credentials file %s has a certificate and no clientSecret, which the Cluster API objects need", file.Path)
	}
	switch {
	case errors.Is(err, config.ErrNoCredentials) && c.Assume:
		out.Warning(c.PlatformPath, sdk.CodeAssumed, "%v: assuming a made-up login, which must be replaced before the objects are used", err)
		return placeholder(fact)
	case err != nil:
		d := out.MissingCredentials(c.PlatformPath, "%v", err).Hint("%s", config.CredentialsHint)
		if fact != nil {
			d.Hint("--only machine-api and --secrets omit need no credentials")
		} else {
			d.Hint("--only machine-api needs no credentials; nor does --secrets omit, once facts.yaml has the fact %s", factPath)
		}
		return placeholder(fact)
	case fact == nil:
		out.AccountSource = file.Path
	case factValid:
		validateSameAccount(*fact, factPath, file, &out.Diagnostics)
	}
	validateClientID(file.Account(), c.PlatformPath, &out.Diagnostics)
	return credentials{Account: file.Account(), secret: file.ClientSecret}
}

// placeholder makes up whatever the fact, which may be nil, does not tell.
func placeholder(fact *config.Account) credentials {
	const id, secret = "00000000-0000-0000-0000-000000000000", "REPLACE-ME"
	switch {
	case fact == nil:
		return credentials{config.Account{SubscriptionID: id, TenantID: id, ClientID: id, Identity: config.ServicePrincipal}, secret}
	case fact.Identity == config.ServicePrincipal:
		return credentials{*fact, secret}
	}
	return credentials{Account: *fact}
}

// An accountField is a field of the account fact.
type accountField struct {
	key, value string
}

func fieldsOf(a config.Account) []accountField {
	return []accountField{{"subscriptionID", a.SubscriptionID}, {"tenantID", a.TenantID}, {"clientID", a.ClientID}, {"identity", a.Identity}}
}

func validateAccount(fact config.Account, at sdk.Path, out *sdk.Diagnostics) (ok bool) {
	ok = true
	for _, field := range fieldsOf(fact) {
		ok = config.ValidateLength(out, at.Child(field.key), field.value) && ok
		if field.value == "" && (field.key != "clientID" || fact.Identity == config.ServicePrincipal) {
			out.Error(at.Child(field.key), sdk.CodeMissing, "is required").Hint("`capigen discover` copies it from the credentials file")
			ok = false
		}
	}
	if fact.Identity != "" && fact.Identity != config.ServicePrincipal && fact.Identity != config.ManagedIdentity {
		out.Error(at.Child("identity"), sdk.CodeInvalid, "must be %s or %s", config.ServicePrincipal, config.ManagedIdentity).
			Suggest(fact.Identity, []string{config.ServicePrincipal, config.ManagedIdentity})
		ok = false
	}
	return ok
}

// validateSameAccount keeps one cluster's secret out of another cluster's objects.
func validateSameAccount(fact config.Account, at sdk.Path, file *config.Credentials, out *sdk.Diagnostics) {
	inFile := fieldsOf(file.Account())
	for i, field := range fieldsOf(fact) {
		if !strings.EqualFold(field.value, inFile[i].value) {
			out.Error(at.Child(field.key), sdk.CodeConflict, "disagrees with the credentials file %s", file.Path).
				Hint("set %s to this cluster's file, or run `capigen discover` to record that file's account", config.AuthLocationVariable)
		}
	}
}

func validateClientID(account config.Account, at sdk.Path, out *sdk.Diagnostics) {
	if account.ClientID == "" {
		out.Warning(at, sdk.CodeRisky, "the managed identity has no client ID, so the AzureClusterIdentity names none").
			Hint("for a user-assigned identity, add clientId to the credentials file")
	}
}
