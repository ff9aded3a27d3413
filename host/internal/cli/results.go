package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/host/internal/report"
)

// resultsFlag adds the --format of a command that can print its results as JSON.
func (a *App) resultsFlag(cmd *cobra.Command, format *string) {
	*format = "text"
	choiceFlag(cmd, format, "format", "json puts the results and the diagnostics in one document on stdout", "text", "json")
	a.emptyOutput[cmd] = func(format string) error { return a.resultsPrinter(format).Close(false) }
}

// resultsPrinter returns a [*report.Results] for JSON.
func (a *App) resultsPrinter(format string) report.Printer {
	if format == "json" {
		return report.NewResults(stdout{a})
	}
	return a.textPrinter()
}

// A generatedJSON is a cluster in the JSON of generate.
type generatedJSON struct {
	Config         string       `json:"config"`
	InfraID        string       `json:"infraID"`
	AccountSource  string       `json:"accountSource,omitempty"`
	Notes          []string     `json:"notes,omitempty"`
	OmittedSecrets int          `json:"omittedSecrets,omitempty"`
	Objects        []objectJSON `json:"objects,omitempty"`
}

type objectJSON struct {
	Path      string          `json:"path"`
	Sensitive []string        `json:"sensitive,omitempty"`
	Zone      []string        `json:"zone,omitempty"`
	Object    json.RawMessage `json:"object"`
	YAML      string          `json:"yaml"`
}

func newGeneratedJSON(g pipeline.Generated) generatedJSON {
	cluster := generatedJSON{
		Config: g.Config, InfraID: g.InfraID.Value, AccountSource: g.AccountSource, Notes: g.Notes, OmittedSecrets: g.OmittedSecrets,
	}
	for _, o := range g.Objects {
		cluster.Objects = append(cluster.Objects, objectJSON{o.Path, o.Sensitive, o.Zone, o.Root.AppendJSON(nil), string(o.YAML())})
	}
	return cluster
}

// A discoveredJSON is a cluster in the JSON of discover.
type discoveredJSON struct {
	Config  string `json:"config"`
	Path    string `json:"path"`
	Facts   string `json:"facts"`
	Patch   string `json:"patch,omitempty"`
	Written bool   `json:"written"`
}
