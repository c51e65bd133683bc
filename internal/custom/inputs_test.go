package custom

import (
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/testenv"
)

// from10 is a validator, and bySeed a generator of the cases 50 to 99.
var (
	from10 = onNumber(func(n int) engine.Outcome {
		if n < 10 {
			return exits(43, "too small")
		}
		return exits(42, "")
	})
	bySeed script = func(call run.Call) engine.Outcome { return prints(50 + numberIn(call.Args[0])%50) }
)

func TestACounterexampleStaysLegal(t *testing.T) {
	spec := Spec{References: named("right"), Validators: named("from10")}
	fakes := programs{"right": right, "from10": from10}
	judge(t, spec, fakes, wrongFrom(0)).wantWA(t, "10")

	wrongIfIllegal := onNumber(func(n int) engine.Outcome { return prints(2 * max(n, 10)) })
	r := judge(t, spec, fakes, wrongIfIllegal)
	if r.wantPass(t); r.Invalid == 0 || r.FirstInvalid.Error() != "the validator from10 rejects it: too small" {
		t.Errorf("%+v", r.Tally)
	}
}

func TestAValidatorThatRunsOutOfTimeHasNotSaidNo(t *testing.T) {
	fakes := programs{"right": right, "slow": func(run.Call) engine.Outcome { return engine.Outcome{Ending: engine.OutOfTime} }}
	judge(t, Spec{References: named("right"), Validators: named("slow")}, fakes, right).wantNoVerdict(t, "slow failed: TLE")
}

func TestAValidatorGetsItsGroupsArguments(t *testing.T) {
	upTo := func(call run.Call) engine.Outcome {
		if numberIn(call.Stdin) > numberIn(call.Args[0]) {
			return exits(0, "") // which is a refusal in a package
		}
		return exits(kattisRight, "")
	}
	small, large := &Group{ValidatorArgs: map[string][]string{"upTo": {"9"}}}, &Group{ValidatorArgs: map[string][]string{"upTo": {"50"}}}
	spec := Spec{Validators: []Program{{Path: "upTo", IsKattis: true}}, Groups: []*Group{small, large}}
	inputs := testenv.Must(open(t, spec, ToValidate, programs{"upTo": upTo})).inputs
	for _, row := range []struct {
		input   string
		group   *Group
		isLegal bool
	}{{"9", small, true}, {"10", small, false}, {"10", large, true}, {"10", nil, true}, {"51", nil, false}} {
		err := inputs.Validate(t.Context(), engine.TestCase{Case: inputs.CaseOf("test", row.input), Group: row.group})
		if (err == nil) != row.isLegal {
			t.Errorf("%+v: got %v", row, err)
		}
	}
}

func TestCaveats(t *testing.T) {
	promise, none := described(description+`; promise "n is at least 10"`), &describe.Inputs{}
	const guessed, promised = "a layout that was guessed", "keeps the promise: n is at least 10"
	fakes := programs{"right": right, "from10": from10, "bySeed": bySeed, "refuses": func(run.Call) engine.Outcome { return exits(1, "") }}
	for why, row := range map[string]struct {
		spec Spec
		want string
	}{
		"a plain description":          {Spec{}, ""},
		"a promise":                    {Spec{Inputs: promise}, promised},
		"a promise that is checked":    {Spec{Inputs: promise, Validators: named("from10")}, ""},
		"a validator that is not used": {Spec{Inputs: promise, Validators: found("from10"), HasUnusedValidator: true}, promised},
		"one that does not build":      {Spec{Inputs: promise, Validators: found("broken")}, promised},
		"a generator alone":            {Spec{Inputs: none, Generators: named("bySeed")}, guessed},
		"a generator and a validator":  {Spec{Inputs: none, Generators: named("bySeed"), Validators: named("from10")}, ""},
		"one that refuses every case":  {Spec{Inputs: none, Generators: found("bySeed"), Validators: found("refuses")}, guessed},
	} {
		t.Run(why, func(t *testing.T) {
			row.spec.References = named("right")
			p := testenv.Must(open(t, row.spec, ToJudge, fakes))
			for range engine.Sample(p.inputs, 1, 4) { // so that a folder's validator has cases to be tried on
				continue
			}
			tc := engine.TestCase{Case: p.inputs.CaseOf("test", "20\n")}
			if got := p.inputs.Caveat(tc); got.IsZero() != (row.want == "") || !strings.Contains(got.String(), row.want) {
				t.Errorf("a shrunk case has the caveat %q, want %q", got, row.want)
			}
			tc.Origin = engine.Saved
			if got := p.inputs.Caveat(tc); got.IsZero() != (row.want == "") {
				t.Errorf("a saved case has the caveat %q", got)
			}
			tc.Origin = engine.Given
			if got := p.inputs.Caveat(tc); !got.IsZero() {
				t.Errorf("a given case has the caveat %q", got)
			}
		})
	}
}

func TestAFaultyGeneratorIsNamed(t *testing.T) {
	fakes := programs{
		"right":    right,
		"bySeed":   bySeed,
		"crashes":  func(run.Call) engine.Outcome { return exits(3, "") },
		"silent":   func(run.Call) engine.Outcome { return engine.Outcome{} },
		"constant": func(run.Call) engine.Outcome { return prints(5) },
		"invalid":  func(call run.Call) engine.Outcome { return prints(100 + numberIn(call.Args[0])) },
	}
	for path, want := range map[string]string{
		"crashes":  "the generator crashes failed: exit status 3",
		"silent":   "the generator silent printed nothing",
		"constant": "keeps printing the same case",
		"invalid":  "printed an invalid case",
	} {
		t.Run(path, func(t *testing.T) {
			judge(t, Spec{References: named("right"), Generators: named(path)}, fakes, right).wantNoVerdict(t, want)
			// A folder can do without it.
			r := judge(t, Spec{References: named("right"), Generators: found(path, "bySeed")}, fakes, right)
			if r.wantPass(t); !strings.Contains(r.FirstInvalid.Error(), want) {
				t.Errorf("the first discarded case: %v", r.FirstInvalid)
			}
		})
	}
}

// originsOf runs a guide, and spells where each case came from. A generator's cases take so long.
func originsOf(t *testing.T, spec Spec, count int, generatorTakes time.Duration) (origins string) {
	spec.References, spec.Generators = named("right"), named("bySeed")
	p := testenv.Must(open(t, spec, ToJudge, programs{"right": right, "bySeed": bySeed}))
	guide := p.inputs.NewGuide(engine.GuideOptions{Seed: 1})
	for i := range count {
		r := engine.Run{TestCase: testenv.Must(guide.Plan(i, 0).Make())}
		if r.Origin == engine.Given {
			origins, r.Took = origins+"g", generatorTakes
		} else {
			origins += "d"
		}
		guide.Learn(i, r, nil)
	}
	return origins
}

func TestTheGuideSharesTimeBetweenADescriptionAndAGenerator(t *testing.T) {
	for want, got := range map[string]string{
		"dgdgdgdg": originsOf(t, Spec{}, 8, time.Millisecond),
		"dgdgdddd": originsOf(t, Spec{}, 8, 600*time.Millisecond),
		"gggggggg": originsOf(t, Spec{Inputs: &describe.Inputs{}}, 8, time.Second),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
