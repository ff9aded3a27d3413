package kubectl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// A cause is why a cluster cannot be read, and the words by which the program tells it.
type cause struct {
	summary, hint string
	signs         []string
}

const hintLogIn = "log in to the cluster again"

// causes has the more particular ones first.
var causes = []cause{
	{"the kubeconfig's login plugin has failed", "capigen cannot answer its questions: " + hintLogIn,
		[]string{"getting credentials:"}},
	{"the login has expired, or is not valid (Unauthorized)", hintLogIn,
		[]string{"You must be logged in", "(Unauthorized)", "asked for the client to provide credentials", "tls: expired certificate"}},
	{"the server's certificate is not trusted, or has expired", hintLogIn,
		[]string{"x509:"}},
	{"the server's name cannot be resolved", "",
		[]string{"dial tcp: lookup "}},
	{"the server is down or unreachable: the connection was refused", "",
		[]string{"connection refused", "was refused - did you specify"}},
	{"the server did not answer: the connection timed out", "",
		[]string{"i/o timeout", "handshake timeout", "Client.Timeout", "deadline exceeded"}},
	{"the server is unreachable, or has closed the connection", "",
		[]string{"Unable to connect to the server", "connection reset", "unexpected EOF"}},
	{"the context is not complete, or a file that it names cannot be read", hintLogIn,
		[]string{"Error in configuration", "invalid configuration"}},
}

var serverReason = text.Pattern(`(?m)^Error from server \(([A-Za-z]+)\)`)

// reason returns the API server's word for its refusal, such as Forbidden, or "".
func (e *exitError) reason() string {
	if match := serverReason().FindStringSubmatch(e.stderr); match != nil {
		return match[1]
	}
	return ""
}

// explain says why the resources could not be listed.
func (c *Client) explain(e *exitError, resources []Resource) error {
	says := func(sign string) bool { return strings.Contains(e.stderr, sign) }
	if e.prompted || says(`User "system:anonymous"`) {
		return diag.WithHint(errors.New("the context has no login"), hintLogIn)
	}
	for _, known := range causes {
		if slices.ContainsFunc(known.signs, says) {
			return diag.WithHint(errors.New(known.summary), known.hint)
		}
	}
	forbidden := slices.DeleteFunc(slices.Clone(resources), func(r Resource) bool { return !says(r.String() + " is forbidden") })
	if len(forbidden) > 0 {
		return diag.WithHint(fmt.Errorf("the login is forbidden to list %s", join(forbidden)), "give it a role with the verb list for that")
	}
	hint := fmt.Sprintf("its message is not shown, since it may quote a secret; to see it, run this in the cluster's context:\n%s get %s -A",
		c.program(), join(resources))
	if reason := e.reason(); reason != "" {
		return diag.WithHint(fmt.Errorf("the server has answered with the error %s", reason), hint)
	}
	return diag.WithHint(e.error, hint)
}
