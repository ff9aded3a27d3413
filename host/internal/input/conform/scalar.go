package conform

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// The functions here read unquoted text as the installer's YAML 1.1 parser does.

func parseBool(text string) (value, ok bool) {
	switch text {
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
		return true, true
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
		return false, true
	}
	return false, false
}

func mayBeNumber(text string) bool {
	return text != "" && strings.ContainsRune("0123456789+-.", rune(text[0]))
}

func parseInt(text string) (int64, bool) {
	if !mayBeNumber(text) {
		return 0, false
	}
	n, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 0, 64)
	return n, err == nil
}

// parseFloat reads a finite decimal number.
func parseFloat(text string) (float64, bool) {
	if !mayBeNumber(text) || strings.Trim(text, "0123456789+-._eE") != "" {
		return 0, false
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return f, err == nil
}

// parseWhole reads an integer, or a float that is exactly one.
func parseWhole(text string) (int64, bool) {
	if n, ok := parseInt(text); ok {
		return n, true
	}
	f, ok := parseFloat(text)
	return int64(f), ok && f == math.Trunc(f) && math.Abs(f) <= 1<<53
}

// isOctal reports whether an integer's leading zero changes its value.
func isOctal(text string, value int64) bool {
	decimal, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, 64)
	return err == nil && decimal != value
}

// installerText returns what the installer makes of unquoted text in a text field.
func installerText(text string) string {
	if b, ok := parseBool(text); ok {
		return strconv.FormatBool(b)
	}
	if !mayBeNumber(text) {
		return text
	}
	if n, ok := parseInt(text); ok {
		return strconv.FormatInt(n, 10)
	}
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return strconv.FormatUint(n, 10)
	}
	if f, ok := parseFloat(text); ok {
		return strconv.FormatFloat(f, 'g', -1, 32)
	}
	return text
}

// inTypographicQuotes finds the quotes that a word processor puts in.
func inTypographicQuotes(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text[size:])
	return strings.ContainsRune("“”„‘’", first) && strings.ContainsRune("“”‘’", last)
}

// untypedScalar reads a scalar that no schema describes. It is a boolean or a
// number only where that keeps its text.
func untypedScalar(n *source.Node) *tree.Node {
	if n.Plain && (n.Text == "true" || n.Text == "false") {
		return &tree.Node{Kind: tree.Bool, Text: n.Text}
	}
	if _, ok := parseFloat(n.Text); ok && n.Plain {
		if number, err := tree.ParseJSON([]byte(n.Text)); err == nil {
			return number
		}
	}
	return tree.NewString(n.Text)
}

// KubectlScalar reads a scalar of a manifest as kubectl would send it to a cluster.
func KubectlScalar(n *source.Node) *tree.Node {
	if !n.Plain {
		return tree.NewString(n.Text)
	}
	if b, ok := parseBool(n.Text); ok {
		return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(b)}
	}
	if i, ok := parseWhole(n.Text); ok {
		return &tree.Node{Kind: tree.Number, Text: strconv.FormatInt(i, 10)}
	}
	value := untypedScalar(n)
	if f, ok := parseFloat(n.Text); ok && (value.Kind != tree.Number || strings.ContainsAny(n.Text, "eE")) {
		return &tree.Node{Kind: tree.Number, Text: strconv.FormatFloat(f, 'f', -1, 64)}
	}
	return value
}
