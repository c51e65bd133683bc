package lang

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

func buildCSharp(j *job) (*Program, error) {
	if strings.HasPrefix(filepath.Base(j.tool), "dotnet") {
		return buildForDotnet(j)
	}
	mono, err := toolBeside(j.tool, "mono")
	if err != nil {
		return nil, err
	}
	dir, err := j.compile(step{
		argv:  slices.Concat([]string{j.tool, "-out:out/main.exe", "-r:System.Numerics"}, j.flags, []string{"main.cs"}),
		files: map[string]string{"main.cs": j.source},
	})
	return &Program{Argv: []string{mono, filepath.Join(dir, "main.exe")}}, err
}

const runtimeConfig = `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": %q},
	"configProperties": {"System.Globalization.Invariant": true, "System.GC.Concurrent": false}}}`

// buildForDotnet calls the SDK's compiler itself. `dotnet build` takes many times as long,
// and wants the network.
func buildForDotnet(j *job) (*Program, error) {
	_, sdk, sdkErr := lastInstalled(j.tool, "--list-sdks", "")
	version, framework, err := lastInstalled(j.tool, "--list-runtimes", "Microsoft.NETCore.App ")
	if sdkErr != nil || err != nil {
		return nil, i18n.Errorf("%s has no SDK; install one, or give --compiler mcs", j.tool)
	}
	libraries, _ := filepath.Glob(filepath.Join(framework, "System*.dll")) // the pattern is well formed
	var references strings.Builder
	for _, library := range libraries {
		if !strings.Contains(filepath.Base(library), ".Native.") {
			fmt.Fprintf(&references, "-r:\"%s\"\n", library)
		}
	}
	// The runtime keeps code in a large sparse file, and talks through sockets, unless it is told not to.
	env := []string{"DOTNET_EnableWriteXorExecute=0", "DOTNET_EnableDiagnostics=0", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1"}
	csc := filepath.Join(sdk, "Roslyn", "bincore", "csc.dll")
	compiler := []string{j.tool, csc, "-nologo", "-out:out/main.dll", "@references"}
	dir, err := j.compile(step{
		argv: slices.Concat(compiler, j.flags, []string{"main.cs"}),
		env:  env,
		files: map[string]string{
			"main.cs":                     j.source,
			"references":                  references.String(),
			"out/main.runtimeconfig.json": fmt.Sprintf(runtimeConfig, version),
		},
	})
	return &Program{Argv: []string{j.tool, filepath.Join(dir, "main.dll")}, Env: env}, err
}

// lastInstalled reads lines such as "8.0.100 [/usr/share/dotnet/sdk]", the newest last.
func lastInstalled(dotnet, list, prefix string) (version, dir string, err error) {
	text, err := outputOf(dotnet, list)
	for line := range strings.Lines(text) {
		if rest, has := strings.CutPrefix(strings.TrimSpace(line), prefix); has {
			version, dir, _ = strings.Cut(strings.TrimSuffix(rest, "]"), " [")
		}
	}
	if err == nil && dir == "" {
		err = i18n.Errorf("%s %s lists nothing", dotnet, list)
	}
	return version, filepath.Join(dir, version), err
}
