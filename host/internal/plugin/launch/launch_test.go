package launch

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

func TestHandshake(t *testing.T) {
	const stray = "stray output"
	c := &child{socketDir: "/tmp/d"}
	for line, want := range map[string]string{
		"1|1|unix|/tmp/d/s|grpc\n":          "",
		"1|1|unix|/tmp/d/s|grpc|CERT\r\n":   "",
		"no newline1|1|unix|/tmp/d/s|grpc":  "",
		"1|2|unix|/tmp/d/s|grpc":            "upgrade capigen",
		"1|0|unix|/tmp/d/s|grpc":            "install a newer release",
		"2|1|unix|/tmp/d/s|grpc":            "its handshake is not",
		"1|1|unix|/tmp/d/s":                 "its handshake is not",
		"1|1|unix|/tmp/d/s|netrpc":          "its handshake is not",
		"1|1|tcp|127.0.0.1:1|grpc":          "does not listen on a Unix socket",
		"1|1|unix|/tmp/d/../other/s|grpc":   "does not listen on a Unix socket",
		"":                                  stray,
		"a|b|c|d|e":                         stray,
		"|1|unix|/tmp/d/s|grpc":             stray,
		"1|one|unix|/tmp/d/s|grpc":          stray,
		"1|99999999999|unix|/tmp/d/s|grpc":  stray,
		"1|1|carrier pigeon|/tmp/d/s|grpc|": stray,
	} {
		got := stray
		if fields := handshakeFields(line); fields != nil {
			got = c.checkHandshake(fields)
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("x", 2*excerptBytes)
	for name, tt := range map[string]struct {
		writes []string
		want   string
	}{
		"nothing":  {nil, ""},
		"short":    {[]string{"\na\t", "b\nc\n"}, "a    b\nc"},
		"21 lines": {[]string{strings.Repeat("a\n", 21)}, strings.Repeat("a\n", 20) + "a"},
		"22 lines": {[]string{strings.Repeat("a\n", 11), strings.Repeat("b\n", 11)},
			strings.Repeat("a\n", 10) + "[…]" + strings.Repeat("\nb", 10)},
		"a cut line": {[]string{"first\nsecret", long, "secret\nlast\n"}, "first\n[…]\nlast"},
	} {
		var e excerpt
		for _, text := range tt.writes {
			_, _ = e.Write([]byte(text))
		}
		if got := e.String(); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestExplainCall(t *testing.T) {
	const tooLarge = "grpc: received message larger than max (70000000 vs. 67108864)"
	for err, want := range map[error]Failure{
		errors.New("no name"):                           {Cause: "broke the protocol: no name"},
		status.Error(codes.DeadlineExceeded, ""):        {Cause: "did not answer within 1s (see --timeout)", Fatal: true},
		status.Error(codes.Unavailable, "EOF"):          {Cause: "does not answer on its socket", Fatal: true},
		status.Error(codes.ResourceExhausted, tooLarge): {Cause: "sent a reply over the limit of 64 MiB"},
		status.Error(codes.ResourceExhausted, "quota"):  {Cause: "failed with gRPC status ResourceExhausted", Output: "quota"},
	} {
		if got := ExplainCall(err, time.Second); *got != want {
			t.Errorf("%v: got %+v, want %+v", err, *got, want)
		}
	}
}

func TestAllowedEnv(t *testing.T) {
	allowed := []string{"PATH=/bin", "LC_ALL=C", "XDG_DATA_HOME=/d", "no_proxy=a=b"}
	others := []string{"GITHUB_TOKEN=t", "PATHS=/bin", "GOGC=1", "A=HOME", ""}
	if got := allowedEnv(slices.Concat(others, allowed)); !slices.Equal(got, allowed) {
		t.Errorf("got %q, want %q", got, allowed)
	}
}
