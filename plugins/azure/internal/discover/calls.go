package discover

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

const timedOut = "timed out waiting for Azure"

// A call describes a request to Azure, for when it fails.
type call struct {
	// at is the field that made it necessary.
	at sdk.Path
	// subject is what it reads, such as `the virtual network "shared"`.
	subject string
	// permission is the action that a role must allow.
	permission string
	// optional marks a call that yields no fact, so that its failure is a warning.
	optional bool
}

// get reads a resource for which no client module is worth its size. It uses the SDK's
// pipeline, and so its login, retries and errors.
func (d *discoverer) get(ctx context.Context, path, apiVersion string, result any) error {
	client, err := arm.NewClient("capigen", "v0.0.0", d.credential, d.options)
	if err != nil {
		return err
	}
	request, err := runtime.NewRequest(ctx, http.MethodGet, runtime.JoinPaths(client.Endpoint(), path)+"?api-version="+apiVersion)
	if err != nil {
		return err
	}
	reply, err := client.Pipeline().Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if !runtime.HasStatusCode(reply, http.StatusOK) {
		return runtime.NewResponseError(reply)
	}
	return runtime.UnmarshalAsJSON(reply, result)
}

// resourcePath returns a resource's ID, escaped for a URL.
func resourcePath(subscription, group, kind, name string) string {
	return config.ResourceID(url.PathEscape(subscription), url.PathEscape(group), kind+"/"+url.PathEscape(name))
}

func (d *discoverer) failed(c call, err error) {
	report := d.out.Error
	if c.optional {
		report = d.out.Warning
	}
	reply, answered := errors.AsType[*azcore.ResponseError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		report(c.at, sdk.CodeCloudFailure, "cannot read %s: %s", c.subject, timedOut)
	case !answered:
		report(c.at, sdk.CodeCloudFailure, "cannot read %s: %s", c.subject, firstLine(err.Error()))
	case reply.StatusCode == http.StatusUnauthorized, reply.StatusCode == http.StatusForbidden:
		report(c.at, sdk.CodeDenied, "cannot read %s: the login needs the permission %s", c.subject, c.permission).
			Hint("Azure said %s", explain(reply))
	case reply.StatusCode == http.StatusNotFound:
		report(c.at, sdk.CodeNotFound, "cannot find %s", c.subject).Hint("Azure said %s", explain(reply))
	case reply.StatusCode == http.StatusTooManyRequests:
		report(c.at, sdk.CodeCloudFailure, "cannot read %s: Azure is still throttling this subscription", c.subject).Hint("try again later")
	default:
		report(c.at, sdk.CodeCloudFailure, "cannot read %s: Azure said %s", c.subject, explain(reply))
	}
}

// explain returns an error's code and message, on one line.
func explain(reply *azcore.ResponseError) string {
	var body struct {
		Error struct{ Message string }
	}
	code := cmp.Or(reply.ErrorCode, fmt.Sprintf("HTTP %d", reply.StatusCode))
	if data, err := runtime.Payload(reply.RawResponse); err != nil || json.Unmarshal(data, &body) != nil || body.Error.Message == "" {
		return firstLine(code)
	}
	return firstLine(code + ": " + body.Error.Message)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return fmt.Sprintf("%.400s", strings.TrimSpace(line))
}

// value follows one of the SDK's pointers, any of which a reply may leave nil.
func value[T any](pointer *T) T {
	if pointer == nil {
		return *new(T)
	}
	return *pointer
}

// values is [value] for a list. It skips the nil items.
func values[T any](pointers []*T) []T {
	var list []T
	for _, pointer := range pointers {
		if pointer != nil {
			list = append(list, *pointer)
		}
	}
	return list
}
