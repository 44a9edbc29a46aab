package diff

import (
	"cmp"
	"slices"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/lang/tokens"
)

const (
	// minLikeness is the share of word pairs that an article keeps when it is rewritten rather than replaced.
	minLikeness = 0.3
	// sameNumberBonus lets an article keep its partner through a heavier rewriting while its number stays.
	sameNumberBonus = 0.15
	// A pair of words that more units than this have tells nothing of which is which, and costs much to count.
	maxHolders = 40
)

// pair returns, for each later unit, the index of the earlier one that it comes from, or -1.
func pair(before, after []unit) []int {
	partners := slices.Repeat([]int{-1}, len(after))
	taken := make([]bool, len(before))
	// Equal words under an equal number come first, since "(Derogado)" is the text of many articles.
	for _, numberCounts := range []bool{true, false} {
		keyOf := func(u unit) unit {
			if numberCounts {
				return unit{id: u.id, text: withoutSpaces(u.text)}
			}
			return unit{text: withoutSpaces(u.text)}
		}
		waiting := map[unit][]int{}
		for i, u := range before {
			if !taken[i] {
				waiting[keyOf(u)] = append(waiting[keyOf(u)], i)
			}
		}
		for j, u := range after {
			if queue := waiting[keyOf(u)]; partners[j] < 0 && len(queue) > 0 {
				partners[j], taken[queue[0]] = queue[0], true
				waiting[keyOf(u)] = queue[1:]
			}
		}
	}
	for _, c := range likePairs(before, after, partners, taken) {
		if partners[c.after] < 0 && !taken[c.before] {
			partners[c.after], taken[c.before] = c.before, true
		}
	}
	return partners
}

type likePair struct {
	before, after int
	likeness      float64
}

// likePairs returns the pairs of unpaired units that are alike, the most alike first.
func likePairs(before, after []unit, partners []int, taken []bool) []likePair {
	holders := map[ident.Key][]int{}
	sets := make([][]ident.Key, len(before))
	for i, u := range before {
		if taken[i] {
			continue
		}
		sets[i] = wordPairs(u.text)
		for _, key := range sets[i] {
			holders[key] = append(holders[key], i)
		}
	}
	var found []likePair
	for j, u := range after {
		if partners[j] >= 0 {
			continue
		}
		own := wordPairs(u.text)
		for _, i := range likeliest(own, holders) {
			likeness := 2 * float64(countShared(own, sets[i])) / float64(len(own)+len(sets[i]))
			if u.id != "" && u.id == before[i].id {
				likeness += sameNumberBonus
			}
			if likeness >= minLikeness && (u.id == "") == (before[i].id == "") {
				found = append(found, likePair{i, j, likeness})
			}
		}
	}
	slices.SortFunc(found, func(a, b likePair) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.after, b.after), cmp.Compare(a.before, b.before))
	})
	return found
}

// likeliest returns the few earlier units that share the most of a unit's rarer word pairs.
func likeliest(own []ident.Key, holders map[ident.Key][]int) []int {
	const few = 8
	shared := map[int]int{}
	var units []int
	for _, key := range own {
		if len(holders[key]) > maxHolders {
			continue
		}
		for _, i := range holders[key] {
			if shared[i] == 0 {
				units = append(units, i)
			}
			shared[i]++
		}
	}
	slices.SortFunc(units, func(a, b int) int { return cmp.Or(cmp.Compare(shared[b], shared[a]), cmp.Compare(a, b)) })
	return units[:min(len(units), few)]
}

// wordPairs returns the sorted hashes of each two words that follow one another.
func wordPairs(text string) []ident.Key {
	var keys []ident.Key
	previous := ""
	for word := range tokens.Units(text) {
		keys = append(keys, ident.KeyOf(previous+" "+word.Text))
		previous = word.Text
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func countShared(a, b []ident.Key) (n int) {
	for _, key := range a {
		if _, found := slices.BinarySearch(b, key); found {
			n++
		}
	}
	return n
}
