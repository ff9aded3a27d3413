// Package apiserver runs a real kube-apiserver and its etcd on loopback, for a test.
// It speaks plain HTTP to them, which keeps Kubernetes' libraries out of the module.
package apiserver

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// patience is how long a server may take to be ready, on the busiest machine.
const patience = 3 * time.Minute

// A Server is an API server with no controllers and no webhooks.
type Server struct {
	// URL, CAFile and AdminToken are its administrator's way to it.
	URL, CAFile, AdminToken string

	t      *testing.T
	dir    string
	client *http.Client
	// exits gets the log of a program that has ended.
	exits     chan string
	resources map[string]resource
}

// Start runs the two programs at the paths until the test ends.
func Start(t *testing.T, kubeAPIServer, etcd string) *Server {
	t.Helper()
	s := &Server{t: t, dir: t.TempDir(), AdminToken: rand.Text(), exits: make(chan string, 2), resources: coreResources()}

	// etcd takes a Unix socket only under a name that looks like host:port.
	const etcdURL, peerURL = "unix://etcd:0", "unix://peer:0"
	s.start(etcd, "--data-dir=data", "--unsafe-no-fsync", "--listen-client-urls="+etcdURL, "--advertise-client-urls="+etcdURL,
		"--listen-peer-urls="+peerURL, "--initial-advertise-peer-urls="+peerURL, "--initial-cluster=default="+peerURL)

	port := s.freePort()
	s.URL, s.CAFile = "https://127.0.0.1:"+port, filepath.Join(s.dir, "apiserver.crt")
	s.write("tokens.csv", []byte(s.AdminToken+",test,test,system:masters\n"))
	s.write("signing.key", s.newKey())
	s.start(kubeAPIServer, "--etcd-servers="+etcdURL, "--bind-address=127.0.0.1", "--secure-port="+port, "--cert-dir=.",
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
		"--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
		"--service-account-issuer="+s.URL, "--service-account-key-file=signing.key", "--service-account-signing-key-file=signing.key")

	s.await(s.trustCertificate)
	s.await(func() error { return s.call(http.MethodGet, "/readyz", nil, nil) })
	return s
}

func (s *Server) start(program string, args ...string) {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.dir, []string{"ETCD_UNSUPPORTED_ARCH=arm64"}
	done := make(chan struct{})
	go func() {
		defer close(done)
		log, err := cmd.CombinedOutput()
		s.exits <- fmt.Sprintf("%s: %v\n%s", program, err, log[max(0, len(log)-4000):])
	}()
	s.t.Cleanup(func() { <-done })
}

// await calls try until it succeeds.
func (s *Server) await(try func() error) {
	s.t.Helper()
	deadline := time.After(patience)
	for err := try(); err != nil; err = try() {
		select {
		case log := <-s.exits:
			s.t.Fatal(log)
		case <-deadline:
			s.t.Fatalf("the API server is not ready: %v", err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// trustCertificate makes a client for the certificate that the server signs for itself.
func (s *Server) trustCertificate() error {
	text, err := os.ReadFile(s.CAFile)
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return errors.Join(errors.New("it has no certificate"), err)
	}
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS13}}
	s.client = &http.Client{Timeout: patience, Transport: transport}
	return nil
}

func (s *Server) freePort() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func (s *Server) newKey() []byte {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	s.must(err)
	der, err := x509.MarshalECPrivateKey(key)
	s.must(err)
	return pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der})
}

func (s *Server) write(name string, data []byte) {
	s.must(os.WriteFile(filepath.Join(s.dir, name), data, 0o600))
}

func (s *Server) must(err error) {
	if err != nil {
		s.t.Helper()
		s.t.Fatal(err)
	}
}
