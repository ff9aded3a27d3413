package report

import (
	"encoding/json"
	"fmt"
	"io"
)

// A Listing prints a run's rows as they come, and then their totals.
type Listing[Row, Totals any] interface {
	Print(row Row) error
	// Close ends the output. complete is whether every cluster is in it.
	Close(totals Totals, complete bool) error
}

// NewJSONListing returns a listing of one document: {"<key>": […], "totals": {…}, "complete": true}.
func NewJSONListing[Row, Totals any](out io.Writer, key string) Listing[Row, Totals] {
	return jsonListing[Row, Totals]{&Array{Out: out, Before: fmt.Sprintf("{%q: ", key)}}
}

type jsonListing[Row, Totals any] struct{ rows *Array }

func (j jsonListing[Row, Totals]) Print(row Row) error { return j.rows.Add(row) }

func (j jsonListing[Row, Totals]) Close(totals Totals, complete bool) error {
	data, err := json.Marshal(totals)
	if err != nil {
		return err
	}
	return j.rows.Close(fmt.Sprintf(`, "totals": %s, "complete": %t}`, data, complete))
}
