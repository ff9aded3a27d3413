package discover

import (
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

// failed reports a call that did not give an answer. The action completes "could not …".
func (d *discoverer) failed(at sdk.Path, action string, err error) sdk.Diagnostic {
	code, reason := d.explain(err)
	return d.out.Error(at, code, "could not %s: %s", action, reason)
}

// checkFailed is [discoverer.failed] for a check whose worst result is a warning. It
// leaves the facts to be written, unless the whole run is out of time.
func (d *discoverer) checkFailed(ctx context.Context, at sdk.Path, action string, err error) {
	if ctx.Err() != nil {
		d.failed(at, action, ctx.Err())
		return
	}
	code, reason := d.explain(err)
	d.out.Warning(at, code, "could not %s: %s", action, reason)
}

func (d *discoverer) explain(err error) (code sdk.Code, reason string) {
	var denied *types.NoPermission
	var request *url.Error
	_, isDenied := fault.As(err, &denied)
	switch {
	case isDenied:
		return sdk.CodeDenied, "the user lacks the privilege " + denied.PrivilegeId
	case hasRESTStatus(err, http.StatusUnauthorized):
		return sdk.CodeDenied, "vCenter's REST API rejects the login"
	case hasRESTStatus(err, http.StatusForbidden):
		return sdk.CodeDenied, "the user lacks the privilege System.Read, which reading tags needs as a global permission"
	case errors.Is(err, context.DeadlineExceeded):
		return sdk.CodeCloudFailure, "timed out"
	case errors.As(err, &request):
		err = request.Err // without the method and the URL
	}
	return sdk.CodeCloudFailure, d.withoutLogin(err.Error())
}

// withoutLogin makes one line of a server's words, which may repeat the login. The
// host cannot mask one that came from the environment.
func (d *discoverer) withoutLogin(text string) string {
	longer, shorter := d.vCenter.Password.Value, d.vCenter.User.Value
	if len(longer) < len(shorter) {
		longer, shorter = shorter, longer
	}
	return strings.Join(strings.Fields(strings.NewReplacer(longer, "***", shorter, "***").Replace(text)), " ")
}

// recoverBadReply is deferred by each goroutine. govmomi panics on a reply that is
// well-formed but lacks its result, and that must not end the process.
func (d *discoverer) recoverBadReply() {
	if r := recover(); r != nil {
		d.out.Error(d.vCenter.Server.Path, sdk.CodeCloudFailure, "sent a reply that could not be read: %v", r)
	}
}

// hasRESTStatus reads the error's text, since govmomi's package tags keeps nothing else of it.
func hasRESTStatus(err error, status int) bool {
	return err != nil && strings.Contains(err.Error(), rest.Path+"/") && strings.Contains(err.Error(), fmt.Sprintf(": %d ", status))
}

func isNotFound(err error) bool {
	_, is := errors.AsType[*find.NotFoundError](err)
	return is
}

func isAmbiguous(err error) bool {
	_, is := errors.AsType[*find.MultipleFoundError](err)
	return is
}
