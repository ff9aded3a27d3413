package settings

import (
	"regexp"
	"strings"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/fieldpath"
	"github.com/capigen/capigen/sdk/providerv1"
)

// AnyPath covers every field, and the warnings about no field.
const AnyPath = "*"

// AcceptedPath returns the path of an entry of acceptWarnings.
func AcceptedPath(code string, i int) sdk.Path { return sdk.Field("acceptWarnings", code).Index(i) }

// Covers reports whether path is an entry of acceptWarnings or lies inside it. Keys match in any letter case, and [*] any index.
func Covers(entry, path string) bool {
	if entry == AnyPath {
		return true
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(entry), `\[\*\]`, `\[\d+\]`)
	covers, err := regexp.MatchString(`(?i)^`+pattern+`($|[.\[])`, path)
	return err == nil && covers && entry != ""
}

func (s *Settings) checkAccepted() {
	for code, entries := range s.AcceptWarnings {
		if !providerv1.IsName(code) {
			s.Checks.Error(sdk.Field("acceptWarnings", code), sdk.CodeInvalid, "is not a warning's code").
				Hint("a code is in brackets at the end of its warning, such as %s", sdk.CodeRisky)
		}
		for i, entry := range entries {
			if steps, _ := fieldpath.Parse(strings.ReplaceAll(entry, "[*]", "[0]")); len(steps) == 0 && entry != AnyPath {
				s.Checks.Error(AcceptedPath(code, i), sdk.CodeInvalid, "is not a field path").
					Hint(`write it as the warning does, such as compute[0].replicas; [*] is any index, and "*" any field or none`)
			}
		}
	}
}
