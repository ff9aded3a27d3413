package manifest

import (
	"errors"
	"slices"
	"strings"
)

// CheckPath returns why a manifest may not have that path in an output directory, or nil.
func CheckPath(path string) error {
	const maxPart = 200 // file systems take 255 bytes, and a temporary name is longer
	parts := strings.Split(path, "/")
	switch {
	case strings.HasPrefix(path, "/"):
		return errors.New("the path is absolute")
	case slices.Contains(parts, ".."):
		return errors.New("the path leaves the output directory")
	case len(parts) < 2 || !strings.HasSuffix(path, ".yaml") || strings.Contains(strings.ToLower(path), ".yaml/"):
		return errors.New("the path is not that of a .yaml file in a directory")
	case slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxPart || !isPathPart(part) }):
		return errors.New(`each part of a path has up to 200 letters, digits, "_", "-" and ".", and starts with neither of the last two`)
	}
	return nil
}

func isPathPart(part string) bool {
	isOther := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '-' && r != '.'
	}
	return part != "" && part[0] != '-' && part[0] != '.' && !strings.ContainsFunc(part, isOther)
}
