package ask

import (
	"encoding/json"
	"slices"
	"testing"
)

const topicClue, detailClue = 0, 1

// chapter returns consecutive articles of one act, each with some clues of equal worth.
func chapter(clues ...[]int) []Candidate {
	act := &Act{}
	candidates := make([]Candidate, len(clues))
	for place, own := range clues {
		candidates[place] = Candidate{act: act, place: place}
		for _, clue := range own {
			candidates[place].evidence = append(candidates[place].evidence, evidence{clue: clue, worth: 1, score: 1, rarity: 1, inOpening: true})
		}
	}
	return candidates
}

func TestReviewPrefersTheDetailToTheTopic(t *testing.T) {
	t.Parallel()
	candidates := chapter([]int{topicClue}, []int{topicClue}, []int{topicClue}, []int{detailClue})
	Review(candidates, Weights{})
	for _, feature := range []Feature{detailScore, openingDetail, scoreInAct} {
		topic, detail := candidates[0].Features[feature], candidates[3].Features[feature]
		if detail <= topic {
			t.Errorf("%s: %.2f for the detail, and %.2f for the topic", FeatureNames[feature], detail, topic)
		}
	}
}

func TestReviewReadsOnlyAdjacentArticles(t *testing.T) {
	t.Parallel()
	candidates := chapter([]int{topicClue}, []int{topicClue}, []int{detailClue})
	Review(candidates, Weights{})
	for place, want := range [][2]float64{{0, 1}, {1, 1}, {1, 0}} {
		f := candidates[place].Features
		got := [2]float64{f[neighboursAdd], f[neighboursRepeat]}
		if got != want {
			t.Errorf("article %d: added and repeated %v, want %v", place, got, want)
		}
	}
}

func TestAskedPenaltyLosesNothingByComingLast(t *testing.T) {
	t.Parallel()
	candidates := chapter([]int{topicClue}, []int{topicClue}, []int{topicClue})
	candidates[2].isAskedKind = true
	Review(candidates, Weights{})
	rule, penalty := candidates[1].Features[earlierChance], candidates[2].Features[earlierChance]
	if rule == 0 || penalty != 0 {
		t.Errorf("the chance of an earlier answer is %.2f for a rule, and %.2f for a penalty", rule, penalty)
	}
}

func TestWeightsAreThoseOfTheFeatures(t *testing.T) {
	t.Parallel()
	for _, file := range [][]byte{chineseJSON, otherJSON} {
		var named NamedWeights
		if err := json.Unmarshal(file, &named); err != nil {
			t.Fatal(err)
		}
		for name := range named.Final {
			if !slices.Contains(FeatureNames[:], name) {
				t.Errorf("%q is no feature", name)
			}
		}
		if named.Final["standing"] <= 0 {
			t.Error("an act that has ended would come before one in force")
		}
	}
}
