package reference

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/engine"
)

const (
	generated = "<!-- Generated from the schemas. Do not edit. -->\n\n"
	legend    = "`[]` stands for any item of a list, and `*` for any key.\n`capigen explain FIELD.PATH` prints the same for one field.\n\n"
)

// CommonPage returns the page of the install-config's fields that all platforms share.
func CommonPage() string {
	fields := Fields(engine.ConfigFields())
	return generated + "# Common fields\n\nThe fields of `install-config.yaml` that every platform has. " + legend +
		fields.table("") + fields.changes()
}

// SettingsPage returns the page of capigen.yaml.
func SettingsPage() string {
	return generated + "# Fields of capigen.yaml\n\nEach platform's page has the settings under `pools[].platform`. " + legend +
		Fields(engine.SettingsFields()).table("")
}

// ProviderPage returns the page of one platform's fields, pool settings and facts.
func ProviderPage(p *engine.Provider) string {
	named := strings.NewReplacer("NAME", p.Name()).Replace
	page, all := generated+named("# Fields of platform NAME\n"), New([]*engine.Provider{p})
	var listed Fields
	for _, section := range []struct{ prefix, heading string }{
		{"platform.NAME.", "`platform.NAME`"},
		{"controlPlane.platform.NAME.", "Machine settings\n\n" +
			"Under `controlPlane.platform.NAME`, `compute[].platform.NAME` and `platform.NAME.defaultMachinePlatform`."},
		{settingsKey + ".pools[].platform.NAME.", "Pool settings\n\n" +
			"Under `pools[].platform.NAME` and `pools[].sets.*.platform.NAME` in `capigen.yaml`."},
		{factsKey + ".NAME.", "Facts\n\nUnder `NAME` in `facts.yaml`."},
	} {
		if fields := all.under(named(section.prefix)); len(fields) > 0 {
			page += "\n## " + named(section.heading) + "\n\n" + fields.table(named(section.prefix))
			listed = append(listed, fields...)
		}
	}
	return page + listed.changes()
}

// under returns the fields whose paths start with the prefix, except the copies of the machine settings.
func (fields Fields) under(prefix string) Fields {
	return slices.DeleteFunc(slices.Clone(fields), func(f engine.Field) bool {
		return !strings.HasPrefix(f.Path, prefix) || strings.HasPrefix(f.Path, prefix+"defaultMachinePlatform.")
	})
}

// changes returns a section with what each release adds and removes, or "" if none does.
func (fields Fields) changes() string {
	var rows strings.Builder
	releases := engine.Releases()
	for i, release := range releases[1:] {
		before, after := fields.At(releases[i]), fields.At(release)
		if added, removed := after.notIn(before), before.notIn(after); added+removed != "" {
			fmt.Fprintf(&rows, "| %s | %s | %s |\n", release, added, removed)
		}
	}
	if rows.Len() == 0 {
		return ""
	}
	return "\n## By release\n\n| release | new | gone |\n|---|---|---|\n" + rows.String()
}

// notIn lists the outermost fields, and the values, that others lacks.
func (fields Fields) notIn(others Fields) string {
	var list, outer []string
	for _, f := range fields {
		keys := keysOf(f.Path)
		if outer != nil && len(keys) > len(outer) && slices.Equal(keys[:len(outer)], outer) {
			continue
		}
		i := slices.IndexFunc(others, func(other engine.Field) bool { return other.Path == f.Path })
		if i < 0 {
			list, outer = append(list, "`"+f.Path+"`"), keys
			continue
		}
		for _, value := range f.Values {
			if !slices.Contains(others[i].Values, value) {
				list = append(list, "`"+f.Path+": "+value+"`")
			}
		}
	}
	return strings.Join(list, ", ")
}

// table lists the fields whose paths start with the prefix.
func (fields Fields) table(prefix string) string {
	cell := strings.NewReplacer(`\`, `\\`, "[", `\[`, "|", `\|`, "<", `\<`, "*", `\*`, "_", `\_`, "\n", " ").Replace
	var b strings.Builder
	b.WriteString("| field | type | default | description |\n|---|---|---|---|\n")
	for _, f := range fields.under(prefix) {
		description, fallback := cell(f.Description), ""
		if len(f.Values) > 0 {
			description += " Values: " + values(f, "`%s`") + "."
		}
		if f.Limits != "" {
			description += " Limits: " + cell(f.Limits) + "."
		}
		if f.Default != "" {
			fallback = "`" + strings.Trim(f.Default, `"`) + "`"
		}
		fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", strings.TrimPrefix(f.Path, prefix), typeAndMarks(f), fallback, description)
	}
	return b.String()
}
