package discover

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/smithy-go/logging"

	"github.com/capigen/capigen/sdk"
)

// connect logs in as every AWS tool does, and reports whether that worked.
func (d *discoverer) connect(ctx context.Context) bool {
	cfg, err := awsconfig.LoadDefaultConfig(ctx, awsconfig.WithRegion(d.Platform.Region), awsconfig.WithLogger(logging.Nop{}))
	if err == nil {
		// Now, so that a missing login is one diagnostic and not one for each call.
		_, err = cfg.Credentials.Retrieve(ctx)
	}
	if err != nil {
		hint, reason := explainLogin(err)
		d.out.CallFailed(sdk.Call{At: d.PlatformPath, Action: "log in to AWS"}, sdk.CodeMissingCredentials, reason).Hint("%s", hint)
		return false
	}
	cfg.Retryer = newRetryer // only now, or the SDK would not have read AWS_MAX_ATTEMPTS
	d.ec2 = ec2.NewFromConfig(cfg, func(o *ec2.Options) { o.BaseEndpoint = d.endpoint("ec2", o.BaseEndpoint) })
	d.iam = iam.NewFromConfig(cfg, func(o *iam.Options) { o.BaseEndpoint = d.endpoint("iam", o.BaseEndpoint) })
	return true
}

// explainLogin says how to get credentials, and why there are none.
func explainLogin(err error) (hint string, reason error) {
	const export = `log in first, with: eval "$(aws configure export-credentials --format env)"`
	if errors.Is(err, awsconfig.AssumeRoleTokenProviderNotSetError{}) {
		return export, errors.New("the profile has an mfa_serial, and capigen cannot prompt for a code")
	}
	if _, ok := errors.AsType[*processcreds.ProviderError](err); !ok {
		return "set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; for SSO, run `aws sso login` first", cause(err)
	}
	reason = errors.New("the profile's credential_process gave no credentials") // the SDK's error would quote its output
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason = fmt.Errorf("%w (%w)", reason, exit)
	}
	return "it cannot prompt here, and gets few of your variables besides AWS_*, PATH and HOME\n" + export, reason
}

// endpoint prefers the config's endpoint for a service to the one that the SDK found.
func (d *discoverer) endpoint(service string, found *string) *string {
	for _, endpoint := range d.Platform.ServiceEndpoints {
		if endpoint.Name == service {
			return new(endpoint.FullURL())
		}
	}
	return found
}

// newRetryer tries more often than the SDK would, and sooner: EC2 refills an
// account's allowance of calls many times a second. AWS_MAX_ATTEMPTS still applies.
func newRetryer() aws.Retryer {
	return retry.NewStandard(func(o *retry.StandardOptions) {
		o.MaxAttempts = 7
		o.Backoff = retry.BackoffDelayerFunc(func(attempt int, _ error) (time.Duration, error) {
			least := 50 * time.Millisecond << min(attempt, 6)
			return least + rand.N(least), nil //nolint:gosec // jitter
		})
	})
}
