package discover

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/gophercloud/gophercloud/v2"

	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/sdk"
)

// authOptions picks one way to log in: gophercloud refuses options that have parts
// of several, as files often do.
func authOptions(login *clouds.Cloud) (gophercloud.AuthOptions, error) {
	auth := login.Auth
	opts := gophercloud.AuthOptions{IdentityEndpoint: auth("auth_url"), Scope: &gophercloud.AuthScope{}}
	if u, err := url.Parse(opts.IdentityEndpoint); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return opts, errors.New("its auth_url is not an http or https URL")
	}
	if opts.UserID = auth("user_id"); opts.UserID == "" {
		user := domainOf(login, "user_", "project_")
		opts.Username, opts.DomainID, opts.DomainName = auth("username"), user.id, user.name
	}

	authType, secret := login.Get("auth_type"), auth("application_credential_secret")
	switch {
	case secret != "" && (strings.HasSuffix(authType, "applicationcredential") || auth("password")+auth("token") == ""):
		opts.ApplicationCredentialID = auth("application_credential_id")
		opts.ApplicationCredentialName = auth("application_credential_name")
		opts.ApplicationCredentialSecret = secret
		return opts, nil // it has its scope built in
	case auth("token") != "" && (strings.HasSuffix(authType, "token") || auth("password") == ""):
		opts = gophercloud.AuthOptions{IdentityEndpoint: opts.IdentityEndpoint, TokenID: auth("token")}
	default:
		opts.Password = auth("password")
	}
	opts.Scope = scopeOf(login)
	opts.TenantID, opts.TenantName = opts.Scope.ProjectID, opts.Scope.ProjectName // for Keystone v2
	return opts, nil
}

func scopeOf(login *clouds.Cloud) *gophercloud.AuthScope {
	switch auth := login.Auth; {
	case auth("project_id") != "":
		return &gophercloud.AuthScope{ProjectID: auth("project_id")}
	case auth("project_name") != "":
		project := domainOf(login, "project_", "user_")
		return &gophercloud.AuthScope{ProjectName: auth("project_name"), DomainID: project.id, DomainName: project.name}
	case auth("system_scope") != "":
		return &gophercloud.AuthScope{System: true}
	}
	scope := namedDomain(login, "")
	return &gophercloud.AuthScope{DomainID: scope.id, DomainName: scope.name}
}

// A domain is a Keystone domain, by ID or else by name.
type domain struct{ id, name string }

// domainOf returns the user's or the project's domain. Files often give it only
// for both at once, or only for the other.
func domainOf(login *clouds.Cloud, own, other string) domain {
	return cmp.Or(namedDomain(login, own), namedDomain(login, ""), domain{id: login.Auth("default_domain")}, namedDomain(login, other))
}

func namedDomain(login *clouds.Cloud, prefix string) domain {
	if id := login.Auth(prefix + "domain_id"); id != "" {
		return domain{id: id}
	}
	return domain{name: login.Auth(prefix + "domain_name")}
}

func endpointOptions(login *clouds.Cloud) (gophercloud.EndpointOpts, error) {
	// Keystone v2 called them publicURL and so on, and files still do.
	availability := gophercloud.Availability(strings.TrimSuffix(cmp.Or(login.Get("endpoint_type"), "public"), "URL"))
	switch availability {
	case gophercloud.AvailabilityPublic, gophercloud.AvailabilityInternal, gophercloud.AvailabilityAdmin:
		return gophercloud.EndpointOpts{Region: login.Get("region_name"), Availability: availability}, nil
	}
	return gophercloud.EndpointOpts{}, errors.New("its endpoint_type or interface is not public, internal or admin")
}

func tlsConfig(env sdk.Env, login *clouds.Cloud) (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: !login.Verify()} //nolint:gosec // the user's own verify: false
	if login.CACert != nil && login.Verify() {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(login.CACert) {
			return nil, errors.New("its CA file has no PEM certificate")
		}
	}
	certPath := login.Get("cert")
	if certPath == "" {
		return config, nil
	}
	cert, certErr := env.ReadFile(certPath)
	key, keyErr := env.ReadFile(cmp.Or(login.Get("key"), certPath)) // one file may hold both
	if err := cmp.Or(certErr, keyErr); err != nil {
		return nil, fmt.Errorf("read its client certificate: %w", err)
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil, fmt.Errorf("read its client certificate: %w", err)
	}
	config.Certificates = []tls.Certificate{pair}
	return config, nil
}
