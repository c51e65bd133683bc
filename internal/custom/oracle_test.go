package custom

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
)

func TestAFaultyReferenceBlamesNobody(t *testing.T) {
	var calls atomic.Int64
	fakes := programs{
		"right":     right,
		"wrong":     wrongFrom(50),
		"overflows": wrongFrom(50),
		"unsteady":  func(run.Call) engine.Outcome { return prints(-calls.Add(1)) },
		"silent":    func(run.Call) engine.Outcome { return engine.Outcome{} },
		"crashes":   func(run.Call) engine.Outcome { return exits(1, "") },
	}
	for want, spec := range map[string]Spec{
		"the reference overflows is at fault: signed integer overflow": {References: named("overflows")},
		"the reference unsteady gave two answers":                      {References: named("unsteady")},
		"the references right and wrong differ":                        {References: named("right", "wrong")},
		"the references wrong and right differ":                        {Candidates: found("wrong", "broken", "right")},
		"the reference silent prints nothing":                          {References: named("silent")},
		"the reference crashes gave no answer":                         {References: named("crashes")},
		"the reference broken does not build":                          {References: named("broken")},
	} {
		t.Run(want, func(t *testing.T) { judge(t, spec, fakes, right).wantNoVerdict(t, want) })
	}
}

func TestAWrongProgramIsStillFoundWhereTheReferenceIsSound(t *testing.T) {
	wrongOnFive := onNumber(func(n int) engine.Outcome {
		if n == 5 {
			return prints(0)
		}
		return prints(2 * n)
	})
	judge(t, Spec{References: named("overflows")}, programs{"overflows": wrongFrom(97)}, wrongOnFive).wantWA(t, "5")
}

func TestASecondReferenceThatAgreesOutweighsTheSanitizers(t *testing.T) {
	fakes := programs{"overflows": wrongFrom(50), "agrees": wrongFrom(50)}
	judge(t, Spec{Candidates: found("overflows", "agrees")}, fakes, right).wantWA(t, "50")
	judge(t, Spec{References: named("overflows", "overflows")}, fakes, right).wantWA(t, "50")
}

func TestASecondReferenceAnswersWhereTheFirstCannot(t *testing.T) {
	fakes := programs{"right": right, "fragile": onNumber(func(n int) engine.Outcome {
		if n >= 30 {
			return exits(1, "")
		}
		return prints(2 * n)
	})}
	alone := judge(t, Spec{References: named("fragile")}, fakes, wrongFrom(40))
	if alone.wantPass(t); alone.Unanswered() == 0 {
		t.Error("no case was counted as unanswered")
	}
	judge(t, Spec{References: named("fragile", "right")}, fakes, wrongFrom(40)).wantWA(t, "40")
}

func TestAFoldersReferenceThatDoesNotBuildIsNamedAndReplaced(t *testing.T) {
	r := judge(t, Spec{Candidates: found("broken", "right")}, programs{"right": right}, wrongFrom(7))
	if r.wantWA(t, "7"); !strings.Contains(r.notes, "Not used: the reference broken does not build: a syntax error") {
		t.Errorf("the notes are %s", r.notes)
	}
}

// This one builds a real program, so that the sanitizers themselves are tested too.
func TestAReferenceInCThatOverflowsBlamesNobody(t *testing.T) {
	testenv.Need(t, "gcc")
	t.Setenv("REFUTE_CACHE", t.TempDir())
	cache := testenv.Must(lang.OpenCache())
	defer cache.Close()
	path := filepath.Join(t.TempDir(), "narrow.c")
	const source = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + n); }\n"
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	spec := Spec{Inputs: described("n in 0..2e9"), References: named(path)}
	p := New(t.Context(), spec, ToJudge, Options{Jobs: 2, Cache: func() (*lang.Cache, error) { return cache, nil }})
	defer p.Close()
	if err := p.Build(); err != nil {
		t.Fatal(err)
	}
	for input, want := range map[string]string{"1000\n": "<nil>", "2000000000\n": "narrow.c:2: signed integer overflow"} {
		c := spec.Inputs.CaseOf("test", input)
		answer := testenv.Must(p.Engine().Oracle.Answer(t.Context(), c, engine.FullEffort))
		err := p.Engine().Oracle.Confirm(t.Context(), engine.TestCase{Case: c, Answer: answer.Text, Trust: engine.Computed})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("on %s: got %v, want %s", input, err, want)
		}
	}
}

func TestAProblemSaysWhatItLacksForAUse(t *testing.T) {
	anyOutput := described(description + "; output any")
	for _, row := range []struct {
		spec Spec
		use  Use
		want string
	}{
		{Spec{}, ToJudge, "<nil>"},
		{Spec{Candidates: found("broken")}, ToJudge, "give --reference"},
		{Spec{}, ToSolve, "give --reference"},
		{Spec{Inputs: anyOutput, References: named("right")}, ToJudge, "only with a --checker"},
		{Spec{Inputs: anyOutput, References: named("right")}, ToExport, "<nil>"},
		{Spec{Inputs: &describe.Inputs{}}, ToValidate, "no validator that can be run"},
		{Spec{References: named("broken")}, ToPrintCases, "<nil>"},
		{Spec{Validators: found("broken")}, ToValidate, "the validator broken does not build"},
	} {
		if _, err := open(t, row.spec, row.use, programs{"right": right}); !strings.Contains(fmt.Sprint(err), row.want) {
			t.Errorf("use %d of %+v: got %v, want %s", row.use, row.spec, err, row.want)
		}
	}
}
