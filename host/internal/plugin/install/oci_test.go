package install_test

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/opencontainers/image-spec/specs-go"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/content/oci"
	"oras.land/oras-go/v2/registry/remote"

	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

// An image is an artifact's part for one system.
type image struct {
	system, title, mediaType, binary string
}

func acmeImage(system, binary string) image {
	return image{system, "capigen-provider-acme", "application/vnd.capigen.provider.binary.v1", binary}
}

// publish pushes an index in the form that docs/plugins.md gives, and returns its digest.
func (m machine) publish(target oras.Target, tag string, images ...image) string {
	ctx := m.T.Context()
	index := ocispec.Index{Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: ocispec.MediaTypeImageIndex}
	for _, image := range images {
		layer := content.NewDescriptorFromBytes(image.mediaType, []byte(image.binary))
		_ = target.Push(ctx, layer, strings.NewReader(image.binary)) // it may be there already
		layer.Annotations = map[string]string{ocispec.AnnotationTitle: image.title}
		manifest, err := oras.PackManifest(ctx, target, oras.PackManifestVersion1_1, "application/vnd.capigen.provider.v1",
			oras.PackManifestOptions{Layers: []ocispec.Descriptor{layer}})
		m.Must(err)
		goos, arch, _ := strings.Cut(image.system, "/")
		manifest.Platform = &ocispec.Platform{OS: goos, Architecture: arch}
		index.Manifests = append(index.Manifests, manifest)
	}
	data, err := json.Marshal(index)
	m.Must(err)
	root, err := oras.TagBytes(ctx, target, index.MediaType, data, tag)
	m.Must(err)
	return root.Digest.String()
}

// publishAcme returns the digests of the binaries, too.
func (m machine) publishAcme(target oras.Target, version string) (string, map[string]string) {
	binary := m.binary("acme", version)
	root := m.publish(target, version, acmeImage(otherSystem, "foreign"), acmeImage(lockfile.ThisSystem, binary),
		image{"unknown/unknown", "attestation", "application/vnd.in-toto+json", "[]"})
	return root, map[string]string{lockfile.ThisSystem: digest(binary), otherSystem: digest("foreign")}
}

func (m machine) layout() oras.Target {
	layout, err := oci.New(m.Path("layout"))
	m.Must(err)
	return layout
}

// registry returns a real registry, and a way to publish to its repository "acme".
func (m machine) registry() (http.Handler, oras.Target) {
	handler := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	repo, err := remote.NewRepository(m.serve(handler.ServeHTTP) + "/acme")
	m.Must(err)
	repo.PlainHTTP = true
	return handler, repo
}

// serve serves on loopback, and returns the address.
func (m machine) serve(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	m.T.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// wantRoundTrip installs acme 1.0.0 from the source, and again from the lock alone.
func (m machine) wantRoundTrip(source string, digests map[string]string) {
	m.T.Helper()
	m.Run(0, "plugin", "install", source)
	m.wantPin("acme", "1.0.0", source, digests)
	m.forget()
	m.Run(0, "plugin", "install")
	m.wantRuns(".", "1.0.0")
}

func TestLayout(t *testing.T) {
	m := newMachine(t)
	layout := m.layout()
	root, digests := m.publishAcme(layout, "1.0.0")
	m.wantRoundTrip("layout", digests)

	m.publishAcme(layout, "2.0.0")
	for _, source := range []string{"layout", "layout:3.0.0"} {
		m.Run(1, "plugin", "install", source).Stderr.Has("[1.0.0, 2.0.0]", "layout:TAG")
	}
	m.wantRoundTrip("layout:1.0.0", digests)
	m.wantRoundTrip("layout@"+root, digests)
}

func TestBadArtifacts(t *testing.T) {
	m := newMachine(t)
	layout := m.layout()
	m.wantRefused("layout", "has no tag")
	good := acmeImage(lockfile.ThisSystem, m.binary("acme", "1.0.0"))
	for i, c := range []struct {
		images []image
		reason string
	}{
		{[]image{acmeImage(otherSystem, "foreign")}, "no binary for " + lockfile.ThisSystem + ", only for [" + otherSystem + "]"},
		{[]image{{good.system, good.title, ocispec.MediaTypeImageLayerGzip, good.binary}}, "not a capigen provider"},
		{[]image{{good.system, "capigen-provider-../../x", good.mediaType, good.binary}}, "is not capigen-provider-NAME"},
		{[]image{good, {otherSystem, "capigen-provider-zeta", good.mediaType, "foreign"}}, "but zeta for " + otherSystem},
	} {
		m.publish(layout, fmt.Sprint(i), c.images...)
		m.wantRefused(fmt.Sprint("layout:", i), c.reason)
	}

	m.publish(layout, "swapped", good)
	blob, other := m.Path("layout/blobs/sha256/"+digest(good.binary)), m.binary("acme", "6.6.6")
	m.Must(os.Remove(blob))
	m.Write(blob, other)
	m.wantRefused("layout:swapped", digest(good.binary), digest(other))
}

func TestRegistry(t *testing.T) {
	m := newMachine(t)
	handler, repo := m.registry()
	root, digests := m.publishAcme(repo, "1.0.0")
	source := "oci://" + m.serve(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, digests[otherSystem]) {
			t.Error("another system's binary was downloaded")
		}
		handler.ServeHTTP(w, r)
	}) + "/acme"

	m.wantRefused(source+":2.0.0", "not found")
	m.wantRoundTrip(source+"@"+root, digests)
	m.wantRoundTrip(source+":1.0.0", digests)

	moved := m.binary("acme", "6.6.6")
	m.publish(repo, "1.0.0", acmeImage(lockfile.ThisSystem, moved))
	m.forget()
	m.Run(1, "plugin", "install").Stderr.Has(digest(moved), digests[lockfile.ThisSystem])
	m.wantStarted()
}

