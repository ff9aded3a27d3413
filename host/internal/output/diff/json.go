package diff

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/capigen/capigen/host/internal/report"
)

// NewJSON returns a printer of one document: {"clusters": […], "totals": {…}, "complete": true}.
func NewJSON(out io.Writer) Printer {
	return jsonPrinter{&report.Array{Out: out, Before: `{"clusters": `}}
}

type jsonPrinter struct{ clusters *report.Array }

func (j jsonPrinter) Print(r Result) error { return j.clusters.Add(r) }

func (j jsonPrinter) Close(totals Totals, complete bool) error {
	data, err := json.Marshal(totals)
	if err != nil {
		return err
	}
	return j.clusters.Close(fmt.Sprintf(`, "totals": %s, "complete": %t}`, data, complete))
}
