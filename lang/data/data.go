// Package data embeds what Acta knows of each language: one folder per ISO 639-1
// code. README.md in this folder describes the files.
package data

import (
	"embed"
	"io"
	"iter"
	"strings"
)

//go:embed languages.txt */words.txt */sectors.txt */dictionary.dawg
var files embed.FS

// Read returns a file, or "" when there is none.
func Read(name string) string {
	file, err := files.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	// Embedded files cannot fail to be read.
	info, _ := file.Stat()
	var content strings.Builder
	content.Grow(int(info.Size()))
	_, _ = io.Copy(&content, file)
	return content.String()
}

// Lines yields each line of a word list with the name of its [section].
func Lines(content string) iter.Seq2[string, string] {
	return func(yield func(section, line string) bool) {
		section := ""
		for line := range strings.Lines(content) {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				section = strings.Trim(line, "[]")
			case !yield(section, line):
				return
			}
		}
	}
}

// Words yields each word of a word list with the name of its [section]. Spaces
// part the words; an underscore stands for a space within one.
func Words(content string) iter.Seq2[string, string] {
	return func(yield func(section, word string) bool) {
		for section, line := range Lines(content) {
			for word := range strings.FieldsSeq(line) {
				if !yield(section, strings.ReplaceAll(word, "_", " ")) {
					return
				}
			}
		}
	}
}
