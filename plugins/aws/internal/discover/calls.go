package discover

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/smithy-go"

	"github.com/capigen/capigen/sdk"
)

func filter(name string, values ...string) types.Filter {
	return types.Filter{Name: &name, Values: values}
}

// allPages follows a list to its end. The SDK's paginators either loop on a
// repeated token or take it for the end; here it is an error.
func allPages[T any](page func(token *string) (items []T, next *string, err error)) ([]T, error) {
	var all []T
	var token *string
	for seen := map[string]bool{}; ; seen[*token] = true {
		items, next, err := page(token)
		if err != nil {
			return nil, err
		}
		all, token = append(all, items...), next
		if aws.ToString(token) == "" {
			return all, nil
		}
		if seen[*token] {
			return nil, errors.New("the reply's pages go round in a circle")
		}
	}
}

// byID returns those of the resources that exist. EC2 refuses a whole call for one
// unknown ID, with an error code that starts with unknown; then each is asked for alone.
func byID[T any](ids []string, unknown string, idOf func(T) string, page func(ids []string, token *string) ([]T, *string, error)) (map[string]T, error) {
	found := map[string]T{}
	ask := func(ids []string) error {
		items, err := allPages(func(token *string) ([]T, *string, error) { return page(ids, token) })
		for _, item := range items {
			found[idOf(item)] = item
		}
		return err
	}
	if len(ids) == 0 { // which would ask for all
		return found, nil
	}
	ids = sortedSet(ids)
	if err := ask(ids); !strings.HasPrefix(errorCode(err), unknown) {
		return found, err
	}
	for id := range slices.Chunk(ids, 1) {
		if err := ask(id); err != nil && !strings.HasPrefix(errorCode(err), unknown) {
			return nil, err
		}
	}
	return found, nil
}

func sortedSet(items []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// factFailed reports a call that a fact depends on. The action is its IAM name.
func (s *survey) factFailed(at sdk.Path, action string, err error) {
	switch {
	case isDenied(err):
		s.out.Error(at, sdk.CodeDenied, "AWS denied the call").Hint("allow %s", action)
	case isBadLogin(err): // every call fails alike, and the host drops the repeats
		s.out.Error(s.PlatformPath, sdk.CodeDenied, "AWS does not accept the credentials").
			Hint("check that they have not expired, and that the account has enabled the region %s", s.Platform.Region)
	default:
		s.out.Error(at, sdk.CodeCloudFailure, "%s failed: %s", action, explain(err))
	}
}

// checkFailed reports a call that only a check depends on, which the user need not allow.
func (s *survey) checkFailed(at sdk.Path, action string, err error) {
	if isDenied(err) {
		s.out.Warning(at, sdk.CodeDenied, "not checked, since AWS denied the call").Hint("allow %s", action)
	} else {
		s.factFailed(at, action, err)
	}
}

func isDenied(err error) bool {
	return slices.Contains([]string{"UnauthorizedOperation", "AccessDenied", "AccessDeniedException"}, errorCode(err))
}

func isBadLogin(err error) bool {
	return slices.Contains([]string{"AuthFailure", "InvalidClientTokenId", "SignatureDoesNotMatch", "ExpiredToken", "RequestExpired"}, errorCode(err))
}

func errorCode(err error) string {
	if apiErr, ok := errors.AsType[smithy.APIError](err); ok {
		return apiErr.ErrorCode()
	}
	return ""
}

// explain puts an error on one line, without the layers that the SDK wraps it in.
func explain(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "no answer in time"
	}
	text := err.Error()
	if apiErr, ok := errors.AsType[smithy.APIError](err); ok {
		text = apiErr.ErrorCode() + ": " + apiErr.ErrorMessage()
	} else if operation, ok := errors.AsType[*smithy.OperationError](err); ok {
		text = operation.Err.Error()
	}
	return strings.Join(strings.Fields(text), " ")
}
