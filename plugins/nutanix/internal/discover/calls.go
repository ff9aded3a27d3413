package discover

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
)

const pageSize = 100

// An entity is what is read of a cluster, a subnet, a project or an image.
type entity struct {
	Metadata struct {
		UUID string `json:"uuid"`
	} `json:"metadata"`
	Spec struct {
		Name    string    `json:"name"`
		Cluster reference `json:"cluster_reference"`
	} `json:"spec"`
}

type reference struct {
	UUID string `json:"uuid"`
}

// call makes a call for the field at the path, and reports whether it has succeeded. The subject is such as `the image "x"`.
// Once Prism Central has not answered, or has rejected the login, no call is made: repeats can lock the account.
func (d *discoverer) call(at sdk.Path, subject string, do func() error) bool {
	if d.stopped {
		return false
	}
	err := do()
	unanswered, isUnanswered := errors.AsType[*url.Error](err)
	switch call := (sdk.Call{At: at, Action: "read " + subject}); {
	case err == nil:
		return true
	case isUnanswered:
		d.stopped = true
		d.reportUnreachable(unanswered.Err)
	case errors.Is(err, statusError(http.StatusUnauthorized)):
		d.stopped = true
		d.reportRejectedLogin()
	case errors.Is(err, statusError(http.StatusForbidden)):
		d.out.CallFailed(call, sdk.CodeDenied, err).Hint("the login needs a role that may view it")
	case errors.Is(err, statusError(http.StatusNotFound)):
		d.out.Error(at, sdk.CodeNotFound, "Prism Central does not have %s", subject)
	default:
		d.out.CallFailed(call, sdk.CodeCloudFailure, d.withoutLogin(err))
	}
	return false
}

func (d *discoverer) reportUnreachable(err error) {
	call := sdk.Call{At: d.CentralPath("endpoint", "address"), Action: "reach " + d.client.host}
	diagnostic := d.out.CallFailed(call, sdk.CodeCloudFailure, d.withoutLogin(err))
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		diagnostic.Hint("put the certificate of Prism Central's CA in additionalTrustBundle, and name the server as its certificate does")
	}
}

func (d *discoverer) reportRejectedLogin() {
	diagnostic := d.out.Error(d.CentralPath("username"), sdk.CodeDenied, "%s rejects this user and password", d.client.host)
	if written := d.Platform.PrismCentral; written.Username == "" || written.Password == "" {
		diagnostic.Hint("what the config leaves out came from %s and %s", config.UserVariable, config.PasswordVariable)
	}
}

// withoutLogin masks the login in an error that may quote the server. The host cannot mask one that came from the environment.
func (d *discoverer) withoutLogin(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	login := d.client.login
	secrets := []string{base64.StdEncoding.EncodeToString([]byte(login.Username + ":" + login.Password)), login.Password, login.Username}
	slices.SortStableFunc(secrets, func(a, b string) int { return len(b) - len(a) }) // one may contain another
	text := err.Error()
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, secret, "***")
	}
	return errors.New(text)
}

// get reads an entity by its UUID, and reports why it cannot.
func (d *discoverer) get(ctx context.Context, at sdk.Path, kind, noun, uuid string) (e entity, ok bool) {
	ok = d.call(at, fmt.Sprintf("the %s %.100q", noun, uuid), func() error {
		return d.client.get(ctx, &e, kind+"s", uuid)
	})
	return e, ok
}

// plainName matches a name that means nothing else in a filter, which is a query language.
var plainName = regexp.MustCompile(`^[\w -]+$`)

// find returns the UUID of the one project or image with the name, and reports why there is none.
func (d *discoverer) find(ctx context.Context, at sdk.Path, kind, name string) (uuid string, ok bool) {
	var matches []string
	ok = d.call(at, "the list of "+kind+"s", func() (err error) {
		matches, err = d.named(ctx, kind, name)
		return err
	})
	switch {
	case !ok:
	case len(matches) == 0:
		d.out.Error(at, sdk.CodeNotFound, "Prism Central has no %s named %.100q that the user can see", kind, name)
	case len(matches) > 1:
		d.out.Error(at, sdk.CodeConflict, "Prism Central has %d %ss named %.100q", len(matches), kind, name).
			Hint("their UUIDs are %.400s", strings.Join(matches, ", "))
	default:
		return matches[0], true
	}
	return "", false
}

// named returns the UUIDs of all that have exactly that name. A filter matches more.
func (d *discoverer) named(ctx context.Context, kind, name string) (uuids []string, err error) {
	offset := 0
	q := query{Kind: kind, Offset: &offset, Length: pageSize}
	if plainName.MatchString(name) {
		q.Filter = "name==" + name
	}
	for {
		var page struct {
			Entities []entity `json:"entities"`
			Metadata struct {
				Total int `json:"total_matches"`
			} `json:"metadata"`
		}
		if err := d.client.list(ctx, q, &page); err != nil {
			return nil, err
		}
		for _, e := range page.Entities {
			if e.Spec.Name == name && !slices.Contains(uuids, e.Metadata.UUID) {
				uuids = append(uuids, e.Metadata.UUID)
			}
		}
		if slices.Contains(uuids, "") {
			return nil, errors.New("an entry of the reply has no UUID")
		}
		offset += len(page.Entities)
		if len(page.Entities) == 0 || offset >= page.Metadata.Total {
			return uuids, nil
		}
	}
}
