package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

// withAllHeaders returns a source of testdata as a contestant would have it, with a comment that makes it new to the cache.
func withAllHeaders(name string, version int) []byte {
	text := testenv.Must(os.ReadFile("testdata/" + name))
	return fmt.Appendf(nil, "#include <bits/stdc++.h>\n%s// version %d\n", text, version)
}

// BenchmarkEditAndRerun compares the time from saving a wrong C++ file to the end of its report with that of building it.
func BenchmarkEditAndRerun(b *testing.B) {
	const warmUps, rounds = 2, 5 // the second run precompiles the header
	testenv.Need(b, "g++")
	refute := buildRefute(b, "")
	b.Setenv("REFUTE_CACHE", b.TempDir())
	var byRefute, byCompiler float64
	for version := range warmUps + rounds {
		wrong := strings.Replace(string(withAllHeaders("linear.cpp", version)), "best = -2e18", "best = 0", 1)
		source := writeTemp(b, "main.cpp", []byte(wrong))
		took, _ := judge(b, `"WA"`, refute, "stress", source, "--fix", "off",
			"--reference", "testdata/brute.cpp", "--input", "n in 1..1e5; a[n] in -1e9..1e9")
		if version >= warmUps {
			byRefute += took
			byCompiler += seconds(func() { output(b, "", "g++", "-O2", source, "-o", source+".built") })
		}
	}
	report(b, byRefute/byCompiler, "x-as-long-as-g++")
}

// BenchmarkSlowReference compares the cases that a budget gives with a quadratic reference and with a linear one.
func BenchmarkSlowReference(b *testing.B) {
	refute := buildRefute(b, "")
	for extension, slow := range map[string]string{".cpp": "brute", ".py": "quadratic"} {
		b.Run(extension[1:], func(b *testing.B) {
			casesWith := func(reference string) (cases, took float64) {
				stress := []string{refute, "stress", "testdata/linear.cpp", "--reference", "testdata/" + reference + extension}
				stress = append(stress, "--input", "n in 1..1e5; a[n] in -1e9..1e9")
				judge(b, passes, append(stress, "--size", "1", "--count", "1")...) // which builds them
				took, count := judge(b, passes, append(stress, "--budget", "4s")...)
				return float64(count), took
			}
			linear, _ := casesWith("linear")
			quadratic, took := casesWith(slow)
			report(b, quadratic/linear, "x-cases")
			report(b, took, "s-for-4s")
		})
	}
}

// BenchmarkFirstRun compares the first run on a folder as testcase.ac has them with building its programs one after another.
func BenchmarkFirstRun(b *testing.B) {
	testenv.Need(b, "g++")
	refute, dir := buildRefute(b, ""), b.TempDir()
	b.Setenv("REFUTE_CACHE", b.TempDir())
	const generator = `#include <bits/stdc++.h>
int main(int, char **argv) {
  std::mt19937 random(std::stoul(argv[1]));
  int n = 1 + random() %% %d;
  std::cout << n << "\n";
  for (int i = 0; i < n; i++) std::cout << int(random() %% 201) - 100 << " \n"[i + 1 == n];
}
`
	programs := map[string][]byte{
		"correct_1.cpp": withAllHeaders("linear.cpp", 1), "correct_2.cpp": withAllHeaders("brute.cpp", 1),
		"generator_small.cpp": fmt.Appendf(nil, generator, 5), "generator_large.cpp": fmt.Appendf(nil, generator, 1000),
		"validator.cpp": withAllHeaders("validate.cpp", 1), "main.cpp": withAllHeaders("linear.cpp", 2),
	}
	var inTurn float64
	for name, text := range programs {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, text, 0o644); err != nil {
			b.Fatal(err)
		}
		inTurn += seconds(func() { output(b, "", "g++", "-O2", path, "-o", filepath.Join(b.TempDir(), "built")) })
	}
	took, _ := judge(b, passes, refute, "verify", dir, filepath.Join(dir, "main.cpp"), "--count", "20")
	report(b, took/inTurn, "x-as-long-as-builds")
}
