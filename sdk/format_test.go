package sdk_test

import (
	"testing"

	"github.com/capigen/capigen/sdk"
)

func TestFormat(t *testing.T) {
	t.Parallel()
	var out sdk.Diagnostics
	digits := sdk.NewFormat(`^\d+$`, "100% digits")
	digits.Check(&out, sdk.Field("good"), "12")
	digits.Check(&out, sdk.Field("bad"), "12\n")
	if got := out.Proto(); len(got) != 1 || got[0].GetPath() != "bad" || got[0].GetSummary() != "must be 100% digits" {
		t.Errorf("got %v", got)
	}
}
