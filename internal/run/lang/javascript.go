package lang

import (
	"debug/pe"
	"fmt"
	"regexp"
	"runtime"
	"slices"

	"github.com/refute/refute/internal/run/sandbox"
)

var importLine = regexp.MustCompile(`(?m)^\s*import\s[^(]`)

// devStdin emulates /dev/stdin on Windows, since most solutions read that file.
const devStdin = `const fs = require("fs");
const isStdin = (path) => /^\.?\/?dev\/stdin$/.test(path);
const { readFileSync, openSync, createReadStream } = fs;
fs.readFileSync = (path, ...rest) => readFileSync(isStdin(path) ? 0 : path, ...rest);
fs.openSync = (path, ...rest) => (isStdin(path) ? 0 : openSync(path, ...rest));
fs.createReadStream = (path, ...rest) => (isStdin(path) ? process.stdin : createReadStream(path, ...rest));
`

// judgesNodeStackKB is the stack that a judge gives Node.
const judgesNodeStackKB = 64 << 10

func buildJavaScript(j *job) (*Program, error) {
	name := "main.cjs"
	if j.ext == ".mjs" || j.ext == ".js" && importLine.MatchString(j.source) {
		name = "main.mjs"
	}
	// If Node is told of more stack than it has, deep recursion crashes it instead of throwing an error.
	const nodesOwnShare = 8 // an eighth is left for Node itself
	allowedKB := int64(j.Language.Allowance.MemoryMB(j.MemoryMB)) << 10
	stackKB := stackOfNode(j.tool, allowedKB)
	stackKB = min(stackKB-stackKB/nodesOwnShare, judgesNodeStackKB)
	if j.Flags == nil {
		j.flags = []string{fmt.Sprint("--stack-size=", stackKB)}
	}
	p, err := j.script(name, "--check")
	p.HasShortStack = stackKB < min(judgesNodeStackKB, int64(j.MemoryMB)<<10)
	if runtime.GOOS != "windows" {
		p.Links = map[string]string{"dev": "/dev"} // many solutions read ./dev/stdin
		return p, err
	}
	p.Scripts["dev-stdin.cjs"] = devStdin
	p.Argv = slices.Insert(p.Argv, 1, "--require", "./dev-stdin.cjs")
	return p, err
}

// stackOfNode returns how much stack Node can get. On Windows that is fixed in its executable.
func stackOfNode(tool string, wantedKB int64) (kb int64) {
	const minKB = 1 << 10
	if runtime.GOOS != "windows" {
		return max(sandbox.StackKB(wantedKB), minKB)
	}
	file, err := pe.Open(tool)
	if err != nil {
		return minKB
	}
	defer file.Close()
	if header, is64 := file.OptionalHeader.(*pe.OptionalHeader64); is64 {
		return int64(header.SizeOfStackReserve >> 10)
	}
	return minKB
}
