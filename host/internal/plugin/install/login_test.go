package install_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func basicAuth(password string) string {
	return base64.StdEncoding.EncodeToString([]byte("me:" + password))
}

// privateRegistry serves acme 1.0.0 to the password hunter2, and returns its address.
func (m machine) privateRegistry(scheme string) string {
	handler, repo := m.registry()
	m.publishAcme(repo, "1.0.0")
	accepted := map[string]string{"Basic": "Basic " + basicAuth("hunter2"), "Bearer": "Bearer ticket"}
	return m.serve(func(w http.ResponseWriter, r *http.Request) {
		switch given := r.Header.Get("Authorization"); {
		case r.URL.Path == "/token" && given == accepted["Basic"]:
			fmt.Fprint(w, `{"token": "ticket"}`)
		case given == accepted[scheme]:
			handler.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", fmt.Sprintf(`%s realm="http://%s/token"`, scheme, r.Host))
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
}

func authFile(key, password string) string {
	return fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, key, basicAuth(password))
}

func TestRegistryWithALogin(t *testing.T) {
	for _, scheme := range []string{"Basic", "Bearer"} {
		t.Run(scheme, func(t *testing.T) {
			m := newMachine(t)
			address := m.privateRegistry(scheme)
			install := []string{"plugin", "install", "oci://" + address + "/acme:1.0.0"}
			m.wantRefused(install[2], "podman login "+address, "docker login "+address)

			docker := filepath.Join(m.Home, ".docker/config.json")
			m.Write(docker, authFile(address, "letmein"))
			m.Run(1, install...).Stderr.Has("refused the one in "+docker).Lacks("letmein", basicAuth("letmein"))
			m.Write(docker, authFile(address, "hunter2"))
			m.Run(0, install...)

			m.Write("docker/config.json", `{"credsStore": "sandbox"}`)
			m.Env = append(m.Env, "DOCKER_CONFIG="+m.Path("docker"), "PATH="+m.Plugins)
			m.Run(1, install...).Stderr.Has(`"docker-credential-sandbox": executable file not found`)
			helper := filepath.Join(m.Plugins, "docker-credential-sandbox")
			m.Must(os.Rename(m.Script("helper", "echo letmein; exit 1"), helper))
			m.Run(1, install...).Stderr.Has("docker-credential-sandbox failed").Lacks("letmein")
			m.Must(os.Rename(m.Script("helper", `echo '{"Username": "me", "Secret": "hunter2"}'`), helper))
			m.Run(0, install...)
			m.Write("docker/config.json", fmt.Sprintf(`{"credsStore": "other", "credHelpers": {%q: "sandbox"}}`, address))
			m.Run(0, install...)
		})
	}
}

func TestLoginFilesAreReadInPodmansOrder(t *testing.T) {
	m := newMachine(t)
	address := m.privateRegistry("Basic")
	install := []string{"plugin", "install", "oci://" + address + "/acme:1.0.0"}
	m.Write(filepath.Join(m.Home, ".dockercfg"), fmt.Sprintf(`{"https://%s/v1/": {"auth": %q}}`, address, basicAuth("hunter2")))
	m.Run(0, install...)

	// Each file comes before those above it.
	files := []string{filepath.Join(m.Home, ".docker/config.json"), filepath.Join(m.Home, ".config/containers/auth.json")}
	if runtime.GOOS == "linux" {
		files = append(files, m.Path("run/containers/auth.json"))
	}
	for _, file := range files {
		m.Write(file, authFile(address+"/another-namespace", "letmein"))
		m.Run(0, install...)
		m.Write(file, authFile(address, "letmein"))
		m.Run(1, install...).Stderr.Has("refused the one in " + file)
		m.Write(file, authFile(address, "hunter2"))
		m.Run(0, install...)
	}

	m.Write(files[len(files)-1], `{"auths": letmein`)
	m.Run(0, install...).Stderr.Has("skipping the logins in " + files[len(files)-1]).Lacks("letmein")
}

func TestRegistryAuthFileIsTheOnlyLoginFile(t *testing.T) {
	m := newMachine(t)
	address := m.privateRegistry("Basic")
	install := []string{"plugin", "install", "oci://" + address + "/acme:1.0.0"}
	m.Write(filepath.Join(m.Home, ".docker/config.json"), authFile(address, "hunter2"))
	m.Env = append(m.Env, "REGISTRY_AUTH_FILE=pull-secret.json")
	m.Run(1, install...).Stderr.Has("requires a login")

	m.Write("pull-secret.json", authFile(address+"/another-namespace", "hunter2"))
	m.Run(1, install...).Stderr.Has("requires a login")
	m.Write("pull-secret.json", authFile(address, "hunter2"))
	m.Run(0, install...)
}
