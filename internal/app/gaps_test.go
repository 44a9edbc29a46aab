package app

import (
	"fmt"
	"strings"
	"testing"
)

func TestGapsAreThoseOfRealSeries(t *testing.T) {
	for numbers, want := range map[string]string{
		"甲府发〔2024〕1号,甲府发〔2024〕2号,甲府发〔2024〕5号,甲府发〔2023〕9号": "[{甲府发〔2024〕#号 [3-4]}]",
		"Decreto 7/2024,Decreto 9/2024":               "[{Decreto #/2024 [8]}]",
		"Real Decreto 12/2024,Real Decreto 840/2024":  "[]",
		"№ 73-ФЗ,№ 75-ФЗ,国务院令第3号,国务院令第5号":             "[]",
		"Ley 1/2020,Ley 1/2020,Ley 3/2020,Ley 3/2020": "[]",
	} {
		if got := fmt.Sprint(gaps(strings.Split(numbers, ","))); got != want {
			t.Errorf("%s: %s, want %s", numbers, got, want)
		}
	}
}
