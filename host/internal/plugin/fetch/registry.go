package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"
	"oras.land/oras-go/v2/registry/remote/retry"

	"github.com/capigen/capigen/host/internal/input/inputfile"
)

const (
	registryScheme = "oci://"
	referenceForm  = registryScheme + "REGISTRY/REPOSITORY:TAG"
)

// ErrUnavailable is wrapped by the error of a registry that is unreachable or failing.
var ErrUnavailable = errors.New("the registry is not available")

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
	login := &login{repository: repo.Reference, note: req.Note}
	repo.Client = sizingClient{&auth.Client{
		// The timeout covers the retries, so that a silent registry costs one wait.
		Client:     &http.Client{Transport: idleTransport{retry.NewTransport(nil), req.IdleTimeout}},
		Header:     http.Header{"User-Agent": {"capigen"}},
		Cache:      auth.NewCache(),
		Credential: login.get,
	}}

	binaries, err := fromArtifact(ctx, req, remoteRepository{repo}, repo.Reference.Reference)
	// Like Docker, do without TLS only where nobody can listen in.
	if errors.Is(err, http.ErrSchemeMismatch) && isLoopback(repo.Reference.Registry) {
		repo.PlainHTTP = true
		binaries, err = fromArtifact(ctx, req, remoteRepository{repo}, repo.Reference.Reference)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", req.Source, explainRegistryError(err, login))
	}
	return binaries, nil
}

// A remoteRepository resolves a tag with GET. The response to HEAD need not have the digest.
type remoteRepository struct {
	*remote.Repository
}

func (r remoteRepository) Resolve(ctx context.Context, reference string) (ocispec.Descriptor, error) {
	descriptor, manifest, err := r.FetchReference(ctx, reference)
	if err != nil {
		return descriptor, err
	}
	return descriptor, manifest.Close()
}

// A sizingClient gives a length to a manifest that comes without one, for which ORAS would fall back to HEAD.
type sizingClient struct {
	remote.Client
}

func (c sizingClient) Do(request *http.Request) (*http.Response, error) {
	response, err := c.Client.Do(request)
	if err != nil || response.ContentLength >= 0 || path.Base(path.Dir(request.URL.Path)) != "manifests" {
		return response, err
	}
	defer response.Body.Close()
	manifest, err := inputfile.ReadAll(response.Body, maxManifestSize)
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(manifest)), int64(len(manifest))
	return response, err
}

func isLoopback(registry string) bool {
	host := (&url.URL{Host: registry}).Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// explainRegistryError rewords a registry's error for its user. It quotes no URL:
// that of a blob is often signed, and as good as a login.
func explainRegistryError(err error, login *login) error {
	status := 0
	if response, ok := errors.AsType[*errcode.ErrorResponse](err); ok {
		status = response.StatusCode
	}
	if unreachable, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%w: %w", ErrUnavailable, unreachable.Err)
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden, errors.Is(err, auth.ErrBasicCredentialNotFound):
		return login.denied()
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
