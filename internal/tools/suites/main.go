// Command suites writes the built-in suites, their probes and a counterexample for
// each fault, byte for byte from a seed. It is `make suites`.
//
//	go run ./internal/tools/suites TESTDATA [ID...]
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: suites TESTDATA [ID...]")
	}
	testdata := os.Args[1]
	problems, err := chosen(os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	var group errgroup.Group
	for _, p := range problems {
		group.Go(func() error {
			if err := p.RebuildSuite(context.Background(), testdata); err != nil {
				return fmt.Errorf("%s: %w", p.Facts().ID, err)
			}
			log.Print("wrote the suite of ", p.Facts().ID)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
}

func chosen(ids []string) (problems []game.Game, err error) {
	if len(ids) == 0 {
		return games.All, nil
	}
	for _, id := range ids {
		p, err := games.Lookup(id)
		if err != nil {
			return nil, err
		}
		problems = append(problems, p)
	}
	return problems, nil
}
