package lang

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/edit"
)

// A bundle of Java has each copy in a package of its own, without the classes and the static
// methods that it never uses.

var (
	//go:embed assets/RefuteCompiler.java
	javaCompiler string
	//go:embed assets/RefuteBundle.java
	javaChooser string
)

var javaBundler = bundler{size: 120, isSerial: true, build: bundleJava}

// loopGuard ends a run that is out of time. A thread of the JVM cannot be stopped from outside.
const loopGuard = "refute.RefuteBundle.hasTime()"

var packageLine = regexp.MustCompile(`(?m)^\s*package\s+[\w.]+\s*;`)

func packageOf(number int) string { return fmt.Sprint("copy", number) }

func bundleJava(j *job, source *edit.Source, edits []edit.Edit) (*Bundle, error) {
	name := cmp.Or(publicClass(j.source), "Main")
	common := edit.Merge(source.UnusedCode(), source.LoopGuards(loopGuard))
	files := map[string]string{"sources/refute/RefuteBundle.java": javaChooser}
	for number, e := range edits {
		text := edit.Apply(source.Text, edit.Merge(e.Changes, common))
		folder, header := "sources/"+packageOf(number)+"/", "package "+packageOf(number)+"; "
		files[folder+name+".java"] = header + packageLine.ReplaceAllString(text, "")
		for _, companion := range j.classes {
			files[folder+companion] = header + j.readBeside(companion)
		}
	}
	dir, err := j.compileWhatCompiles(files)
	if err != nil {
		return nil, err
	}
	failed, err := os.ReadFile(filepath.Join(dir, "failed"))
	if err != nil {
		return nil, err
	}
	failedPackages := strings.Fields(string(failed))
	class := mainClass(os.DirFS(filepath.Join(dir, packageOf(Unedited))), name, j.stem)
	choose := func(number int) string {
		if slices.Contains(failedPackages, packageOf(number)) {
			return ""
		}
		return packageOf(number) + "." + class
	}
	p, err := j.onJVM(j.tool, dir, "refute.RefuteBundle")
	return &Bundle{Program: p, choose: choose}, err
}

// compileWhatCompiles runs RefuteCompiler on some files.
func (j *job) compileWhatCompiles(files map[string]string) (dir string, err error) {
	start, err := j.javaCompiler()
	if err != nil {
		return "", err
	}
	args := append([]string{"bundle"}, j.flags...)
	server := &serverUse{argv: append(slices.Clip(start), "serve"), skipped: len(start)}
	return j.compile(step{argv: slices.Concat(start, args), files: files, server: server})
}

// javaCompiler returns the command that starts RefuteCompiler, without its arguments.
func (j *job) javaCompiler() ([]string, error) {
	java, err := toolBeside(j.tool, "java")
	if err != nil {
		return nil, err
	}
	compiler, err := j.sharedJar(j.tool, "RefuteCompiler", javaCompiler)
	if err != nil {
		return nil, err
	}
	jvm := []string{java, quickCompiling, simpleGC, "-XX:-UsePerfData", "-Xmn256m"}
	start := []string{"-cp", compiler, "RefuteCompiler"}
	sample := map[string]string{"sources/refute/RefuteBundle.java": javaChooser}
	return slices.Concat(jvm, j.classArchive(java, append(slices.Clip(start), "bundle"), sample), start), nil
}
