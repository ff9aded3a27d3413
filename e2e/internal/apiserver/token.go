package apiserver

import (
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"os"
	"path/filepath"
	"time"
)

// Token returns the token of a ServiceAccount that exists. Unlike one that the server issues, it may have expired.
func (s *Server) Token(namespace, name, uid string, expiry time.Time) string {
	s.t.Helper()
	claims, err := json.Marshal(map[string]any{
		"iss": s.URL, "aud": []string{s.URL}, "sub": "system:serviceaccount:" + namespace + ":" + name, "exp": expiry.Unix(),
		"kubernetes.io": map[string]any{"namespace": namespace, "serviceaccount": map[string]string{"name": name, "uid": uid}},
	})
	s.must(err)
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode([]byte(`{"alg":"ES256"}`)) + "." + encode(claims)

	text, err := os.ReadFile(filepath.Join(s.dir, "signing.key"))
	s.must(err)
	block, _ := pem.Decode(text)
	key, err := x509.ParseECPrivateKey(block.Bytes)
	s.must(err)
	digest := sha256.Sum256([]byte(signed))
	first, second, err := ecdsa.Sign(rand.Reader, key, digest[:])
	s.must(err)
	return signed + "." + encode(append(first.FillBytes(make([]byte, 32)), second.FillBytes(make([]byte, 32))...))
}
