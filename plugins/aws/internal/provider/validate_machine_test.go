package provider_test

import "testing"

const risky = " risky-setting"

func TestInstanceTypeChecks(t *testing.T) {
	t.Parallel()
	checks := map[string]check{
		"inherited":     {cluster{platform: defaults("type: c7gn.4xlarge")}, "warning $defaults.type" + risky},
		"both mistakes": {cluster{worker: "type: t4g.micro"}, "warning $worker.type" + risky + "; warning $worker.type" + risky},
		"in an edge pool": {
			cluster{edge: "zones: [us-east-1-x], type: t3.medium", facts: testAMIs + ", zones: [{name: us-east-1a}, " +
				"{name: us-east-1-x, type: local-zone}]"},
			"warning $edge.type" + risky,
		},
	}
	// Each list has the smallest that will do, and then those that will not.
	for pool, names := range map[string][2][]string{
		"controlPlane: {": {
			{"m5.xlarge", "t3.xlarge", "c6i.2xlarge", "r6i.xlarge", "m7i-flex.xlarge", "m5.metal", "u-6tb1.112xlarge", "g4dn.xlarge"},
			{"m5.large", "c6i.xlarge", "r6i.large", "m6g.xlarge", "m5-xlarge", "M5.xlarge", "Standard_D8s_v3"},
		},
		"controlPlane: {architecture: arm64, ": {
			{"m6g.xlarge", "a1.2xlarge", "im4gn.xlarge", "g5g.2xlarge", "x2gd.xlarge", "c8g.metal-24xl", "p6e-gb200.36xlarge"},
			{"a1.xlarge", "m6i.xlarge", "g5.xlarge", "m7i-flex.2xlarge"},
		},
		"compute:\n- {name: worker, ": {{"m5.large", "t3.large", "c5.xlarge", "r5.large"}, {"t3.medium", "t2.nano", "c5.large", "r7a.medium"}},
	} {
		want := "warning $master.type" + risky
		if pool[:7] == "compute" {
			want = "warning $worker.type" + risky
		}
		for i, want := range []string{"", want} {
			for _, name := range names[i] {
				checks[pool+name] = check{cluster{top: pool + "platform: {aws: {type: " + name + "}}}"}, want}
			}
		}
	}
	runChecks(t, checks)
}

func TestImageChecks(t *testing.T) {
	t.Parallel()
	runChecks(t, map[string]check{
		"made-up fact":       {cluster{facts: join("amis: {amd64: ami-00000000}", testZones)}, "warning aws.amis.amd64 made-up"},
		"unused made-up one": {cluster{facts: join("amis: {amd64: ami-1, arm64: ami-00000000}", testZones)}, ""},
		"from a manual":      {cluster{worker: "amiID: ami-xxxxxxxx"}, "warning $worker.amiID" + " made-up"},
		"a name":             {cluster{platform: defaults("amiID: rhcos-418")}, "warning $defaults.amiID" + risky},
		"other architecture": {cluster{master: "amiID: ami-arm"}, "warning $master.amiID" + risky},
		"one for both":       {cluster{facts: join("amis: {amd64: ami-1, arm64: ami-1}", testZones)}, "warning aws.amis.amd64" + risky},
		"overridden": {
			cluster{platform: "amiID: ami-1, " + defaults("amiID: ami-2")},
			"warning $aws.amiID deprecated-field; warning $aws.amiID no-effect",
		},
	})
}

func TestMachineChecks(t *testing.T) {
	t.Parallel()
	volume := func(volume string) cluster { return cluster{worker: "rootVolume: {" + volume + "}"} }
	runChecks(t, map[string]check{
		"smallest disk":    {volume("size: 100"), ""},
		"small disk":       {volume("size: 99"), "warning $worker.rootVolume.size" + risky},
		"small for all":    {cluster{platform: defaults("rootVolume: {size: 50}")}, "warning $defaults.rootVolume.size" + risky},
		"largest disk":     {volume("type: gp2, size: 16384"), ""},
		"large disk":       {volume("type: gp2, size: 16385"), "warning $worker.rootVolume.size" + risky},
		"many IOPS":        {volume("type: io1, size: 2000, iops: 64001"), "warning $worker.rootVolume.iops" + risky},
		"not bootable":     {volume("type: st1, size: 500"), "warning $worker.rootVolume.type" + risky},
		"key":              {volume("kmsKeyARN: 'arn:aws:kms:us-east-1:1:key/k'"), ""},
		"key's alias":      {volume("kmsKeyARN: alias/disks"), ""},
		"key of elsewhere": {volume("kmsKeyARN: 'arn:aws:kms:eu-west-1:1:key/k'"), "warning $worker.rootVolume.kmsKeyARN" + risky},
		"group's name": {
			cluster{platform: inVPC, master: "additionalSecurityGroupIDs: [sg-1, web]"}, "warning $master.additionalSecurityGroupIDs[1]" + risky,
		},
		"profile's ARN": {cluster{master: "iamProfile: 'arn:aws:iam::1:instance-profile/p'"}, "warning $master.iamProfile" + risky},
	})
}
