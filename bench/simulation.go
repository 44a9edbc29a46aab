package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/actalib/acta/internal/testenv/simulation"
)

// benchSimulation plays seeds that the tests do not, and tells the story of each that fails.
func benchSimulation() error {
	const firstSeed, seeds = 10_000, 1000
	var articles, strikes, kills, disguised, failed int
	healedAfter := make([]int, simulation.MaxHealingRuns+1)
	for seed := uint64(firstSeed); seed < firstSeed+seeds; seed++ {
		folder := must(os.MkdirTemp("", "acta-bench-"))
		result, err := simulation.Run(context.Background(), seed, acta(), folder)
		err = errors.Join(err, os.RemoveAll(folder))
		articles += result.Articles
		strikes += result.Strikes
		kills += result.Kills
		if result.WasDisguised {
			disguised++
		}
		if err != nil {
			failed++
			fmt.Printf("Seed %d: %v\n\n- %s\n\n", seed, err, strings.Join(result.Story, "\n- "))
			continue
		}
		healedAfter[result.HealingRuns]++
	}
	fmt.Printf("%d seeds, %d articles, %d outages and walls, %d kills: %d seeds failed.\n\n", seeds, articles, strikes, kills, failed)
	fmt.Printf("In %d seeds a wall kept the titles of too few pages to be told from them, and had only to heal.\n\n", disguised)
	fmt.Println("| Healthy runs until the library equals the portal | Seeds |\n|---|---|")
	for runs := 1; runs < len(healedAfter); runs++ {
		fmt.Printf("| %d | %d |\n", runs, healedAfter[runs])
	}
	return nil
}
