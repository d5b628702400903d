// Command dist builds the release archives. The same source and Go version give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// files maps the paths in an archive to their content.
type files map[string][]byte

func must[T string | []byte | []string](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	version := flag.String("version", "devel", "the version to stamp")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	check(os.MkdirAll(*out, 0o755))
	build := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid= -X github.com/domscan/domscan/internal/version.stamped=" + *version}

	common := files{}
	for _, name := range []string{"LICENSE", "NOTICE", "README.md"} {
		common[name] = must(os.ReadFile(name))
	}
	common["spark/domscan_spark.py"] = must(os.ReadFile("cmd/domscan-spark/domscan_spark.py"))
	for _, page := range must(filepath.Glob("docs/*")) {
		common[filepath.ToSlash(page)] = must(os.ReadFile(page))
	}
	for name, arg := range map[string]string{
		"man/domscan.1": "--man", "completions/domscan.bash": "--completion=bash", "completions/_domscan": "--completion=zsh",
		"completions/domscan.fish": "--completion=fish", "completions/domscan.ps1": "--completion=powershell",
	} {
		common[name] = goTool("", slices.Concat([]string{"run"}, build, []string{"./cmd/domscan", arg})...)
	}

	var sums strings.Builder
	for _, platform := range flag.Args() {
		program, pack, extension := "domscan", tarGz, ".tar.gz"
		if strings.HasPrefix(platform, "windows/") {
			program, pack, extension = "domscan.exe", zipped, ".zip"
		}
		built := filepath.Join(*out, program)
		goTool(platform, slices.Concat([]string{"build", "-o", built}, build, []string{"./cmd/domscan"})...)
		content := licences(platform)
		maps.Copy(content, common)
		content[program] = must(os.ReadFile(built))
		check(os.Remove(built))

		name := "domscan_" + *version + "_" + strings.ReplaceAll(platform, "/", "_")
		archive := pack(name, content)
		check(os.WriteFile(filepath.Join(*out, name+extension), archive, 0o644))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name+extension)
	}
	check(os.WriteFile(filepath.Join(*out, "SHA256SUMS"), []byte(sums.String()), 0o644))
	fmt.Print(sums.String())
}

// goTool runs the go command for an "os/arch" platform, or for this machine, and returns its output.
func goTool(platform string, args ...string) []byte {
	system, arch, _ := strings.Cut(platform, "/")
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch, "GOAMD64=v1", "GOARM64=v8.0")
	command.Stderr = os.Stderr
	return must(command.Output())
}

// licences returns those of Go and of every module that is linked in.
func licences(platform string) files {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	found := files{}
	modules := "go " + string(goTool("", "env", "GOROOT")) + string(goTool(platform, "list", "-deps", "-f", format, "./cmd/domscan"))
	for line := range strings.Lines(modules) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		paths := must(filepath.Glob(filepath.Join(dir, "LICEN[CS]E*")))
		if len(paths) == 0 {
			log.Fatalf("%s has no licence file in %s", module, dir)
		}
		for _, path := range paths {
			found["licenses/"+module+"/"+filepath.Base(path)] = must(os.ReadFile(path))
		}
	}
	return found
}
