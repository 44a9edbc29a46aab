package ask

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"

	"github.com/actalib/acta/lang/tokens"
)

// A Chinese term is a character, and any other is a word, so the same feature means different things in each.
var (
	//go:embed data/weights-zh.json
	chineseJSON []byte
	//go:embed data/weights-other.json
	otherJSON []byte

	chineseWeights = sync.OnceValues(func() (draft, final Weights) { return parseWeights(chineseJSON) })
	otherWeights   = sync.OnceValues(func() (draft, final Weights) { return parseWeights(otherJSON) })
)

// Weights hold what each feature counts for.
type Weights [FeatureCount]float64

// NamedWeights is the form of the files: the weights of the draft ranking and of the final one, by FeatureNames.
type NamedWeights struct {
	Draft map[string]float64 `json:"draft"`
	Final map[string]float64 `json:"final"`
}

func weightsFor(question string) (draft, final Weights) {
	if strings.ContainsFunc(question, tokens.IsHan) {
		return chineseWeights()
	}
	return otherWeights()
}

func parseWeights(data []byte) (draft, final Weights) {
	var named NamedWeights
	if err := json.Unmarshal(data, &named); err != nil {
		panic(err) // the file is compiled in, and tested
	}
	for feature, name := range FeatureNames {
		draft[feature] = named.Draft[name]
		final[feature] = named.Final[name]
	}
	return draft, final
}
