package embedded

import "slices"

// best keeps the first n of the values added to it, without sorting them all.
type best[T any] struct {
	n      int
	order  func(a, b T) int
	values []T
	full   bool
}

func newBest[T any](n int, order func(a, b T) int) *best[T] {
	return &best[T]{n: n, order: order}
}

func (b *best[T]) add(value T) {
	if b.full && b.order(value, b.values[b.n-1]) >= 0 {
		return
	}
	b.values = append(b.values, value)
	if len(b.values) >= 2*b.n {
		b.values, b.full = b.sorted(), true
	}
}

func (b *best[T]) sorted() []T {
	slices.SortFunc(b.values, b.order)
	return b.values[:min(len(b.values), b.n)]
}
