package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"time"

	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
	"oras.land/oras-go/v2/registry/remote/errcode"
	"oras.land/oras-go/v2/registry/remote/retry"

	"github.com/capigen/capigen/host/internal/diag"
)

const (
	registryScheme = "oci://"
	referenceForm  = registryScheme + "REGISTRY/REPOSITORY:TAG"
)

// ErrUnavailable is wrapped by the error of a registry that is unreachable or failing.
var ErrUnavailable = errors.New("the registry is not available")

var errCredentials = errors.New("cannot read Docker's credentials")

func fromRegistry(ctx context.Context, req Request, reference string) ([]Binary, error) {
	// This comes first, since every other error quotes the reference.
	if name, _, _ := strings.Cut(reference, "@sha256:"); strings.Contains(name, "@") {
		return nil, withLoginHint(errors.New(`the reference has an "@" that starts no digest; a login does not belong in it`), "REGISTRY")
	}
	repo, err := remote.NewRepository(reference)
	if err == nil && repo.Reference.Reference == "" {
		err = errors.New("it has no tag or digest")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; its form is %s", req.Source, err, referenceForm)
	}
	if repo.Client, err = newClient(req.IdleTimeout); err != nil {
		return nil, err
	}

	binaries, err := fromArtifact(ctx, req, repo, repo.Reference.Reference)
	// Like Docker, do without TLS only where nobody can listen in.
	if errors.Is(err, http.ErrSchemeMismatch) && isLoopback(repo.Reference.Registry) {
		repo.PlainHTTP = true
		binaries, err = fromArtifact(ctx, req, repo, repo.Reference.Reference)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", req.Source, explain(err, repo.Reference.Registry))
	}
	return binaries, nil
}

// newClient returns a client with the logins of Docker's config.json and its credential helpers.
func newClient(idleTimeout time.Duration) (*auth.Client, error) {
	logins, err := credentials.NewStoreFromDocker(credentials.StoreOptions{})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errCredentials, err)
	}
	lookUp := credentials.Credential(logins)
	client := &auth.Client{
		// The timeout covers the retries, so that a silent registry costs one wait.
		Client: &http.Client{Transport: idleTransport{retry.NewTransport(nil), idleTimeout}},
		Cache:  auth.NewCache(),
		Credential: func(ctx context.Context, registry string) (auth.Credential, error) {
			login, err := lookUp(ctx, registry)
			if noHelper, ok := errors.AsType[*exec.Error](err); ok {
				return login, fmt.Errorf("%w: %w", errCredentials, noHelper)
			} else if err != nil { // it may quote the login
				return login, withLoginHint(fmt.Errorf("%w: the entry for %s is malformed, or its helper failed", errCredentials, registry), registry)
			}
			return login, nil
		},
	}
	client.SetUserAgent("capigen")
	return client, nil
}

func isLoopback(registry string) bool {
	host := (&url.URL{Host: registry}).Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// explain rewords a registry's error for its user. It quotes no URL: that of a blob
// is often signed, and as good as a login.
func explain(err error, registry string) error {
	status := 0
	if response, ok := errors.AsType[*errcode.ErrorResponse](err); ok {
		status = response.StatusCode
	}
	if unreachable, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%w: %w", ErrUnavailable, unreachable.Err)
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden, errors.Is(err, auth.ErrBasicCredentialNotFound):
		return withLoginHint(errors.New("the registry requires a login that may read it"), registry)
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests:
		return fmt.Errorf("%w: it answered %d %s", ErrUnavailable, status, http.StatusText(status))
	case errors.Is(err, errdef.ErrNotFound):
		return errors.New("it was not found, or your login may not see it")
	case status != 0:
		return fmt.Errorf("the registry answered %d %s", status, http.StatusText(status))
	}
	if _, broken := errors.AsType[*net.OpError](err); broken || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, errStalled) {
		return fmt.Errorf("%w: its response was cut short: %w", ErrUnavailable, err)
	}
	return err
}

func withLoginHint(err error, registry string) error {
	return diag.WithHint(err, fmt.Sprintf("use `docker login %s` or `oras login %[1]s`", registry))
}
