package discover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/vmware/govmomi/fault"
	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/vapi/rest"
	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/sdk"
)

// failed reports a call that did not give an answer. The action completes "could not".
func (d *discoverer) failed(at sdk.Path, action string, err error) sdk.Diagnostic {
	code, reason := d.explain(err)
	return d.out.CallFailed(sdk.Call{At: at, Action: action}, code, reason)
}

// checkFailed is [discoverer.failed] for a check that can be skipped.
func (d *discoverer) checkFailed(ctx context.Context, at sdk.Path, action string, err error) {
	code, reason := d.explain(cmp.Or(ctx.Err(), err))
	d.out.CallFailed(sdk.Call{At: at, Action: action, Advisory: true}, code, reason)
}

func (d *discoverer) explain(err error) (code sdk.Code, reason error) {
	var denied *types.NoPermission
	var request *url.Error
	_, isDenied := fault.As(err, &denied)
	switch {
	case isDenied:
		return sdk.CodeDenied, errors.New("the user lacks the privilege " + denied.PrivilegeId)
	case hasRESTStatus(err, http.StatusUnauthorized):
		return sdk.CodeDenied, errors.New("vCenter's REST API rejects the login")
	case hasRESTStatus(err, http.StatusForbidden):
		return sdk.CodeDenied, errors.New("the user lacks the privilege System.Read, which reading tags needs as a global permission")
	case errors.Is(err, context.DeadlineExceeded):
		return sdk.CodeCloudFailure, err
	case errors.As(err, &request):
		err = request.Err // without the method and the URL
	}
	return sdk.CodeCloudFailure, errors.New(d.withoutLogin(err.Error()))
}

// withoutLogin masks the login in a server's words. The host cannot mask one that came from the environment.
func (d *discoverer) withoutLogin(text string) string {
	longer, shorter := d.vCenter.Password.Value, d.vCenter.User.Value
	if len(longer) < len(shorter) {
		longer, shorter = shorter, longer
	}
	return strings.NewReplacer(longer, "***", shorter, "***").Replace(text)
}

// hasRESTStatus reads the error's text, since govmomi's package tags keeps nothing else of it.
func hasRESTStatus(err error, status int) bool {
	return err != nil && strings.Contains(err.Error(), rest.Path+"/") && strings.Contains(err.Error(), fmt.Sprintf(": %d ", status))
}

func isNotFound(err error) bool {
	_, is := errors.AsType[*find.NotFoundError](err)
	return is
}
