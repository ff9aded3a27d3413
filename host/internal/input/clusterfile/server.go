package clusterfile

import (
	"net/url"

	"github.com/capigen/capigen/sdk"
)

// IsServer reports whether the text can be a file's server: a URL with a host, and with nothing that may be secret.
func IsServer(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != "" &&
		u.User == nil && u.RawQuery == "" && u.Fragment == ""
}

func (s *Settings) checkServer() {
	if s.Server != "" && !IsServer(s.Server) {
		s.Checks.Error(sdk.Field("server"), sdk.CodeInvalid, "must be a URL with no login in it, such as https://api.prod.example.com:6443").
			Hint("`oc whoami --show-server` prints it")
	}
}
