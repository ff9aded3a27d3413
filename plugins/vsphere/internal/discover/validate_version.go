package discover

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vmware/govmomi/vim25/types"

	"github.com/capigen/capigen/sdk"
)

func (d *discoverer) validateVersion(about types.AboutInfo) {
	const oldestBuild, oldestBuildOf8 = 17694817, 20519528
	var version []int
	for part := range strings.SplitSeq(about.Version, ".") {
		n, _ := strconv.Atoi(part)
		version = append(version, n)
	}
	build, _ := strconv.Atoi(about.Build)
	var problem string
	switch expects8 := d.Profile.ExpectsVCenter8; {
	case expects8 && version[0] >= 8 && build < oldestBuildOf8:
		problem = fmt.Sprint("and OpenShift needs at least build ", oldestBuildOf8)
	case slices.Compare(version, []int{7, 0, 2}) < 0 || build < oldestBuild:
		problem = fmt.Sprint("and OpenShift needs at least 7.0.2, build ", oldestBuild)
	case expects8 && version[0] == 7:
		problem = "which is past its end of service"
	default:
		return
	}
	d.out.Warning(d.vCenter.Server.Path, sdk.CodeDoesNotFit, "runs version %s, build %s, %s", about.Version, about.Build, problem)
}
