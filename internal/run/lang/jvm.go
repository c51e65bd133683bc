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
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

//go:embed assets/RefuteServer.java
var javaServer string

// Flags for a JVM that does not run for long.
const (
	quickCompiling = "-XX:TieredStopAtLevel=1"
	simpleGC       = "-XX:+UseSerialGC"
	// toJVM is the prefix by which a compiler passes a flag to its own JVM.
	toJVM = "-J"
)

func buildJava(j *job) (*Program, error) {
	name, mayHaveAnyName := "Main", !j.Strict || j.AllowsAnyClass
	if mayHaveAnyName {
		name = cmp.Or(publicClass(j.source), name)
	}
	file := name + ".java"
	javac := []string{j.tool, toJVM + quickCompiling, toJVM + simpleGC, toJVM + "-Duser.language=en"}
	args := slices.Concat([]string{"-proc:none", "-d", "out"}, j.flags, []string{file})
	build := step{argv: slices.Concat(javac, args), files: map[string]string{file: j.source}}
	if j.Temporary && j.Flags == nil {
		if start, err := j.javaCompiler(); err == nil {
			build.server = &serverUse{argv: append(start, "serve"), skipped: len(javac)}
		}
	}
	for _, name := range j.classes {
		j.addCompanion(build.files, name, j.readBeside(name))
	}
	dir, err := j.compile(build)
	for isStepError(err) && !j.Temporary && j.addClasses(build.files, err.Error()) {
		dir, err = j.compile(build)
	}
	if err != nil || j.isProbe {
		return &Program{}, err
	}
	class := "Main"
	if mayHaveAnyName {
		class = mainClass(os.DirFS(dir), name, j.stem)
	}
	if j.AllowsAnyClass {
		return j.onJVM(j.tool, dir, class)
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
	const (
		commentOrLiteral = `(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`
		declaration      = `\bpublic\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|enum|interface|record)\s+([\pL\pN_$]{1,60})`
	)
	code := regexp.MustCompile(commentOrLiteral).ReplaceAllString(source, " ")
	for _, match := range regexp.MustCompile(declaration).FindAllStringSubmatchIndex(code, -1) {
		before, name := code[:match[0]], code[match[2]:match[3]]
		if isAtTopLevel := strings.Count(before, "{") == strings.Count(before, "}"); isAtTopLevel {
			return name
		}
	}
	return ""
}

// mainClass finds a class with a main method, by looking for the method's name and type among its
// constants. Since Java 25, main need not have a parameter. It prefers the given names, and returns
// the first of them if no class has a main method.
func mainClass(classes fs.FS, preferred ...string) string {
	const (
		nameOfMain = "\x00\x04main" // in a class file, a text follows its length
		typeOfMain = "([Ljava/lang/String;)V"
	)
	var withParameter, others []string
	_ = fs.WalkDir(classes, ".", func(path string, _ fs.DirEntry, _ error) error { // the JVM reports what is unreadable
		if isKotlinsRuntime := path == "kotlin"; isKotlinsRuntime {
			return fs.SkipDir
		}
		name, isClass := strings.CutSuffix(strings.ReplaceAll(path, "/", "."), ".class")
		code, _ := fs.ReadFile(classes, path)
		switch {
		case !isClass || !bytes.Contains(code, []byte(nameOfMain)):
		case bytes.Contains(code, []byte(typeOfMain)):
			withParameter = append(withParameter, name)
		default:
			others = append(others, name)
		}
		return nil
	})
	found := withParameter
	if found == nil {
		found = others
	}
	if found == nil {
		return preferred[0]
	}
	for _, name := range preferred {
		for _, class := range found {
			if class == name || strings.HasSuffix(class, "."+name) {
				return class
			}
		}
	}
	return found[0]
}

func buildKotlin(j *job) (*Program, error) {
	javac, err := javaLanguage.Tool("")
	if err != nil {
		return nil, err
	}
	kotlinc := []string{j.tool, toJVM + quickCompiling, "-include-runtime", "-d", "out/main.jar"}
	dir, err := j.compile(step{
		argv:  slices.Concat(kotlinc, j.flags, []string{"main.kt"}),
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
		class = mainClass(jar, class)
		if class != "MainKt" {
			note := i18n.M("The main function is in %s. A judge wants it at the top of a file with no package line.", class)
			j.notes = append(j.notes, note)
		}
	}
	return j.onJVM(javac, path, class)
}

// lateCompiling delays the JIT compiler. By default a sixth of a short run goes to compiling code that
// will not run again. Hot code is still compiled, a few milliseconds later.
var lateCompiling = []string{
	"-XX:+IgnoreUnrecognizedVMOptions",
	"-XX:Tier3InvocationThreshold=2000",
	"-XX:Tier3MinInvocationThreshold=1000",
	"-XX:Tier3CompileThreshold=20000",
}

// onJVM makes a program of compiled classes, for the JVM that belongs to javac.
func (j *job) onJVM(javac, classPath, class string) (*Program, error) {
	const largestStackMB = 1024 // the JVM refuses more
	java, err := toolBeside(javac, "java")
	if err != nil {
		return nil, err
	}
	jvm := []string{
		java, simpleGC, "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1",
		fmt.Sprintf("-Xss%dm", min(j.MemoryMB, largestStackMB)),
		fmt.Sprintf("-Xmx%dm", j.Language.Allowance.MemoryMB(j.MemoryMB)),
	}
	// The server and the archive of shared classes only save time, so the program runs without them too.
	server, err := j.sharedJar(javac, "RefuteServer", javaServer)
	if err != nil {
		return &Program{Argv: append(jvm, "-cp", classPath, class)}, j.ctx.Err()
	}
	jvm = append(jvm, j.classArchive(java, []string{"-cp", server, "RefuteServer"}, nil)...)
	p := &Program{
		// The archive is valid for class paths that start with the one it was made for.
		Argv:   slices.Concat(jvm, lateCompiling, []string{"-cp", server + string(filepath.ListSeparator) + classPath, class}),
		Server: slices.Concat(jvm, []string{quickCompiling, "-cp", server, "RefuteServer", classPath, class}),
	}
	if usesProcessState.MatchString(j.source) {
		p.Server = nil
	}
	return p, j.ctx.Err()
}

// usesProcessState matches uses of what belongs to the whole JVM, which the server cannot reset between runs.
var usesProcessState = regexp.MustCompile(`FileDescriptor|addShutdownHook|/dev/std`)

// sharedJar builds one of refute's own Java programs, and returns the path of its jar.
func (j *job) sharedJar(javac, class, source string) (string, error) {
	jar, missing := toolBeside(javac, "jar")
	classes, err := j.compileShared(step{
		argv:  []string{javac, toJVM + quickCompiling, "-d", "out", class + ".java"},
		files: map[string]string{class + ".java": source},
	})
	if err = errors.Join(missing, err); err != nil {
		return "", err
	}
	dir, err := j.compileShared(step{argv: []string{jar, "cf", "out/main.jar", "-C", classes, "."}})
	return filepath.Join(dir, "main.jar"), err
}

// classArchive runs a Java program once, and keeps the classes that it loads. It returns the flags
// that make a JVM start from those, or none if that has failed.
func (j *job) classArchive(java string, args []string, files map[string]string) (flags []string) {
	archiving := []string{java, simpleGC, "-XX:ArchiveClassesAtExit=out/classes.jsa"}
	dir, err := j.compileShared(step{argv: slices.Concat(archiving, args), files: files})
	if err != nil {
		return nil
	}
	return []string{"-XX:SharedArchiveFile=" + filepath.Join(dir, "classes.jsa"), "-Xlog:disable"}
}
