package discover

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"

	"github.com/gophercloud/gophercloud/v2"

	"github.com/capigen/capigen/plugins/openstack/internal/clouds"
	"github.com/capigen/capigen/sdk"
)

func (d *discoverer) loginFailed(login *clouds.Cloud, err error) {
	call := sdk.Call{At: d.Path("cloud"), Action: fmt.Sprint("log in to ", login)}
	_, unusable := errors.AsType[unusableLogin](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unusable:
		d.out.MissingCredentials(call.At, "%s cannot be used: %v", login, err)
	case untrusted:
		d.out.CallFailed(call, sdk.CodeCloudFailure, err).Hint("set the entry's cacert to the file of the cloud's CA")
	case gophercloud.ResponseCodeIs(err, http.StatusUnauthorized), gophercloud.ResponseCodeIs(err, http.StatusForbidden):
		d.out.CallFailed(call, sdk.CodeDenied, withoutBody(err)).
			Hint("check its user, secret, project and domains; no OS_* variable supplies them")
	default:
		d.out.CallFailed(call, sdk.CodeCloudFailure, withoutBody(err))
	}
}

// checkFailed reports a failed call that only the check of a field depends on.
func (d *discoverer) checkFailed(at sdk.Path, err error) {
	d.failed(sdk.Call{At: at, Optional: true}, err)
}

// failed reports a *callError, which says what the call was.
func (d *discoverer) failed(call sdk.Call, err error) {
	failure, _ := errors.AsType[*callError](err)
	call.Action = fmt.Sprint("call ", failure.call)
	_, unlisted := errors.AsType[*gophercloud.ErrEndpointNotFound](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded): // every call fails alike, and the host drops the repeats
		d.out.CallFailed(sdk.Call{At: d.Path("cloud"), Action: "ask the cloud"}, sdk.CodeCloudFailure, err)
	case unlisted:
		call.Advisory = call.Optional // the cluster may reach a service that this login's catalog lacks
		d.out.CallFailed(call, sdk.CodeNotFound, errors.New("the catalog has no endpoint of that service")).
			Hint("check region_name and endpoint_type in clouds.yaml")
	case gophercloud.ResponseCodeIs(err, http.StatusForbidden):
		call.Permission = failure.call.policy
		d.out.CallFailed(call, sdk.CodeDenied, withoutBody(err)).Hint("by default, the reader role in the project is enough")
	case gophercloud.ResponseCodeIs(err, http.StatusUnauthorized):
		d.out.Error(call.At, sdk.CodeDenied, "%s does not accept the login's token", failure.call.service)
	default:
		d.out.CallFailed(call, sdk.CodeCloudFailure, withoutBody(failure.err))
	}
}

// withoutBody leaves a response's body out of an error, since it may repeat the request and its password.
func withoutBody(err error) error {
	if reply, ok := errors.AsType[gophercloud.ErrUnexpectedResponseCode](err); ok {
		return fmt.Errorf("HTTP %d %s", reply.Actual, http.StatusText(reply.Actual))
	}
	return err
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
