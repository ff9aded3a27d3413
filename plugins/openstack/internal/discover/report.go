package discover

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/gophercloud/gophercloud/v2"

	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/sdk"
)

func (s *survey) reportLogin(login *clouds.Cloud, err error) {
	at, who := s.Path("cloud"), fmt.Sprintf("cloud %q of %s", login.Name, login.File)
	_, unusable := errors.AsType[unusableLogin](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case s.reportTimeout(err):
	case unusable:
		s.out.MissingCredentials(at, "%s cannot be used: %v", who, err)
	case gophercloud.ResponseCodeIs(err, http.StatusUnauthorized), gophercloud.ResponseCodeIs(err, http.StatusForbidden):
		s.out.Error(at, sdk.CodeDenied, "Keystone refuses the login of %s: %s", who, describe(err)).
			Hint("check its user, secret, project and domains; no OS_* variable supplies them")
	default:
		d := s.out.Error(at, sdk.CodeCloudFailure, "cannot log in to %s: %s", who, describe(err))
		if untrusted {
			d.Hint("set the entry's cacert to the file of the cloud's CA")
		}
	}
}

// reportCall reports a failed call that the check of a field needed. What the
// cloud forbids or lacks only skips the check.
func (s *survey) reportCall(at sdk.Path, err error) {
	s.reportFailure(at, err, s.out.Warning, "not checked")
}

// A reporter is [sdk.Diagnostics.Error] or [sdk.Diagnostics.Warning].
type reporter func(at sdk.Path, code sdk.Code, format string, args ...any) sdk.Diagnostic

// reportFailure leaves a call that the cloud forbids or lacks to unavailable, with
// what follows from that. Any other failure is an error.
func (s *survey) reportFailure(at sdk.Path, err error, unavailable reporter, outcome string) {
	failed, _ := errors.AsType[*callError](err)
	_, unlisted := errors.AsType[*gophercloud.ErrEndpointNotFound](err)
	switch call := failed.call; {
	case s.reportTimeout(err):
	case unlisted:
		unavailable(at, sdk.CodeNotFound, "%s: the catalog has no endpoint of %s", outcome, call.service).
			Hint("check region_name and endpoint_type in clouds.yaml")
	case gophercloud.ResponseCodeIs(err, http.StatusForbidden):
		d := unavailable(at, sdk.CodeDenied, "%s: the cloud forbids %s", outcome, call).Hint("the login needs the reader role in its project")
		if call.policy != "" {
			d.Hint("the policy rule is %s", call.policy)
		}
	case gophercloud.ResponseCodeIs(err, http.StatusUnauthorized):
		s.out.Error(at, sdk.CodeDenied, "%s does not accept the login's token", call.service)
	default:
		s.out.Error(at, sdk.CodeCloudFailure, "%s failed: %s", call, describe(failed.err))
	}
}

// reportTimeout reports whether err is one. All get the same words, so that the
// user sees one.
func (s *survey) reportTimeout(err error) bool {
	if !errors.Is(err, context.DeadlineExceeded) {
		return false
	}
	s.out.Error(s.Path("cloud"), sdk.CodeCloudFailure, "the cloud did not answer in time").Hint("check the network, or allow more with --timeout")
	return true
}

// describe puts an error on one short line. It leaves out the body of a refusal,
// which may repeat the request and its password.
func describe(err error) string {
	if reply, ok := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err); ok {
		return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", reply.Actual, http.StatusText(reply.Actual)))
	}
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(err.Error()), " "))
}

// one returns the only item of a list that should have exactly one, or reports why not.
func one[T any](s *survey, at sdk.Path, what string, found []T, err error) (T, bool) {
	switch {
	case err != nil:
		s.reportCall(at, err)
	case len(found) == 0:
		s.out.Error(at, sdk.CodeNotFound, "the project sees no %s", what)
	case len(found) > 1:
		s.out.Error(at, sdk.CodeConflict, "the project sees more than one %s", what)
	default:
		return found[0], true
	}
	return *new(T), false
}
