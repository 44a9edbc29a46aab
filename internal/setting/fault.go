package setting

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
)

// fault is a wrong value, with the path of its key, such as "sources[2].scope".
type fault struct {
	path    string
	message string
}

func (f *fault) Error() string { return f.path + ": " + f.message }

// Faultf describes a wrong value of the key at path.
func Faultf(path, format string, args ...any) error {
	return &fault{path, fmt.Sprintf(format, args...)}
}

// KeyOf returns the outermost key of a wrong value, such as "steps" for "steps[0].pattern", or "" for another error.
func KeyOf(err error) string {
	f, ok := errors.AsType[*fault](err)
	if !ok {
		return ""
	}
	return f.path[:strings.IndexAny(f.path+".", ".[")]
}

// Within puts a parent's path before a fault's.
func Within(parent string, err error) error {
	if f, ok := errors.AsType[*fault](err); ok {
		return &fault{parent + "." + f.path, f.message}
	}
	return &fault{parent, err.Error()}
}

// Locate adds the file and line to an error.
func Locate(file string, text string, err error) error {
	if f, ok := errors.AsType[*fault](err); ok {
		// A key that is missing has no line, so its parent's is given.
		for path := "$." + f.path; path != "$"; path = path[:strings.LastIndex(path, ".")] {
			if query, err := yaml.PathString(path); err == nil {
				if node, err := query.ReadNode(strings.NewReader(text)); err == nil && node != nil {
					return fmt.Errorf("%s, line %d: %w", file, node.GetToken().Position.Line, f)
				}
			}
		}
	}
	return fmt.Errorf("%s: %w", file, err)
}
