package discover_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const loginProfiles = `
[profile helper]
credential_process = sh helper.sh
[profile prompts]
credential_process = read code && sh helper.sh
[profile needs-a-variable]
credential_process = printenv VAULT_TOKEN
[profile role]
role_arn = arn:aws:iam::123456789012:role/admin
source_profile = prompts
[profile mfa]
role_arn = arn:aws:iam::123456789012:role/admin
source_profile = helper
mfa_serial = arn:aws:iam::123456789012:mfa/me
`

func TestLoginThatNeedsTheUser(t *testing.T) {
	t.Parallel()
	const processFailed = "credential_process gave no credentials (exit status 1)"
	for profile, want := range map[string]string{
		"helper":           "",
		"prompts":          processFailed,
		"needs-a-variable": processFailed,
		"role":             processFailed,
		"mfa":              "has an mfa_serial",
	} {
		t.Run(profile, func(t *testing.T) {
			t.Parallel()
			host := sdktest.NewHost(t, harness(t).Input(t, cluster{}).Config)
			const helper = `echo '{"Version": 1, "AccessKeyId": "AKIDMADEUP", "SecretAccessKey": "made-up"}'`
			must(t, os.WriteFile(filepath.Join(host.Dir, "helper.sh"), []byte(helper), 0o600))
			must(t, os.WriteFile(filepath.Join(host.Dir, "profiles"), []byte(loginProfiles), 0o600))
			exported := append(newFake(t, nil).environ(t),
				"PATH=/usr/bin:/bin", "VAULT_TOKEN=hush-hush", "AWS_CONFIG_FILE=profiles", "AWS_PROFILE="+profile)
			profileAlone := slices.Concat(exported, []string{"AWS_ACCESS_KEY_ID=", "AWS_SECRET_ACCESS_KEY="})
			if want == "" {
				host.Run(t, 0, profileAlone, "discover")
				return
			}

			_, stderr := host.Run(t, 1, profileAlone, "discover", "--timeout", "30s")
			sdktest.WantText(t, stderr, want, "missing-credentials", "aws configure export-credentials")
			if strings.Contains(stderr, "hush-hush") {
				t.Errorf("a variable's value is shown:\n%s", stderr)
			}
			// The hint works with the profile still chosen.
			host.Run(t, 0, exported, "discover")
		})
	}
}
