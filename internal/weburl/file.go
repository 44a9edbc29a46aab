package weburl

import (
	"net/url"
	"path"
	"strings"
)

// An imported document that has no web address gets one made of its source and its name. Nothing fetches it.
const filePrefix = "file:///"

// OfFile returns the address of an imported file or row.
func OfFile(source, name string) string {
	named := url.URL{Path: name}
	return filePrefix + url.PathEscape(source) + "/" + strings.TrimPrefix(named.EscapedPath(), "/")
}

// IsFile reports whether an address is one that OfFile could have made.
func IsFile(address string) bool {
	if !strings.HasPrefix(address, filePrefix) || strings.ContainsAny(address, " <>\"{}|\\^`") {
		return false
	}
	_, err := url.Parse(address)
	return err == nil
}

// FileName returns the last part of an address's path, as a person would write it.
func FileName(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToValidUTF8(path.Base(u.Path), "_")
}
