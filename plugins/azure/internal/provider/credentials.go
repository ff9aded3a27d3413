package provider

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// madeUpID stands in for each ID of an account, in the starter's facts and under --assume.
const madeUpID = "00000000-0000-0000-0000-000000000000"

// credentials are who the Cluster API controller acts as.
type credentials struct {
	config.Account
	secret string
}

// loadCredentials returns the login and sets the cluster's subscription, if any object needs them.
func loadCredentials(c *config.Cluster, out *sdk.Response) credentials {
	if needed := c.Wanted.ClusterAPI || c.Wanted.MachineAPI && keySetNeedsSubscription(c); !needed {
		return credentials{}
	}
	creds := findCredentials(c, out)
	c.Subscription = creds.SubscriptionID
	return creds
}

// knownSubscription returns the cluster's subscription, or "" if it is unknown or made up.
// The fact comes first, since `capigen validate` accepts the login of another account.
func knownSubscription(c *config.Cluster) string {
	id := c.Subscription
	if c.Facts.Account != nil {
		id = c.Facts.Account.SubscriptionID
	}
	if id == madeUpID {
		return ""
	}
	return id
}

func keySetNeedsSubscription(c *config.Cluster) bool {
	return c.Profile.DefaultKeySubscription && slices.ContainsFunc(c.Pools(), func(pool config.Pool) bool {
		set := pool.Platform.OSDisk.DiskEncryptionSet
		return set != nil && set.SubscriptionID == "" && !c.InvalidSetting(pool.PoolSpec, "osDisk", "diskEncryptionSet")
	})
}

// hasSecret reports whether the Cluster API objects of an account include a Secret.
func hasSecret(c *config.Cluster, account config.Account) bool {
	return account.Identity == config.ServicePrincipal || !c.Profile.CertificateLogin
}

// findCredentials takes the login from the facts if no Secret is written, and otherwise
// from the credentials file.
func findCredentials(c *config.Cluster, out *sdk.Response) credentials {
	fact, factPath := c.Facts.Account, c.FactsPath.Child("account")
	if fact != nil {
		*fact = c.ResolveAccount(*fact)
	}
	factValid := fact != nil && validateAccount(*fact, factPath, &out.Diagnostics)
	fromFact := func() credentials {
		if !factValid {
			return credentials{}
		}
		validateClientID(c, *fact, factPath, &out.Diagnostics)
		return credentials{Account: *fact}
	}
	if needsSecret := c.Wanted.ClusterAPI && c.Wanted.Secrets; !needsSecret && (fact != nil || c.Invalid(factPath)) {
		return fromFact()
	}

	file, err := config.ReadCredentials(c.Env)
	if err == nil && file.Certificate != "" && file.ClientSecret == "" && !c.Profile.CertificateLogin {
		err = fmt.Errorf("the credentials file %s has a certificate and no clientSecret, which the Cluster API objects need", file.Path)
	}
	switch absent := errors.Is(err, config.ErrNoCredentials); {
	case absent && fact != nil && !hasSecret(c, *fact):
		return fromFact()
	case absent && c.Assume:
		return assumeCredentials(c, err, &out.Diagnostics)
	case err != nil:
		out.MissingCredentials(c.PlatformPath, "%v", err).Hint("%s", config.CredentialsHint).Hint("%s", withoutCredentials(c))
		return placeholder(fact)
	}
	account := c.ResolveAccount(file.Account())
	if fact == nil {
		out.AccountSource = file.Path
	} else if factValid {
		validateSameAccount(*fact, account, factPath, file.Path, &out.Diagnostics)
	}
	validateClientID(c, account, c.PlatformPath, &out.Diagnostics)
	return credentials{Account: account, secret: file.ClientSecret}
}

// withoutCredentials says how else the user can get objects.
func withoutCredentials(c *config.Cluster) string {
	switch {
	case c.Facts.Account != nil:
		return "--only machine-api and --secrets omit need no credentials"
	case keySetNeedsSubscription(c):
		return "--only machine-api needs none, once facts.yaml has the fact azure.account or each diskEncryptionSet has a subscriptionId"
	}
	return "--only machine-api needs no credentials; nor does --secrets omit, once facts.yaml has the fact azure.account"
}

func assumeCredentials(c *config.Cluster, cause error, out *sdk.Diagnostics) credentials {
	creds := placeholder(c.Facts.Account)
	out.Warning(c.PlatformPath, sdk.CodeAssumed, "%v: assuming a login", cause)
	if creds.secret != "" { // the fact describes a managed identity in full
		out.Warning(c.PlatformPath, sdk.CodeIncomplete, "the objects cannot be applied with the made-up login that they hold").
			Hint("%s", config.CredentialsHint)
	}
	return creds
}

// placeholder makes up whatever the fact, which may be nil, does not tell.
func placeholder(fact *config.Account) credentials {
	const id, secret = madeUpID, "REPLACE-ME"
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
	required   bool
}

func fieldsOf(a config.Account) []accountField {
	return []accountField{
		{"subscriptionID", a.SubscriptionID, true},
		{"tenantID", a.TenantID, true},
		{"clientID", a.ClientID, a.Identity == config.ServicePrincipal || a.Identity == config.Certificate},
		{"identity", a.Identity, true},
		{"certificatePath", a.CertificatePath, a.Identity == config.Certificate},
	}
}

func validateAccount(fact config.Account, at sdk.Path, out *sdk.Diagnostics) (ok bool) {
	ok = true
	for _, field := range fieldsOf(fact) {
		ok = (field.key == "certificatePath" || config.ValidateLength(out, at.Child(field.key), field.value)) && ok
		if field.value == "" && field.required {
			out.Error(at.Child(field.key), sdk.CodeMissing, "is required").Hint("`capigen discover` copies it from the credentials file")
			ok = false
		}
	}
	if i := slices.IndexFunc(fieldsOf(fact), func(field accountField) bool { return field.value == madeUpID }); i >= 0 {
		out.Warning(at.Child(fieldsOf(fact)[i].key), sdk.CodeMadeUp, "is a made-up ID, with which no controller can log in").
			Hint("`capigen discover` copies the account from the credentials file")
	}
	known := []string{config.ServicePrincipal, config.Certificate, config.ManagedIdentity}
	if fact.Identity != "" && !slices.Contains(known, fact.Identity) {
		out.Error(at.Child("identity"), sdk.CodeInvalid, "must be one of %s", strings.Join(known, ", ")).Suggest(fact.Identity, known)
		ok = false
	}
	return ok
}

// validateSameAccount keeps one cluster's secret out of another cluster's objects.
func validateSameAccount(fact, inFile config.Account, at sdk.Path, file string, out *sdk.Diagnostics) {
	other := fieldsOf(inFile)
	for i, field := range fieldsOf(fact) {
		if !strings.EqualFold(field.value, other[i].value) {
			out.WrongCredentials(at.Child(field.key), "disagrees with the credentials file %s", file).
				Hint("set %s to this cluster's file, or run `capigen discover` to record that file's account", config.AuthLocationVariable)
		}
	}
}

func validateClientID(c *config.Cluster, account config.Account, at sdk.Path, out *sdk.Diagnostics) {
	if account.ClientID == "" && c.Wanted.ClusterAPI {
		out.Warning(at, sdk.CodeRisky, "the managed identity has no client ID, so the AzureClusterIdentity names none").
			Hint("for a user-assigned identity, add clientId to the credentials file")
	}
}
