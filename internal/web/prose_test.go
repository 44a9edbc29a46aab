package web

import (
	"slices"
	"testing"

	"github.com/actalib/acta/document"
)

func TestEachProvisionBeginsAParagraph(t *testing.T) {
	got := linesOf("序\n　第一条 甲。第二条 乙。", []document.Provision{{Start: 3}, {Start: 3}, {Start: 9}})
	if want := []string{"序\n", "　第一条 甲。", "第二条 乙。"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}
