package series

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func gaps(numbers []string) string {
	all := map[string]*Series{}
	for _, number := range numbers {
		if name, counter, found := Of(number); found {
			all[name] = cmp.Or(all[name], &Series{Name: name})
			all[name].Add(counter, 1)
		}
	}
	var found []string
	for _, s := range all {
		if s.HasGaps() {
			found = append(found, fmt.Sprintf("{%s %v}", s.Name, s.Missing()))
		}
	}
	return fmt.Sprint(found)
}

func TestACounterIsHeldUntilItsLastRecordGoes(t *testing.T) {
	var s Series
	s.Add(1, 1)
	s.Add(2, 2)
	s.Add(3, 1)
	s.Add(2, -1)
	if s.HasGaps() {
		t.Errorf("%v is missing, though one record still has it", s.Missing())
	}
	s.Add(2, -1)
	if got := fmt.Sprint(s.Missing()); !s.HasGaps() || got != "[2]" {
		t.Errorf("%s is missing, want [2]", got)
	}
}

func TestGapsAreThoseOfRealSeries(t *testing.T) {
	for numbers, want := range map[string]string{
		"甲府发〔2024〕1号,甲府发〔2024〕2号,甲府发〔2024〕5号,甲府发〔2023〕9号": "[{甲府发〔2024〕#号 [3-4]}]",
		"Decreto 7/2024,Decreto 9/2024":               "[{Decreto #/2024 [8]}]",
		"Real Decreto 12/2024,Real Decreto 840/2024":  "[]",
		"№ 73-ФЗ,№ 75-ФЗ,国务院令第3号,国务院令第5号":             "[]",
		"Ley 1/2020,Ley 1/2020,Ley 3/2020,Ley 3/2020": "[]",
	} {
		if got := gaps(strings.Split(numbers, ",")); got != want {
			t.Errorf("%s: %s, want %s", numbers, got, want)
		}
	}
}
