package discover

import (
	"context"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
)

// OnlineWith is [Online] with a test's transport and retries.
func OnlineWith(options policy.ClientOptions) func(context.Context, *Request, *Response) {
	return func(ctx context.Context, req *Request, out *Response) { online(ctx, req, out, options) }
}
