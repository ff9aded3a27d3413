package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/capigen/capigen/sdk"
)

// The variables that lead to the credentials file.
const (
	AuthLocationVariable = "AZURE_AUTH_LOCATION"
	HomeVariable         = "HOME"
)

// CredentialsHint tells a user how to supply the credentials file.
const CredentialsHint = "set " + AuthLocationVariable + " to a file like this, with no clientSecret for a managed identity:\n" +
	`  {"subscriptionId": "…", "tenantId": "…", "clientId": "…", "clientSecret": "…"}`

// ErrNoCredentials means that no variable names a credentials file, and that
// there is none in the usual place.
var ErrNoCredentials = errors.New("does not exist, and " + AuthLocationVariable + " is not set")

// Credentials is the installer's credentials file.
type Credentials struct {
	SubscriptionID      string `json:"subscriptionId"`
	TenantID            string `json:"tenantId"`
	ClientID            string `json:"clientId"`
	ClientSecret        string `json:"clientSecret"`
	Certificate         string `json:"clientCertificate"`
	CertificatePassword string `json:"clientCertificatePassword"`

	// Path is the file that these were read from.
	Path string `json:"-"`
}

// ReadCredentials reads the file that AZURE_AUTH_LOCATION names, or else the one in
// the user's home. An error gives the file's path, and quotes nothing from it.
func ReadCredentials(env sdk.Env) (*Credentials, error) {
	const inHome = ".azure/osServicePrincipal.json"
	c := &Credentials{}
	var err error
	switch named, home := env.Get(AuthLocationVariable), env.Get(HomeVariable); {
	case named != "":
		err = c.read(env, named)
	case home == "":
		c.Path, err = "$HOME/"+inHome, ErrNoCredentials
	default:
		if err = c.read(env, filepath.Join(home, inHome)); errors.Is(err, fs.ErrNotExist) {
			err = ErrNoCredentials
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the credentials file %s %w", c.Path, err)
	}
	return c, nil
}

// read returns errors that read well after the file's name.
func (c *Credentials) read(env sdk.Env, path string) error {
	c.Path = env.Abs(path)
	data, err := env.ReadText(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	// The decoder's own message is dropped, since it quotes the text.
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) || json.Unmarshal(data, c) != nil {
		return errors.New("is not a JSON object with text values")
	}
	switch {
	case c.SubscriptionID == "":
		return errors.New("has no subscriptionId")
	case c.TenantID == "":
		return errors.New("has no tenantId")
	case c.ClientID == "" && c.Account().Identity != ManagedIdentity:
		return errors.New("has no clientId")
	case max(len(c.SubscriptionID), len(c.TenantID), len(c.ClientID)) > maxText:
		return fmt.Errorf("has an ID of more than %d characters", maxText)
	}
	return nil
}

// Account returns all but the secrets.
func (c *Credentials) Account() Account {
	account := Account{SubscriptionID: c.SubscriptionID, TenantID: c.TenantID, ClientID: c.ClientID, Identity: ManagedIdentity}
	switch {
	case c.Certificate != "":
		account.Identity, account.CertificatePath = Certificate, c.Certificate
	case c.ClientSecret != "":
		account.Identity = ServicePrincipal
	}
	return account
}

// ResolveAccount returns the account without what the release does not use.
func (c *Cluster) ResolveAccount(account Account) Account {
	if account.Identity == Certificate && !c.Profile.CertificateLogin {
		account.Identity = ServicePrincipal
	}
	if account.Identity != Certificate {
		account.CertificatePath = ""
	}
	return account
}
