package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/sdk/unstable/text"
)

const (
	// legacyAuthFile holds only what the others have under "auths".
	legacyAuthFile = ".dockercfg"

	maxAuthFileSize = 4 << 20
)

// A login finds the user's credential for a repository, once a registry asks for one.
type login struct {
	repository registry.Reference
	note       func(format string, args ...any)

	searched   bool
	credential auth.Credential
	file       string // where the credential is from; empty if there is none
}

// get is an [auth.CredentialFunc]. A file that cannot be used is skipped with a note:
// the login may be in a later one, or the repository public.
func (l *login) get(ctx context.Context, _ string) (auth.Credential, error) {
	if l.searched {
		return l.credential, nil
	}
	l.searched = true
	for _, file := range authFiles() {
		credential, err := credentialIn(ctx, file, l.repository)
		if err != nil {
			l.note("skipping the logins in %s: %v", file, err)
		} else if credential != auth.EmptyCredential {
			l.credential, l.file = credential, file
			break
		}
	}
	return l.credential, nil
}

// denied returns the error of a registry that has answered 401 or 403.
func (l *login) denied() error {
	err := errors.New("the registry requires a login that may read it")
	if l.file != "" {
		err = fmt.Errorf("%w, and refused the one in %s", err, l.file)
	}
	return withLoginHint(err, l.repository.Registry)
}

func withLoginHint(err error, registry string) error {
	return diag.WithHint(err, fmt.Sprintf("use `podman login %s` or `docker login %[1]s`, or set REGISTRY_AUTH_FILE", registry))
}

// authFiles returns the files that may hold logins, in the order of containers-auth.json(5).
// As in podman, the one that REGISTRY_AUTH_FILE names is the only one.
func authFiles() []string {
	if file := os.Getenv("REGISTRY_AUTH_FILE"); file != "" {
		return []string{file}
	}
	home := os.Getenv("HOME")
	primary := under(home, ".config/containers/auth.json")
	if runtime.GOOS == "linux" {
		primary = cmp.Or(under(os.Getenv("XDG_RUNTIME_DIR"), "containers/auth.json"), fmt.Sprintf("/run/containers/%d/auth.json", os.Getuid()))
	}
	files := []string{
		primary,
		under(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), under(home, ".config")), "containers/auth.json"),
		under(cmp.Or(os.Getenv("DOCKER_CONFIG"), under(home, ".docker")), "config.json"),
		under(home, legacyAuthFile),
	}
	return slices.Compact(slices.DeleteFunc(files, func(file string) bool { return file == "" }))
}

// under returns the path of a name in dir, or "" if dir is not set.
func under(dir, name string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, name)
}

// An authFile is podman's auth.json or Docker's config.json. ORAS has a reader for it, but
// that one would answer for a registry with the login of any namespace in it.
type authFile struct {
	Auths       map[string]json.RawMessage `json:"auths"`
	CredHelpers map[string]string          `json:"credHelpers"`
	CredsStore  string                     `json:"credsStore"`
}

// credentialIn returns a file's credential for the repository, or the empty one. Its errors
// do not wrap those of the JSON decoder or a helper, which may quote a password.
func credentialIn(ctx context.Context, name string, repository registry.Reference) (auth.Credential, error) {
	data, err := inputfile.ReadNamed(name, maxAuthFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return auth.EmptyCredential, nil
	} else if err != nil {
		return auth.EmptyCredential, errors.Unwrap(err) // without the path
	}
	var file authFile
	var into any = &file
	if filepath.Base(name) == legacyAuthFile {
		into = &file.Auths
	}
	if data := bytes.TrimSpace(text.Decode(data)); len(data) > 0 && json.Unmarshal(data, into) != nil {
		return auth.EmptyCredential, errors.New("it is not a JSON file of logins")
	}

	server := credentials.ServerAddressFromRegistry(repository.Registry)
	if helper := cmp.Or(file.CredHelpers[server], file.CredHelpers[repository.Registry], file.CredsStore); helper != "" {
		credential, err := credentials.NewNativeStore(helper).Get(ctx, server)
		if _, notFound := errors.AsType[*exec.Error](err); err != nil && !notFound {
			err = fmt.Errorf("docker-credential-%s failed", helper)
		}
		return credential, err
	}
	if key := file.keyFor(repository); key != "" {
		return decodeAuth(key, file.Auths[key])
	}
	return auth.EmptyCredential, nil
}

// keyFor returns the most specific key of Auths for a repository: its own, a namespace's,
// the registry's, or a URL of the registry. It returns "" if there is none.
func (f authFile) keyFor(repository registry.Reference) string {
	for key := repository.Registry + "/" + repository.Repository; key != "."; key = path.Dir(key) {
		if _, ok := f.Auths[key]; ok {
			return key
		}
	}
	for _, key := range slices.Sorted(maps.Keys(f.Auths)) {
		if normalizeKey(key) == normalizeKey(repository.Registry) {
			return key
		}
	}
	return ""
}

// normalizeKey reduces a URL to its host, and Docker Hub's names to one.
func normalizeKey(key string) string {
	if _, rest, isURL := strings.Cut(key, "://"); isURL {
		key, _, _ = strings.Cut(rest, "/")
	}
	if key == "index.docker.io" || key == "registry-1.docker.io" {
		return "docker.io"
	}
	return key
}

func decodeAuth(key string, data json.RawMessage) (auth.Credential, error) {
	var entry struct {
		Auth                                             []byte // USER:PASSWORD, in base64
		Username, Password, IdentityToken, RegistryToken string
	}
	valid := json.Unmarshal(data, &entry) == nil
	if valid && len(entry.Auth) > 0 {
		entry.Username, entry.Password, valid = strings.Cut(string(entry.Auth), ":")
	}
	if !valid {
		return auth.EmptyCredential, fmt.Errorf("its entry for %s is malformed", key)
	}
	return auth.Credential{
		Username: entry.Username, Password: entry.Password, RefreshToken: entry.IdentityToken, AccessToken: entry.RegistryToken,
	}, nil
}
