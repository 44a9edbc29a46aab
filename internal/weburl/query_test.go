package weburl

import (
	"slices"
	"testing"
)

func FuzzParameters(f *testing.F) {
	f.Add("https://example.org/2024/list.do?page=2&sid=0123456789abcdef01234567#/route?a=1")
	f.Fuzz(func(t *testing.T, link string) {
		address, err := Canonical(link)
		if err != nil {
			return
		}
		Shape(address)
		session := SessionIn([]string{address, address})
		if session == "" {
			return
		}
		_, left := Parameters(Without(address, func(parameter string) bool { return parameter == session }))
		if slices.Contains(left, session) {
			t.Errorf("%s keeps %s", address, session)
		}
	})
}
