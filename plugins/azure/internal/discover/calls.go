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

func (d *discoverer) failed(call sdk.Call, err error) {
	reply, answered := errors.AsType[*azcore.ResponseError](err)
	if !answered {
		d.out.CallFailed(call, sdk.CodeCloudFailure, err)
		return
	}
	switch reply.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden:
		d.out.CallFailed(call, sdk.CodeDenied, explain(reply))
	case http.StatusNotFound:
		d.out.CallFailed(call, sdk.CodeNotFound, explain(reply))
	case http.StatusTooManyRequests:
		d.out.CallFailed(call, sdk.CodeCloudFailure, explain(reply)).Hint("Azure is still throttling this subscription: try again later")
	default:
		d.out.CallFailed(call, sdk.CodeCloudFailure, explain(reply))
	}
}

// explain returns a reply's code and message. The SDK's own text is a page long.
func explain(reply *azcore.ResponseError) error {
	var body struct {
		Error struct{ Message string }
	}
	code := cmp.Or(reply.ErrorCode, fmt.Sprintf("HTTP %d", reply.StatusCode))
	if data, err := runtime.Payload(reply.RawResponse); err != nil || json.Unmarshal(data, &body) != nil || body.Error.Message == "" {
		return errors.New(code)
	}
	return errors.New(code + ": " + firstLine(body.Error.Message))
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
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
