package reference

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/sdk/driver"
)

const generated = "<!-- Generated from the schemas by `make reference`. Do not edit. -->\n\n"

// CommonPage returns the page of the fields that all platforms share.
func CommonPage() string {
	return generated + "# Common fields\n\nThe fields of `install-config.yaml` that every platform has. `[]` stands for any item of a list.\n" +
		"`capigen explain FIELD.PATH` prints the same for one field.\n\n" + Fields(driver.ConfigFields()).table("")
}

// ProviderPage returns the page of one platform's fields and facts.
func ProviderPage(p *driver.Provider) string {
	name, fields := p.Name(), New([]*driver.Provider{p})
	return generated + fmt.Sprintf("# Fields of platform %s\n\n## `platform.%[1]s`\n\n", name) + fields.table("platform."+name+".") +
		fmt.Sprintf("\n## Machine settings\n\nUnder `controlPlane.platform.%s`, `compute[].platform.%[1]s` and `platform.%[1]s.defaultMachinePlatform`.\n\n", name) +
		fields.table("controlPlane.platform."+name+".") +
		fmt.Sprintf("\n## Facts\n\nUnder `%s` in `facts.yaml`.\n\n", name) + fields.table(FactsKey+"."+name+".")
}

// table lists the fields whose paths start with the prefix.
func (fields Fields) table(prefix string) string {
	cell := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "_", `\_`, "\n", " ").Replace
	var b strings.Builder
	b.WriteString("| field | type | default | description |\n|---|---|---|---|\n")
	for _, f := range fields {
		path, ok := strings.CutPrefix(f.Path, prefix)
		if !ok || strings.HasPrefix(path, "defaultMachinePlatform.") {
			continue
		}
		description, fallback := cell(f.Description), ""
		if len(f.Values) > 0 {
			description += " Values: `" + strings.Join(f.Values, "`, `") + "`."
		}
		if f.Default != "" {
			fallback = "`" + strings.Trim(f.Default, `"`) + "`"
		}
		fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", path, typeAndMarks(f), fallback, description)
	}
	return b.String()
}
