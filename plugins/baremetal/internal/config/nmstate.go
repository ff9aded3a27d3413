package config

import (
	"bytes"
	"encoding/json"
	"maps"

	"github.com/capigen/capigen/sdk"
)

// decodeNMState keeps every digit of a number. As anywhere in the config, a key that is null is absent.
func decodeNMState(data json.RawMessage) (state any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&state) // it fails only if there is no data
	dropNulls(state)
	return state
}

func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, child any) bool { return child == nil })
		for _, child := range value {
			dropNulls(child)
		}
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

// validateNetworkConfig checks the little that the installer does of NMState. It quotes
// no value, since some are keys for 802.1X or IPsec.
func (c *Cluster) validateNetworkConfig(out *sdk.Diagnostics, h *Host) {
	if h.NMState == nil {
		return
	}
	at := h.Path.Child("networkConfig")
	state, isMapping := h.NMState.(map[string]any)
	if !isMapping {
		d := out.Error(at, sdk.CodeInvalid, "must be a mapping")
		if _, isText := h.NMState.(string); isText {
			d.Hint(`drop the "|" after the key: it makes the lines below it text`)
		}
		return
	}

	report := out.Warning
	if c.Profile.NumericMTU {
		report = out.Error
	}
	interfaces, _ := state["interfaces"].([]any)
	for i, item := range interfaces {
		settings, _ := item.(map[string]any)
		if _, isNumber := settings["mtu"].(json.Number); !isNumber && settings["mtu"] != nil {
			report(at.Child("interfaces").Index(i).Child("mtu"), sdk.CodeInvalid, "must be a number").Hint("write it with no quotes and no unit")
		}
	}
}