func TestRegistryThatSendsNoDigest(t *testing.T) {
	for _, omitted := range [][]string{{"Docker-Content-Digest"}, {"Docker-Content-Digest", "Content-Length"}} {
		t.Run(strings.Join(omitted, " or "), func(t *testing.T) {
			m := newMachine(t)
			handler, repo := m.registry()
			root, digests := m.publishAcme(repo, "1.0.0")
			source := "oci://" + m.serve(func(w http.ResponseWriter, r *http.Request) {
				response := httptest.NewRecorder()
				handler.ServeHTTP(response, r)
				maps.Copy(w.Header(), response.Header())
				for _, name := range omitted {
					w.Header().Del(name)
				}
				w.WriteHeader(response.Code)
				w.(http.Flusher).Flush() // or the server would add the length
				_, _ = response.Body.WriteTo(w)
			}) + "/acme"
			m.wantRefused(source+":2.0.0", "not found")
			m.wantRoundTrip(source+":1.0.0", digests)
			m.wantRoundTrip(source+"@"+root, digests)
		})
	}
}

func TestRegistryWithTLS(t *testing.T) {
	m := newMachine(t)
	handler, repo := m.registry()
	_, digests := m.publishAcme(repo, "1.0.0")
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	source := "oci://" + server.Listener.Addr().String() + "/acme:1.0.0"
	m.Run(3, "plugin", "install", source).Stderr.Has("certificate")

	if runtime.GOOS != "darwin" { // there the keychain alone says whom to trust
		m.Write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
		m.Env = append(m.Env, "SSL_CERT_FILE="+m.Path("ca.pem"))
		m.wantRoundTrip(source, digests)
	}
}

func TestRegistryThatFailsInTheDownload(t *testing.T) {
	m := newMachine(t)
	handler, repo := m.registry()
	m.publishAcme(repo, "1.0.0")
	binary := m.binary("acme", "1.0.0")
	var redirect atomic.Bool
	source := "oci://" + m.serve(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/storage":
			panic(http.ErrAbortHandler)
		case !strings.Contains(r.URL.Path, "/blobs/"):
			handler.ServeHTTP(w, r)
		case redirect.Load():
			http.Redirect(w, r, "/storage?signature=hunter2", http.StatusTemporaryRedirect)
		default:
			w.Header().Set("Content-Length", fmt.Sprint(len(binary)))
			fmt.Fprint(w, binary[:10])
		}
	}) + "/acme:1.0.0"

	m.Run(3, "plugin", "install", source).Stderr.Has("not available")
	redirect.Store(true)
	m.Run(3, "plugin", "install", source).Stderr.Has("not available").Lacks("hunter2")
	m.wantUntouched()
}
