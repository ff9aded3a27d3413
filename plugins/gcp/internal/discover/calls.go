package discover

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/capigen/capigen/sdk"
)

// computeURL returns that of something in a project of Compute Engine.
func (c *client) computeURL(project string, path ...string) string {
	segments := []string{"projects", url.PathEscape(project)}
	for _, segment := range path {
		segments = append(segments, url.PathEscape(segment))
	}
	return c.compute + strings.Join(segments, "/")
}

func (c *client) get(ctx context.Context, address string, reply any) error {
	return c.call(ctx, http.MethodGet, address, nil, reply)
}

func (c *client) post(ctx context.Context, address string, request, reply any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, address, body, reply)
}

// eachPage visits the items of every page of a list. A page may have none, and still not be the last.
func eachPage[Items any](ctx context.Context, c *client, address, filter string, visit func(Items)) error {
	query, seen := url.Values{}, map[string]bool{}
	if filter != "" {
		query.Set("filter", filter)
	}
	for {
		var page struct {
			Items Items  `json:"items"`
			Next  string `json:"nextPageToken"`
		}
		if err := c.get(ctx, address+"?"+query.Encode(), &page); err != nil {
			return err
		}
		visit(page.Items)
		if page.Next == "" {
			return nil
		}
		if seen[page.Next] {
			return errors.New("the pages of the list go round in a circle")
		}
		seen[page.Next] = true
		query.Set("pageToken", page.Next)
	}
}

// call makes a request, and repeats it for about three seconds while its failure may pass. Every request only reads.
func (c *client) call(ctx context.Context, method, address string, body []byte, reply any) error {
	var last error
	backoff := wait.Backoff{Duration: 50 * time.Millisecond, Factor: 2, Jitter: 1, Steps: 6}
	err := wait.ExponentialBackoffWithContext(ctx, backoff, func(ctx context.Context) (done bool, _ error) {
		last = c.try(ctx, method, address, body, reply)
		return !mayPass(last), nil
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return last
}

func (c *client) try(ctx context.Context, method, address string, body []byte, reply any) error {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.quotaProject != "" {
		request.Header.Set("X-Goog-User-Project", c.quotaProject)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return readError(response)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}

// An apiError is a reply that refuses a request.
type apiError struct {
	Code    int           `json:"-"`
	Message string        `json:"message"`
	Errors  []errorDetail `json:"errors"`
}

type errorDetail struct {
	Reason string `json:"reason"`
}

func readError(response *http.Response) *apiError {
	var body struct {
		Error apiError `json:"error"`
	}
	_ = json.NewDecoder(response.Body).Decode(&body) // a proxy's reply is not JSON
	body.Error.Code = response.StatusCode
	return &body.Error
}

func (e *apiError) Error() string {
	return fmt.Sprintf("%d: %s", e.Code, cmp.Or(e.Message, http.StatusText(e.Code)))
}

// throttled reports a limit on the rate of calls, which Compute Engine answers with the status of a denial.
func (e *apiError) throttled() bool {
	return e.Code == http.StatusTooManyRequests || slices.ContainsFunc(e.Errors, func(d errorDetail) bool {
		return d.Reason == "rateLimitExceeded" || d.Reason == "userRateLimitExceeded"
	})
}

func mayPass(err error) bool {
	if refusal, ok := errors.AsType[*apiError](err); ok {
		return refusal.throttled() || refusal.Code >= http.StatusInternalServerError
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
}

// codeOf returns the code of a diagnostic for a call's error.
func codeOf(err error) sdk.Code {
	if refusal, ok := errors.AsType[*apiError](err); ok && !refusal.throttled() {
		switch refusal.Code {
		case http.StatusUnauthorized, http.StatusForbidden:
			return sdk.CodeDenied
		case http.StatusNotFound:
			return sdk.CodeNotFound
		}
	}
	return sdk.CodeCloudFailure
}

func notFound(err error) bool { return codeOf(err) == sdk.CodeNotFound }

func (d *discoverer) failed(call sdk.Call, err error) { d.out.CallFailed(call, codeOf(err), err) }
