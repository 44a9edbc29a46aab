package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/testenv/simulation"
)

// benchSimulation plays seeds that the tests do not, and tells the story of each that fails.
func benchSimulation() error {
	const firstSeed, seeds, atOnce = 20_000, 1000, 6
	results, errs := make([]simulation.Result, seeds), make([]error, seeds)
	var playing errgroup.Group
	playing.SetLimit(atOnce)
	for i := range seeds {
		playing.Go(func() error {
			folder := must(os.MkdirTemp("", "acta-bench-"))
			results[i], errs[i] = simulation.Run(context.Background(), uint64(firstSeed+i), acta(), folder)
			return os.RemoveAll(folder)
		})
	}
	if err := playing.Wait(); err != nil {
		return err
	}

	var articles, strikes, kills, disguised, failed int
	healedAfter := make([]int, simulation.MaxHealingRuns+1)
	for i, result := range results {
		articles += result.Articles
		strikes += result.Strikes
		kills += result.Kills
		if result.WasDisguised {
			disguised++
		}
		if errs[i] != nil {
			failed++
			fmt.Printf("Seed %d: %v\n\n- %s\n\n", firstSeed+i, errs[i], strings.Join(result.Story, "\n- "))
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
