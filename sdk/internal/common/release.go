package common

import (
	"fmt"
	"strconv"
	"strings"
)

// FirstRelease is the OpenShift release of a cluster that names none.
const FirstRelease = "4.17"

// Minor returns the NN of a release that is written 4.NN, and 0 for any other text.
func Minor(release string) int {
	text, isRelease := strings.CutPrefix(release, "4.")
	if n, _ := strconv.Atoi(text); isRelease && n > 0 && strconv.Itoa(n) == text {
		return n
	}
	return 0
}

// NeedsRelease returns the summary and the hint for something that is newer than the cluster.
func NeedsRelease(needed, current string) (summary, hint string) {
	return fmt.Sprintf("requires OpenShift %s; this cluster is %s", needed, current),
		fmt.Sprintf("choose the release with `--release %s`, or with `release: %[1]q` in capigen.yaml", needed)
}
