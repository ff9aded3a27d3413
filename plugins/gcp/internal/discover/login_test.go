package discover_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	installerFile = ".gcp/osServiceAccount.json"
	gcloudFile    = ".config/gcloud/application_default_credentials.json"
	noLogin       = "error $platform missing-credentials"
	needsManual   = "warning credentialsMode risky-setting"
)

func (f *fake) userLogin() string {
	return `{"type": "authorized_user", "refresh_token": "r", "quota_project_id": "billing", "token_uri": "` + f.URL + `/token"}`
}

// discoverAt runs Discover in a home directory that has the files.
func (f *fake) discoverAt(t *testing.T, h *sdktest.Harness, files map[string]string, environ ...string) sdktest.Result {
	t.Helper()
	home := t.TempDir()
	for name, text := range files {
		writeFile(t, home, name, text)
	}
	options := sdktest.Options{WorkingDir: home, Environ: slices.Concat(f.environ(), []string{"HOME=" + home}, environ)}
	return h.Discover(t, h.Input(t, cluster{Options: options}))
}

func TestLoginOrder(t *testing.T) {
	t.Parallel()
	h, f := newHarness(t), newFake(t, nil)
	key, user := f.key(t, ""), f.userLogin()
	type files = map[string]string
	for name, c := range map[string]struct {
		files   files
		environ []string
		want    string
	}{
		"none":            {want: noLogin},
		"gcloud's":        {files: files{gcloudFile: user}, want: needsManual},
		"the installer's": {files: files{gcloudFile: user, installerFile: key}},
		"with a BOM":      {files: files{installerFile: "\uFEFF" + key + "\r\n"}},
		"a broken file":   {files: files{gcloudFile: user, installerFile: "{"}, want: noLogin},
		"a variable":      {files{"user.json": user, installerFile: key}, []string{"GCLOUD_KEYFILE_JSON=user.json"}, needsManual},
		"the first variable": {
			files{"user.json": user, "key.json": key}, []string{"GCLOUD_KEYFILE_JSON=user.json", "GOOGLE_CREDENTIALS=key.json"}, "",
		},
		"a missing named file": {files{installerFile: key}, []string{"GOOGLE_CLOUD_KEYFILE_JSON=gone.json"}, noLogin},
	} {
		t.Run(name, func(t *testing.T) { h.Want(t, f.discoverAt(t, h, c.files, c.environ...), c.want) })
	}
	if n := len(f.seen("/computeMetadata")); n > 0 {
		t.Errorf("the metadata server is switched off, but had %d requests", n)
	}
}

func TestMachineLogin(t *testing.T) {
	t.Parallel()
	h, f := newHarness(t), newFake(t, nil) // whose environment has it stand in for the metadata server
	h.Want(t, f.discoverAt(t, h, nil, "NO_GCE_CHECK=false"), needsManual)
	sdktest.WantText(t, f.seen("/zones")[0].Header.Get("Authorization"), token)
}

func TestQuotaProject(t *testing.T) {
	t.Parallel()
	f := newFake(t, nil)
	f.discoverAt(t, newHarness(t), map[string]string{gcloudFile: f.userLogin()})
	sdktest.WantText(t, f.seen("/zones")[0].Header.Get("X-Goog-User-Project"), "billing")
}

func TestKeySignsItsOwnTokenInAnotherUniverse(t *testing.T) {
	t.Parallel()
	h, f := newHarness(t), newFake(t, map[string]fault{"/token": deny()})
	h.Want(t, f.discoverAt(t, h, map[string]string{installerFile: f.key(t, "sovereign.invalid")}), "")
}

func TestLoginFailuresHoldNoSecret(t *testing.T) {
	t.Parallel()
	h, f := newHarness(t), newFake(t, map[string]fault{"/token": func(w http.ResponseWriter) bool {
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, `{"error": "invalid_grant", "assertion": "`+token+`"}`)
		return true
	}})
	for want, result := range map[string]sdktest.Result{
		"must be the path of a file": f.discoverAt(t, h, nil, `GOOGLE_CREDENTIALS={"private_key": "`+token+`"}`),
		"is not a JSON file":         f.discoverAt(t, h, map[string]string{installerFile: token}),
		"invalid_grant":              f.discoverAt(t, h, map[string]string{installerFile: f.key(t, "")}),
	} {
		h.Want(t, result, noLogin)
		if text := result.Stderr(); !strings.Contains(text, want) || strings.Contains(text, token) {
			t.Errorf("want %q and no secret, in:\n%s", want, text)
		}
	}
}
