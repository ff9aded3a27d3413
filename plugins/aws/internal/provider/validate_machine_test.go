package provider_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestInstanceTypeChecks(t *testing.T) {
	t.Parallel()
	checks := map[string]sdktest.Case{
		"inherited":     {cluster{Defaults: "type: c7gn.4xlarge"}, "warning $defaults.type" + cannotWork},
		"both mistakes": {cluster{Worker: "type: t4g.micro"}, "warning $worker.type" + cannotWork + "; warning $worker.type" + risky},
		"in an edge pool": {
			cluster{Edge: "zones: [us-east-1-x], type: t3.medium", Facts: "zones: [{name: us-east-1a}, " +
				"{name: us-east-1-x, type: local-zone}]"},
			"warning $edge.type" + risky,
		},
	}
	for _, pool := range []struct {
		path, architecture       string
		fit, tooSmall, cannotRun []string
	}{
		{
			path: "$master", architecture: "amd64",
			fit:       []string{"m5.xlarge", "t3.xlarge", "c6i.2xlarge", "r6i.xlarge", "m7i-flex.xlarge", "m5.metal", "u-6tb1.112xlarge"},
			tooSmall:  []string{"m5.large", "c6i.xlarge", "r6i.large"},
			cannotRun: []string{"m6g.xlarge", "m5-xlarge", "M5.xlarge", "Standard_D8s_v3"},
		},
		{
			path: "$master", architecture: "arm64",
			fit:       []string{"m6g.xlarge", "a1.2xlarge", "im4gn.xlarge", "g5g.2xlarge", "x2gd.xlarge", "c8g.metal-24xl", "p6e-gb200.36xlarge"},
			tooSmall:  []string{"a1.xlarge"},
			cannotRun: []string{"m6i.xlarge", "g5.xlarge", "m7i-flex.2xlarge"},
		},
		{
			path: "$worker", architecture: "amd64",
			fit:      []string{"m5.large", "t3.large", "c5.xlarge", "r5.large", "g4dn.xlarge"},
			tooSmall: []string{"t3.medium", "t2.nano", "c5.large", "r7a.medium"},
		},
	} {
		warning := "warning " + pool.path + ".type"
		for want, names := range map[string][]string{"": pool.fit, warning + risky: pool.tooSmall, warning + cannotWork: pool.cannotRun} {
			for _, name := range names {
				c := cluster{Master: "type: " + name, MasterPool: "architecture: " + pool.architecture}
				if pool.path == "$worker" {
					c = cluster{Worker: "type: " + name}
				}
				checks[pool.path+" "+pool.architecture+" "+name] = sdktest.Case{Cluster: c, Want: want}
			}
		}
	}
	harness(t).Check(t, checks)
}

func TestImageChecks(t *testing.T) {
	t.Parallel()
	harness(t).Check(t, map[string]sdktest.Case{
		"made-up fact":       {cluster{Facts: "amis: {amd64: ami-00000000}"}, "warning aws.amis.amd64 made-up"},
		"unused made-up one": {cluster{Facts: "amis: {amd64: ami-1, arm64: ami-00000000}"}, ""},
		"from a manual":      {cluster{Worker: "amiID: ami-xxxxxxxx"}, "warning $worker.amiID" + " made-up"},
		"a name":             {cluster{Defaults: "amiID: rhcos-418"}, "warning $defaults.amiID" + cannotWork},
		"other architecture": {cluster{Master: "amiID: ami-arm"}, "warning $master.amiID" + cannotWork},
		"one for both":       {cluster{Facts: "amis: {amd64: ami-1, arm64: ami-1}"}, "warning aws.amis.amd64" + cannotWork},
		"overridden": {
			cluster{Platform: "amiID: ami-1", Defaults: "amiID: ami-2"},
			"warning $platform.amiID deprecated-field; warning $platform.amiID no-effect",
		},
	})
}

func TestMachineChecks(t *testing.T) {
	t.Parallel()
	volume := func(volume string) cluster { return cluster{Worker: "rootVolume: {" + volume + "}"} }
	harness(t).Check(t, map[string]sdktest.Case{
		"smallest disk":    {volume("size: 100"), ""},
		"small disk":       {volume("size: 99"), "warning $worker.rootVolume.size" + risky},
		"small for all":    {cluster{Defaults: "rootVolume: {size: 50}"}, "warning $defaults.rootVolume.size" + risky},
		"largest disk":     {volume("type: gp2, size: 16384"), ""},
		"large disk":       {volume("type: gp2, size: 16385"), "warning $worker.rootVolume.size" + cannotWork},
		"many IOPS":        {volume("type: io1, size: 2000, iops: 64001"), "warning $worker.rootVolume.iops" + cannotWork},
		"not bootable":     {volume("type: st1, size: 500"), "warning $worker.rootVolume.type" + cannotWork},
		"key":              {volume("kmsKeyARN: 'arn:aws:kms:us-east-1:1:key/k'"), ""},
		"key's alias":      {volume("kmsKeyARN: alias/disks"), ""},
		"key of elsewhere": {volume("kmsKeyARN: 'arn:aws:kms:eu-west-1:1:key/k'"), "warning $worker.rootVolume.kmsKeyARN" + cannotWork},
		"group's name": {
			cluster{Platform: inVPC, Master: "additionalSecurityGroupIDs: [sg-1, web]"},
			"warning $master.additionalSecurityGroupIDs[1]" + cannotWork,
		},
		"profile's ARN": {cluster{Master: "iamProfile: 'arn:aws:iam::1:instance-profile/p'"}, "warning $master.iamProfile" + cannotWork},
	})
}
