package harvest

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// onceInRun returns the result of a trial that costs requests. Only the first visit with a key makes it, and the others wait for that one.
func onceInRun[T any](results *lru.Cache[wordingKey, func() T], key wordingKey, try func() T) T {
	result := sync.OnceValue(try)
	if earlier, isKnown, _ := results.PeekOrAdd(key, result); isKnown {
		result = earlier
	}
	return result()
}
