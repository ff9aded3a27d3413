package engine_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/sdktest"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	clean := base + "    zones: [a, é]\n    logins:\n    - {server: one, password: pw}\n    - {server: two, password: pw}\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	want := run(t, clean).Stdout()
	for name, config := range map[string]string{
		"CRLF":              crlf,
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":               "\ufeff" + crlf,
		"UTF-16LE":          inUTF16(binary.LittleEndian, "\ufeff"+crlf),
		"UTF-16BE":          inUTF16(binary.BigEndian, "\ufeff"+clean),
		"two BOMs":          "\ufeff\ufeff" + clean,
		"Latin-1 comment":   "# caf\xe9\n" + clean,
		"Ctrl-Z":            crlf + "\x1a",
		"no final newline":  strings.TrimSpace(clean),
		"empty documents":   "---\n# nothing\n---\n" + clean + "---\n...\n---\n",
		"any letter case":   strings.NewReplacer("apiVersion", "APIVERSION", "echo", "Echo", "zones", "Zones", "name", "NAME").Replace(clean),
		"nulls and empties": clean + "publish: ''\nproxy:\ncompute: []\nnetworking: ~\nsshKey: null\ncontrolPlane: {platform: {other: null}}\n",
		"anchors and merging": base + "    zones: [a, é]\n    logins:\n    - &first {server: one, password: pw}\n" +
			"    - <<: [*first, {password: other}]\n      SERVER: two\n",
		"JSON": "{\n\t\"apiVersion\": \"v1\", \"baseDomain\": \"example.com\", \"metadata\": {\"name\": \"demo\"},\n\t" +
			`"platform": {"echo": {"region": "north", "zones": ["a", "\u00e9"], ` +
			`"logins": [{"server":"one","password":"pw"},{"server":"two","password":"pw"}]}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := run(t, config)
			result.WantFindings(t)
			if diff := cmp.Diff(want, result.Stdout()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	t.Parallel()
	utf32, _ := binary.Append(nil, binary.LittleEndian, []rune("\ufeff"+base))
	for _, config := range []string{inUTF16(binary.LittleEndian, base), inUTF16(binary.BigEndian, base), string(utf32)} {
		if result := run(t, config); !result.Refused() || !strings.Contains(result.Stderr(), "save the file as UTF-8") {
			t.Errorf("%.8q: got\n%s", config, result.Stderr())
		}
	}
}

func TestTextPastedFromAWebPage(t *testing.T) {
	t.Parallel()
	result := run(t, base+strings.ReplaceAll("____zones:_\n____-_a_b_\n____mode:_Fast", "_", "\u00a0"))
	result.WantFindings(t, "warning  syntax")
	wantField(t, result, "platform.zones", `["a`+"\u00a0"+`b"]`)
	wantField(t, result, "platform.mode", `"Fast"`)

	for config, want := range map[string]string{
		"```yaml\n" + base + "```\n":                            "Markdown code fence",
		head + "<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> b\n": "merge conflict",
		base + "    zones: [“a”]":                               "typographic quotes",
		base + "    zones: [a\u200b]":                           "invisible character",
	} {
		if got := run(t, config).Stderr(); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestJSONEscapes(t *testing.T) {
	t.Parallel()
	result := run(t, `{"apiVersion":"v1","baseDomain":"example.com","metadata":{"name":"demo"},`+
		`"platform":{"echo":{"region":"a\/b \ud83d\ude00 \\ud83d"}}}`)
	wantField(t, result, "platform.region", `"a/b 😀 \\ud83d"`)
}

func TestScalars(t *testing.T) {
	t.Parallel()
	const at = " platform.echo."
	for _, tt := range []struct{ line, field, want, diagnostic string }{
		{"zones: [1, 2.5, true, 2024-01-01]", "zones", `["1","2.5","true","2024-01-01"]`, ""},
		{"zones: [no]", "zones", `["no"]`, "warning" + at + "zones[0] ambiguous-scalar"},
		{"zones: [0123]", "zones", `["0123"]`, "warning" + at + "zones[0] ambiguous-scalar"},
		{"zones: [1.10]", "zones", `["1.10"]`, "warning" + at + "zones[0] ambiguous-scalar"},
		{"zones: ['1.10', !!str no, ~]", "zones", `["1.10","no",""]`, ""},
		{"zones: []", "zones", `[]`, ""},
		{"tags: {A: x, a: ~, 7: z}", "tags", `{"7":"z","A":"x","a":""}`, ""},
		{"tags: {010: x}", "tags", `{"010":"x"}`, "warning" + at + "tags.010 ambiguous-scalar"},
		{"on: YES", "on", "true", ""},
		{"on: Off", "on", "false", ""},
		{"count: 0x80", "count", "128", ""},
		{"count: 1_000", "count", "1000", ""},
		{"count: 3.0", "count", "3", ""},
		{"count: 010", "count", "8", "warning" + at + "count ambiguous-scalar"},
		{"ratio: .5", "ratio", "0.5", ""},
		{"mode: ''", "mode", `""`, ""},
		{"on: 'true'", "", "", "error" + at + "on wrong-type"},
		{"on: 1", "", "", "error" + at + "on wrong-type"},
		{"count: '3'", "", "", "error" + at + "count wrong-type"},
		{"count: 2.5", "", "", "error" + at + "count wrong-type"},
		{"count: .inf", "", "", "error" + at + "count wrong-type"},
		{"count: 2147483648", "", "", "error" + at + "count invalid-value"},
		{"zones: a", "", "", "error" + at + "zones wrong-type"},
		{"zones: [[a]]", "", "", "error" + at + "zones[0] wrong-type"},
		{"tags: [a]", "", "", "error" + at + "tags wrong-type"},
		{"mode: fast", "", "", "error" + at + "mode invalid-value"},
		{"logins: [~]", "", "", "error" + at + "logins[0].server missing-field"},
		{"logins: [{server: ''}]", "", "", "error" + at + "logins[0].server missing-field"},
		{"logins: [{server: []}]", "", "", "error" + at + "logins[0].server wrong-type"},
	} {
		t.Run(tt.line, func(t *testing.T) {
			t.Parallel()
			result := run(t, base+"    "+tt.line+"\n")
			if tt.diagnostic == "" {
				result.WantFindings(t)
			} else {
				result.WantFindings(t, tt.diagnostic)
			}
			if tt.field != "" {
				wantField(t, result, "platform."+tt.field, tt.want)
			}
		})
	}
}

func TestLenientWarnsOfUnknownKeysOnly(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: base + "    zone: a\n", Facts: "echo: {zone: a}", Options: sdktest.Options{Lenient: true}}
	result := newEcho(t).Generate(t, in)
	result.WantFindings(t, "warning platform.echo.zone unknown-field", "warning echo.zone unknown-field")
	wantField(t, result, "platform.region", `"north"`)

	in.Config += "    REGION: south\n"
	if !newEcho(t).Generate(t, in).Refused() {
		t.Error("a repeated key was let through")
	}
}

func TestFacts(t *testing.T) {
	t.Parallel()
	for text, diagnostics := range map[string][]string{
		"ECHO: {Zones: [1]}":                nil,
		"echo: {zones: [1]}\nother: {a: 1}": {"warning other no-effect"},
		"ecko: {zones: [1]}":                {"error ecko unknown-field"},
		"zones: [1]":                        {"error zones unknown-field"},
		"echo: {zones: 1}":                  {"error echo.zones wrong-type"},
		"- a":                               {"error  wrong-type"},
		"echo: [":                           {"error  syntax"},
	} {
		result := newEcho(t).Generate(t, sdktest.Input{Config: base, Facts: text})
		result.WantFindings(t, diagnostics...)
		if !result.Refused() {
			wantField(t, result, "facts.zones", `["1"]`)
		} else if file := result.Diagnostics[0].File; file != "facts.yaml" {
			t.Errorf("%q: the diagnostic is in %s", text, file)
		}
	}
}

func TestOnlyDeclaredVariablesAreSent(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: base}
	in.Environ = []string{"ONE=1", "ONE_MORE=2", "MANY_A=a=b", "MANY_B=\xff", "OTHER=3"}
	wantField(t, newEcho(t).Generate(t, in), "env", `{"MANY_A":"a=b","ONE":"1"}`)
}

func TestLimits(t *testing.T) {
	t.Parallel()
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	nested := func(n int) string { return base + "    blame: " + strings.Repeat("[", n) + strings.Repeat("]", n) }
	zones := func(n int) string { return base + "    zones: [" + strings.Repeat("a,", n) + "]" }
	const nodesOfBase = 17 // with the key zones and its list

	for name, tt := range map[string]struct{ config, facts, want string }{
		"size":                {base + "#" + strings.Repeat(",", source.MaxSmallFile-len(base)), "", "limit of 4 MiB"},
		"just within size":    {base + "#" + strings.Repeat("x", source.MaxSmallFile-len(base)-1), "", ""},
		"size of facts":       {base, strings.Repeat(" ", source.MaxLargeFile+1), "limit of 32 MiB"},
		"nodes":               {zones(100_001 - nodesOfBase), "", "limit of 100,000 nodes"},
		"just within nodes":   {zones(100_000 - nodesOfBase), "", ""},
		"nodes of facts":      {base, "echo:\n  zones:\n" + strings.Repeat("  - a\n", 2_000_000), "limit of 2,000,000 "},
		"far too many nodes":  {zones(2_000_000), "", "limit of 400,000 keys, items"},
		"nodes in JSON":       {`{"a":[` + strings.Repeat("0,", 2_000_000) + "0]}", "", "limit of 400,000 keys, items"},
		"YAML in a value":     {base + "    tags:\n      &k note: |\n" + strings.Repeat("        a: b\n", 150_000), "", ""},
		"commas in values":    {base + "    zones:\n" + strings.Repeat("    - !!str a,b,c,d,e\n", 100_000-nodesOfBase), "", ""},
		"alias bomb":          {bomb, "", "limit of 100,000 nodes"},
		"alias bomb in facts": {base, bomb, "limit of 2,000,000 nodes"},
		"text bomb":           {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 70) + "]", "", "limit of 64 MiB"},
		"nesting":             {nested(98), "", "limit of 100 levels"},
		"far too deep":        {nested(400_000), "", "limit of 100 levels"},
		"alias of itself":     {"a: &a [*a]", "", "limit of 100 levels"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := newEcho(t).Generate(t, sdktest.Input{Config: tt.config, Facts: tt.facts})
			if tt.want == "" {
				result.WantFindings(t)
				return
			}
			result.WantFindings(t, "error  limit-exceeded")
			if !strings.Contains(result.Stderr(), tt.want) {
				t.Errorf("want %q in:\n%s", tt.want, result.Stderr())
			}
		})
	}
}

// No input makes the reader panic, end with neither objects nor an error, or print a control character.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		base, "", "a: [", "a: &a [*a]", "<<: 1", "\xff\xfea\x00",
		base + "    blame: [networking, machineNetwork, 0]\n    logins: [{<<: {server: a}, password: b}]\n",
		base + "networking: {machineCIDR: 10.0.0.0/8, clusterNetworks: [{cidr: 'fd01::/48', hostSubnetLength: 64}], " +
			"serviceNetwork: ['fd02::/112', 172.30.0.0/16]}\n",
		base + "compute: [{name: edge, replicas: 1, platform: {echo: {size: s}}}, ~]\nproxy: {httpProxy: 'http://a:b@c', noProxy: '.a,b'}\n",
		base + "capabilities: {baselineCapabilitySet: None}\nimageContentSources: [{source: a.b/c, mirrors: ['d:1']}]\n" +
			"featureGates: [A=1]\nsshKey: x\npullSecret: '{}'\n",
	} {
		f.Add(seed, "echo: {zones: [a]}")
	}
	harness := newEcho(f)
	f.Fuzz(func(t *testing.T, config, facts string) {
		result := harness.Generate(t, sdktest.Input{Config: config, Facts: facts})
		if result.Refused() == (len(result.Objects) > 0) {
			t.Errorf("%d objects with these diagnostics:\n%s", len(result.Objects), result.Stderr())
		}
		for line := range strings.Lines(result.Stderr()) {
			if line = strings.TrimSuffix(line, "\n"); diag.Printable(line) != line {
				t.Errorf("a control character is printed raw: %q", line)
			}
		}
	})
}
