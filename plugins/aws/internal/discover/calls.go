package discover

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/smithy-go"

	"github.com/capigen/capigen/sdk"
)

func filter(name string, values ...string) types.Filter {
	return types.Filter{Name: &name, Values: values}
}

// A paginator is any of the EC2 client's.
type paginator[Page any] interface {
	HasMorePages() bool
	NextPage(ctx context.Context, options ...func(*ec2.Options)) (Page, error)
}

// stopOnRepeat is the option that keeps a paginator from looping.
func stopOnRepeat[Options ~struct {
	Limit                int32
	StopOnDuplicateToken bool
}](o *Options) {
	*o = Options{StopOnDuplicateToken: true}
}

// eachPage visits every page of a list.
func eachPage[Page any](ctx context.Context, pages paginator[Page], visit func(Page)) error {
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		visit(page)
	}
	return nil
}

// byID calls describe for the IDs, and ignores those that do not exist. EC2 fails a whole call
// for one unknown ID, with an error code that starts with notFound; each is then tried alone.
func byID[ID ~string](ids []ID, notFound string, describe func([]ID) error) error {
	if len(ids) == 0 { // which would list everything
		return nil
	}
	ids = sortedSet(ids)
	if err := describe(ids); !strings.HasPrefix(errorCode(err), notFound) {
		return err
	}
	for id := range slices.Chunk(ids, 1) {
		if err := describe(id); err != nil && !strings.HasPrefix(errorCode(err), notFound) {
			return err
		}
	}
	return nil
}

func sortedSet[S ~string](items []S) []S {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// factFailed reports a call that a fact depends on. The action is its IAM name.
func (d *discoverer) factFailed(at sdk.Path, action string, err error) {
	d.failed(sdk.Call{At: at, Action: "call " + action, Permission: action}, err)
}

// checkFailed reports a call that only a check depends on.
func (d *discoverer) checkFailed(at sdk.Path, action string, err error) {
	d.failed(sdk.Call{At: at, Action: "call " + action, Permission: action, Optional: true}, err)
}

func (d *discoverer) failed(call sdk.Call, err error) {
	switch errorCode(err) {
	case "UnauthorizedOperation", "AccessDenied", "AccessDeniedException":
		d.out.CallFailed(call, sdk.CodeDenied, errors.New("AWS denied it")) // its own words are a long, encoded message
	case "AuthFailure", "InvalidClientTokenId", "SignatureDoesNotMatch", "ExpiredToken", "RequestExpired":
		// Every call fails alike, and the host drops the repeats.
		d.out.Error(d.PlatformPath, sdk.CodeDenied, "AWS does not accept the credentials").
			Hint("check that they have not expired, and that the account has enabled the region %s", d.Platform.Region)
	default:
		d.out.CallFailed(call, sdk.CodeCloudFailure, cause(err))
	}
}

func errorCode(err error) string {
	if apiErr, ok := errors.AsType[smithy.APIError](err); ok {
		return apiErr.ErrorCode()
	}
	return ""
}

// cause returns an error without the layers that the SDK wraps it in.
func cause(err error) error {
	if apiErr, ok := errors.AsType[smithy.APIError](err); ok {
		return errors.New(apiErr.ErrorCode() + ": " + apiErr.ErrorMessage())
	}
	if operation, ok := errors.AsType[*smithy.OperationError](err); ok {
		return operation.Err
	}
	return err
}
