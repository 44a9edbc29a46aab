package law

import "testing"

func TestAnItemsLabelFollowsItsHolders(t *testing.T) {
	for _, c := range []struct{ outer, inner, want string }{
		{"", "2.", "2."},
		{"三、", "（二）", "三、（二）"},
		{"三、（二）", "1.", "三、（二）1."},
		{"ANEXO I", "2.", "ANEXO I, 2."},
		{"ANEXO I, 2.", "a)", "ANEXO I, 2, a)"},
	} {
		if got := joinLabels(c.outer, c.inner); got != c.want {
			t.Errorf("%q and %q give %q, want %q", c.outer, c.inner, got, c.want)
		}
	}
}
