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

func (d *discoverer) loginFailed(login *clouds.Cloud, err error) {
	if d.reportTimeout(err) {
		return
	}
	at := d.Path("cloud")
	_, unusable := errors.AsType[unusableLogin](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unusable:
		d.out.MissingCredentials(at, "%s cannot be used: %v", login, err)
	case gophercloud.ResponseCodeIs(err, http.StatusUnauthorized), gophercloud.ResponseCodeIs(err, http.StatusForbidden):
		d.out.Error(at, sdk.CodeDenied, "Keystone rejected the login of %s: %s", login, errorText(err)).
			Hint("check its user, secret, project and domains; no OS_* variable supplies them")
	default:
		diag := d.out.Error(at, sdk.CodeCloudFailure, "cannot log in to %s: %s", login, errorText(err))
		if untrusted {
			diag.Hint("set the entry's cacert to the file of the cloud's CA")
		}
	}
}

// checkFailed reports a failed call that the check of a field needed. What the
// cloud forbids or lacks only skips the check.
func (d *discoverer) checkFailed(at sdk.Path, err error) {
	d.reportFailure(at, err, d.out.Warning, "not checked")
}

// factFailed reports a failed call without which the only fact stays unknown.
func (d *discoverer) factFailed(at sdk.Path, err error) {
	d.reportFailure(at, err, d.out.Error, "cannot find the subnet's network")
}

// A reporter is [sdk.Diagnostics.Error] or [sdk.Diagnostics.Warning].
type reporter func(at sdk.Path, code sdk.Code, format string, args ...any) sdk.Diagnostic

// reportFailure reports a forbidden call or a missing service through unavailable.
// Any other failure is an error.
func (d *discoverer) reportFailure(at sdk.Path, err error, unavailable reporter, outcome string) {
	if d.reportTimeout(err) {
		return
	}
	failed, _ := errors.AsType[*callError](err)
	_, unlisted := errors.AsType[*gophercloud.ErrEndpointNotFound](err)
	switch call := failed.call; {
	case unlisted:
		unavailable(at, sdk.CodeNotFound, "%s: the catalog has no endpoint of %s", outcome, call.service).
			Hint("check region_name and endpoint_type in clouds.yaml")
	case gophercloud.ResponseCodeIs(err, http.StatusForbidden):
		diag := unavailable(at, sdk.CodeDenied, "%s: the cloud forbids %s", outcome, call).
			Hint("the login needs the reader role in its project")
		if call.policy != "" {
			diag.Hint("the policy rule is %s", call.policy)
		}
	case gophercloud.ResponseCodeIs(err, http.StatusUnauthorized):
		d.out.Error(at, sdk.CodeDenied, "%s does not accept the login's token", call.service)
	default:
		d.out.Error(at, sdk.CodeCloudFailure, "%s failed: %s", call, errorText(failed.err))
	}
}

// reportTimeout reports err if it is a timeout. All timeouts get one message, which
// the host shows once.
func (d *discoverer) reportTimeout(err error) bool {
	if !errors.Is(err, context.DeadlineExceeded) {
		return false
	}
	d.out.Error(d.Path("cloud"), sdk.CodeCloudFailure, "timed out waiting for the cloud").
		Hint("check the network, or raise --timeout")
	return true
}

// errorText puts an error on one short line. It leaves out the response body,
// which may repeat the request and its password.
func errorText(err error) string {
	if reply, ok := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err); ok {
		return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", reply.Actual, http.StatusText(reply.Actual)))
	}
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(err.Error()), " "))
}

// one returns the only item of a list that should have exactly one, or reports why not.
func one[T any](d *discoverer, at sdk.Path, what string, found []T, err error) (T, bool) {
	switch {
	case err != nil:
		d.checkFailed(at, err)
	case len(found) == 0:
		d.out.Error(at, sdk.CodeNotFound, "the project sees no %s", what)
	case len(found) > 1:
		d.out.Error(at, sdk.CodeConflict, "the project sees more than one %s", what)
	default:
		return found[0], true
	}
	return *new(T), false
}
