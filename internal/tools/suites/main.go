// Command suites writes the built-in suites, their probes and a counterexample for
// each fault. The same source always gives the same bytes. It is `make suites`.
//
//	go run ./internal/tools/suites TESTDATA [ID...]
package main

import (
	"context"
	"errors"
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
	for _, g := range problems {
		group.Go(func() error {
			if err := rebuild(context.Background(), g, testdata); err != nil {
				return fmt.Errorf("%s: %w", g.Facts().ID, err)
			}
			log.Print("wrote the suite of ", g.Facts().ID)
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
		g, err := games.Lookup(id)
		if err != nil {
			return nil, err
		}
		problems = append(problems, g)
	}
	return problems, nil
}

// rebuild writes the files of one problem by the plan for its game.
func rebuild(ctx context.Context, g game.Game, testdata string) error {
	switch g.Facts().ID {
	case "12100", "12094":
		return build(ctx, g, planTiles, testdata)
	case "17780", "17837":
		return build(ctx, g, planStacks, testdata)
	default:
		return errors.New("no plan is written for this problem")
	}
}

func build[C game.Case[C]](ctx context.Context, g game.Game, makePlan func(*builder[C]) plan[C], testdata string) error {
	b := newBuilder[C](g)
	p := makePlan(b)
	probes, err := b.chooseProbes(ctx, p)
	if err != nil {
		return err
	}
	cases, err := b.chooseSuite(p, probes)
	if err != nil {
		return err
	}
	return b.write(testdata, cases, probes)
}
