package frontier

import "slices"

// Besides what is new, a run spends minBudget requests on pages that it knows, or one for each budgetDivisor of them if that is more.
const (
	minBudget     = 20
	budgetDivisor = 50
	// RecentRuns is how many runs it takes at most to come round to each of the newest documents.
	RecentRuns = 3
)

// Budget returns the requests that a run spends on known pages.
func Budget(known int) int { return max(minBudget, known/budgetDivisor) }

// Share is the part of a budget that each of the three queues of Rechecks is sure of.
func Share(budget int) int { return (budget + 2) / 3 }

// Rechecks are the known pages that this run has not fetched, each queue the longest unchecked first.
type Rechecks struct {
	// Recent holds the newest documents, Lists the lists' deeper pages, and Documents all documents.
	Recent, Lists, Documents []Task
	// Suspects were stored in doubt and have been read only once. They may be walls, so they go before the other documents.
	Suspects []Task
}

// Choose spends a budget: first a share on each queue, and then what is left on any.
func (r Rechecks) Choose(budget int) []Task {
	var chosen []Task
	taken := map[string]bool{}
	left := budget
	spend := func(queue []Task, allowance int) {
		for _, task := range queue {
			// A page whose files cost more than a whole budget would otherwise never have its turn.
			cost := min(max(len(task.Seen), 1), Share(budget)-1)
			if taken[task.Key] || cost > min(allowance, left) {
				continue
			}
			taken[task.Key] = true
			chosen = append(chosen, task)
			allowance -= cost
			left -= cost
		}
	}
	leastRelatedFirst := func(a, b Task) int { return a.Content.Echo - b.Content.Echo }
	suspects := slices.SortedStableFunc(slices.Values(r.Suspects), leastRelatedFirst)
	queues := [][]Task{r.Recent, r.Lists, slices.Concat(suspects, r.Documents)}
	for _, queue := range queues {
		spend(queue, Share(budget))
	}
	for _, queue := range slices.Concat(queues[1:], queues[:1]) {
		spend(queue, left)
	}
	return chosen
}
