package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var (
	flagTags = []string{"required", "secret", "deprecated", "allowEmpty", "noEffect"}
	ownTags  = slices.Concat(flagTags, []string{
		"json", "doc", "enum", "min", "max", "default", "merge", "pattern", "minLength", "maxLength", "since", "until", "enumSince",
	})
	// foreignTags belong to other libraries, and are one slip away from one of ours.
	foreignTags = []string{"bson", "hjson", "json5", "jsonb", "bin", "in", "enums"}
)

// checkTags finds a tag that was meant to be one of ours and would have no effect. Any
// other tag may be another library's.
func checkTags(tag reflect.StructTag) error {
	for rest := strings.TrimSpace(string(tag)); rest != ""; {
		key, after, _ := strings.Cut(rest, ":")
		end := quotedLength(after)
		if end == 0 || strings.ContainsAny(key, ` "`) {
			return checkUnread(rest)
		}
		if err := checkTag(tag, key); err != nil {
			return err
		}
		rest = strings.TrimLeft(after[end:], " ")
	}
	return nil
}

// quotedLength returns the length of the quoted text that s starts with, or 0. Like package
// reflect, it does not mind what is escaped.
func quotedLength(s string) int {
	for i := 1; i < len(s) && s[0] == '"'; i++ {
		switch s[i] {
		case '"':
			return i + 1
		case '\\':
			i++
		}
	}
	return 0
}

// checkUnread checks the end of a tag, from where package reflect has given up on it.
func checkUnread(rest string) error {
	for word := range strings.FieldsSeq(rest) {
		if key, _, _ := strings.Cut(word, ":"); slices.Contains(ownTags, key) {
			return fmt.Errorf("the tag %s is not read, since `%s` is not in the form key:\"value\"", key, rest)
		}
	}
	return nil
}

func checkTag(tag reflect.StructTag, key string) error {
	value, readable := tag.Lookup(key)
	if !readable && key != "doc" && slices.Contains(ownTags, key) {
		return fmt.Errorf("the tag %s is not a Go string: write each backslash twice", key)
	}
	if slices.Contains(flagTags, key) && value != "true" && slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value)) {
		return fmt.Errorf(`the tag %s:%q has no effect; did you mean %[1]s:"true"?`, key, value)
	}
	if slices.Contains(ownTags, key) || slices.Contains(foreignTags, key) {
		return nil
	}
	for _, own := range ownTags {
		if _, has := tag.Lookup(own); isSlip(strings.ToLower(key), strings.ToLower(own)) && !has {
			return fmt.Errorf("the tag %s has no effect; did you mean %s?", key, own)
		}
	}
	return nil
}

// isSlip reports whether typed is word but for one character, or two neighbors swapped.
func isSlip(typed, word string) bool {
	for i := 1; i < len(typed); i++ {
		if typed[:i-1]+typed[i:i+1]+typed[i-1:i]+typed[i+1:] == word {
			return true
		}
	}
	return levenshtein.ComputeDistance(typed, word) <= 1
}
