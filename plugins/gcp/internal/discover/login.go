package discover

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"cloud.google.com/go/compute/metadata"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

const (
	publicUniverse = "googleapis.com"

	// noMetadataVariable, set to true, keeps Discover from looking for a metadata server.
	noMetadataVariable = "NO_GCE_CHECK"
	// metadataHostVariable is read by Google's library.
	metadataHostVariable = "GCE_METADATA_HOST"
)

// loginVariables may each name a credentials file. The first that is set counts.
func loginVariables() []string {
	return []string{"GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON"}
}

// A login is who Discover is to Google Cloud.
type login struct {
	tokens oauth2.TokenSource
	// universe is the domain of the APIs that take its tokens.
	universe string
	// quotaProject is the project that its calls count against, or "".
	quotaProject string
	// manualOnly says what the login is, if the installer takes it only with credentialsMode: Manual.
	manualOnly string
}

// findLogin looks where the installer does. A file that is broken is an error, and never falls back.
func findLogin(ctx context.Context, env sdk.Env) (*login, error) {
	for _, variable := range loginVariables() {
		path := env.Get(variable)
		if path == "" {
			continue
		}
		data, err := env.ReadText(path)
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			// The value is left out, since people put the key itself there.
			return nil, fmt.Errorf("%s must be the path of a file: %w", variable, pathError.Err)
		}
		return fileLogin(ctx, path, data)
	}
	if home := env.Get("HOME"); home != "" {
		for _, name := range []string{".gcp/osServiceAccount.json", ".config/gcloud/application_default_credentials.json"} {
			path := filepath.Join(home, name)
			if data, err := env.ReadText(path); err == nil {
				return fileLogin(ctx, path, data)
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	if strings.EqualFold(env.Get(noMetadataVariable), "true") || !metadata.OnGCEWithContext(ctx) {
		return nil, errors.New("found no credentials")
	}
	return machineLogin(ctx)
}

func fileLogin(ctx context.Context, path string, data []byte) (*login, error) {
	var file struct {
		Type         google.CredentialsType `json:"type"`
		QuotaProject string                 `json:"quota_project_id"`
	}
	if json.Unmarshal(data, &file) != nil || file.Type == "" { // the decoder's error would quote the file
		return nil, fmt.Errorf("%s is not a JSON file of Google Cloud credentials", path)
	}
	credentials, err := google.CredentialsFromJSONWithType(ctx, data, file.Type, config.Scope)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	l := &login{tokens: credentials.TokenSource, quotaProject: file.QuotaProject}
	if l.universe, err = credentials.GetUniverseDomain(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	switch {
	case file.Type == google.AuthorizedUser:
		l.manualOnly = "a user's"
	case file.Type == google.ServiceAccount && l.universe != publicUniverse:
		// Other universes give no token for a key: it signs its own.
		if l.tokens, err = google.JWTAccessTokenSourceWithScope(data, config.Scope); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return l, nil
}

// machineLogin is that of the Compute Engine machine that this runs on.
func machineLogin(ctx context.Context) (*login, error) {
	universe, err := metadata.GetWithContext(ctx, "universe/universe-domain")
	if _, absent := errors.AsType[metadata.NotDefinedError](err); absent {
		universe, err = publicUniverse, nil
	}
	return &login{tokens: google.ComputeTokenSource("", config.Scope), universe: universe, manualOnly: "this machine's"}, err
}

// tokenFailure returns why a login gave no token. It leaves out the replies that the library quotes, which may hold one.
func tokenFailure(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		var body struct {
			Code        string `json:"error"`
			Description string `json:"error_description"`
		}
		_ = json.Unmarshal(refusal.Body, &body) // a proxy's reply has neither
		return fmt.Errorf("%s: %s %s", refusal.Response.Status, body.Code, body.Description)
	}
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	return errors.New(firstLine)
}
