package cli_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestAWrongResultIsAnErrorUntilItIsAccepted(t *testing.T) {
	t.Parallel()
	for _, code := range []string{"refused-by-api-server", "incomplete-object", "cannot-work", "not-as-written"} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, "region: warn-"+code)
			useScript(s, runFaulty)
			line := "acceptWarnings: {" + code + `: ["platform.acme.region"]}`
			for command, status := range map[string]int{"generate": 1, "generate -o out": 1, "validate": 1, "diff -o out": 2} {
				out := s.Run(status, strings.Fields(command)...)
				out.Stderr.Has("error: platform.acme.region: is wrong ["+code+"]", "--accept "+code, line)
				out.Stdout.Is("")
			}
			generate(s, 1, "--force", "--accept", "placeholder")
			wantFiles(s, false, "out")

			generate(s, 0, "--accept", "placeholder", "--accept", code, "--strict").Has("warning: platform.acme.region: is wrong")
			generate(s, 1) // the flag is for one run
			s.Write("capigen.yaml", line)
			generate(s, 0, "--strict").Lacks("is wrong")
		})
	}
}

func TestOtherErrorsCannotBeAccepted(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "count: 1")
	s.Run(1, "validate", "--accept", "unknown-field").Stderr.Has("error: platform.acme.count").Lacks("acceptWarnings")
	s.Run(2, "validate", "--accept", "Cannot_Work")
}

func TestAPlaceholderIsAnErrorIfItWouldReachAnObject(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		more, flags string
		status      int
	}{
		{"    zones: ['${ZONE}']", "", 1},
		{"    zones: ['${ZONE}']", "--accept placeholder", 0},
		{"    password: ${PASSWORD}", "", 1},
		{"    password: ${PASSWORD}", "--secrets omit", 0},
		{"    password: ${PASSWORD}", "--only workers", 0},
		{`pullSecret: '{"auths": {"a": {"auth": "b"}}}'` + "\nbootstrapInPlace: {installationDisk: <disk>}", "", 0},
	} {
		s := newSandbox(t)
		s.Write("install-config.yaml", config()+tt.more+"\n")
		s.Run(tt.status, append([]string{"validate"}, strings.Fields(tt.flags)...)...).Stderr.Has("[placeholder]")
	}
}

func TestAcceptedListsAddUpAndNamePools(t *testing.T) {
	t.Parallel()
	s := withPools(t)
	s.Write("install-config.yaml", config())
	pool := func(name string) string {
		return "- {name: " + name + ", replicas: 1, platform: {acne: {size: large}}}\n"
	}
	s.Write("team.yaml", "pools:\n"+pool("batch"))
	s.Write("capigen.yaml", "release: 4.20\nextends: [team.yaml]\npools:\n"+pool("db"))
	s.Run(1, "validate").Stderr.Has(`{not-as-written: ["pools[batch].platform.acne"]}`, `{not-as-written: ["pools[db].platform.acne"]}`)

	s.Write("team.yaml", "acceptWarnings: {not-as-written: ['pools[batch].platform']}\npools:\n"+pool("batch"))
	s.Run(1, "validate").Stderr.Has("pools[db]").Lacks("pools[batch]")
	s.Write("capigen.yaml", s.Read("capigen.yaml")+"acceptWarnings: {not-as-written: ['pools[db]']}")
	s.Run(0, "validate", "--strict")
}

func TestResultsAsJSON(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "note: hm", "password: hunter2")
	s.Env = append(s.Env, "ACME_ZONES=a")
	var got struct {
		Valid       bool
		Diagnostics []struct{ Code string }
		Clusters    []struct {
			InfraID, Facts string
			OmittedSecrets int
			Objects        []struct{ Object struct{ Kind string } }
		}
	}
	run := func(status int, args ...string) string {
		got.Clusters, got.Diagnostics = nil, nil
		s.Must(json.Unmarshal([]byte(s.Run(status, append(args, "--format", "json")...).Stdout.Lacks("hunter2").String()), &got))
		return fmt.Sprint(got)
	}
	for want, got := range map[string]string{
		"{true [{no-effect}] [{id  1 [{{AcmeCluster}}]}]}": run(0, "generate", "--only", "cluster-api", "--infra-id", "id"),
		"{true [] [{ acme:\n  zones:\n  - a\n 0 []}]}":     run(0, "discover"),
		"{false [{unreadable-file}] []}":                   run(1, "generate", "absent.yaml"),
		"{false [] []}":                                    run(2, "generate", "--jobs", "0"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
