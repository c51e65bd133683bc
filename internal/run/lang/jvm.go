package lang

import (
	"archive/zip"
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

//go:embed assets/RefuteHost.java
var javaHost string

func buildJava(j *job) (*Program, error) {
	name := "Main"
	if !j.Strict {
		name = cmp.Or(publicClass(j.source), name)
	}
	javac := []string{j.tool, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Duser.language=en", "-proc:none", "-d", "out"}
	build := step{argv: slices.Concat(javac, j.flags, []string{name + ".java"}), files: map[string]string{name + ".java": j.source}}
	dir, err := j.compile(build)
	for isCompileError(err) && j.addClasses(build.files, err.Error()) {
		dir, err = j.compile(build)
	}
	if err != nil || j.isProbe {
		return &Program{}, err
	}
	class := "Main"
	if !j.Strict {
		class = mainClass(os.DirFS(dir), name, j.stem)
	}
	dot := strings.LastIndex(class, ".")
	if dot >= 0 {
		j.notes = append(j.notes, i18n.M("The source is in the package %s. A judge wants no package line.", class[:dot]))
	}
	if name == "Main" {
		name = class[dot+1:]
	}
	if name != "Main" {
		j.notes = append(j.notes, i18n.M("The class is called %s. A judge wants it to be called Main.", name))
	}
	return j.onJVM(j.tool, dir, class)
}

// publicClass returns the name that the file must have, if any.
func publicClass(source string) string {
	code := regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`).ReplaceAllString(source, " ")
	for _, m := range regexp.MustCompile(`\bpublic\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|enum|interface|record)\s+([\pL\pN_$]{1,60})`).FindAllStringSubmatchIndex(code, -1) {
		if before := code[:m[0]]; strings.Count(before, "{") == strings.Count(before, "}") {
			return code[m[2]:m[3]]
		}
	}
	return ""
}

// mainClass finds a class that has a main method, by the constants that one needs. Since
// Java 25 that may lack its parameter. It prefers the given names, and returns the first
// if none has.
func mainClass(classes fs.FS, preferred ...string) string {
	var usual, others []string
	_ = fs.WalkDir(classes, ".", func(path string, _ fs.DirEntry, _ error) error { // the JVM reports what is unreadable
		if path == "kotlin" {
			return fs.SkipDir
		}
		name, isClass := strings.CutSuffix(strings.ReplaceAll(path, "/", "."), ".class")
		switch code, _ := fs.ReadFile(classes, path); {
		case !isClass || !bytes.Contains(code, []byte("\x00\x04main")):
		case bytes.Contains(code, []byte("([Ljava/lang/String;)V")):
			usual = append(usual, name)
		default:
			others = append(others, name)
		}
		return nil
	})
	for _, found := range [][]string{usual, others} {
		for _, name := range preferred {
			if i := slices.IndexFunc(found, func(class string) bool { return strings.HasSuffix("."+class, "."+name) }); i >= 0 {
				return found[i]
			}
		}
		if found != nil {
			return found[0]
		}
	}
	return preferred[0]
}

func buildKotlin(j *job) (*Program, error) {
	javac, err := javaLanguage.Tool("")
	if err != nil {
		return nil, err
	}
	dir, err := j.compile(step{
		argv:  slices.Concat([]string{j.tool, "-J-XX:TieredStopAtLevel=1", "-include-runtime", "-d", "out/main.jar"}, j.flags, []string{"main.kt"}),
		files: map[string]string{"main.kt": j.source},
	})
	if err != nil || j.isProbe {
		return &Program{}, err
	}
	path, class := filepath.Join(dir, "main.jar"), "MainKt"
	if !j.Strict {
		jar, err := zip.OpenReader(path)
		if err != nil {
			return nil, err
		}
		defer jar.Close()
		if class = mainClass(jar, class); class != "MainKt" {
			j.notes = append(j.notes, i18n.M("The main function is in %s. A judge wants it at the top of a file with no package line.", class))
		}
	}
	return j.onJVM(javac, path, class)
}

// beside finds a tool of the same JDK as javac.
func beside(javac, name string) (string, error) {
	if target, err := filepath.EvalSymlinks(javac); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(target), name)); err == nil {
			return path, nil
		}
	}
	return exec.LookPath(name)
}

// By default a sixth of a short run goes to compiling code that has already done
// its work. Hot code is compiled as before, a few milliseconds later.
var lateCompiling = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000", "-XX:Tier3CompileThreshold=20000",
}

func (j *job) onJVM(javac, classPath, class string) (*Program, error) {
	java, err := beside(javac, "java")
	if err != nil {
		return nil, err
	}
	jvm := []string{
		java, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
		fmt.Sprintf("-Xss%dm", min(j.MemoryMB, 1024)), fmt.Sprintf("-Xmx%dm", j.Language.Allowance.MemoryMB(j.MemoryMB)),
	}
	// The host and the archive only save time, so the program runs without them too.
	host, err := j.hostJar(javac)
	if err != nil {
		return &Program{Argv: append(jvm, "-cp", classPath, class)}, j.ctx.Err()
	}
	if dir, err := j.compileShared(step{argv: []string{java, "-XX:+UseSerialGC", "-XX:ArchiveClassesAtExit=out/classes.jsa", "-cp", host, "RefuteHost"}}); err == nil {
		jvm = append(jvm, "-XX:SharedArchiveFile="+filepath.Join(dir, "classes.jsa"), "-Xlog:disable")
	}
	p := &Program{
		// The archive is valid for class paths that start with the one it was made for.
		Argv: slices.Concat(jvm, lateCompiling, []string{"-cp", host + string(filepath.ListSeparator) + classPath, class}),
		Host: slices.Concat(jvm, []string{"-XX:TieredStopAtLevel=1", "-cp", host, "RefuteHost", classPath, class}),
	}
	if outlivesARun.MatchString(j.source) {
		p.Host = nil
	}
	return p, j.ctx.Err()
}

// outlivesARun is what the host cannot give each run anew.
var outlivesARun = regexp.MustCompile(`FileDescriptor|addShutdownHook|/dev/std`)

func (j *job) hostJar(javac string) (string, error) {
	jar, missing := beside(javac, "jar")
	classes, err := j.compileShared(step{
		argv:  []string{javac, "-J-XX:TieredStopAtLevel=1", "-d", "out", "RefuteHost.java"},
		files: map[string]string{"RefuteHost.java": javaHost},
	})
	if err = errors.Join(missing, err); err != nil {
		return "", err
	}
	dir, err := j.compileShared(step{argv: []string{jar, "cf", "out/host.jar", "-C", classes, "."}})
	return filepath.Join(dir, "host.jar"), err
}
