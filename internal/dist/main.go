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

const (
	program     = "domscan"
	mainPackage = "./cmd/domscan"
	thisMachine = "" // as a platform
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
	buildFlags := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid= -X github.com/domscan/domscan/internal/version.stamped=" + *version}
	r := release{version: *version, folder: *out, buildFlags: buildFlags}
	common := r.commonFiles()

	var sums strings.Builder
	for _, platform := range flag.Args() {
		name, archive := r.archive(platform, common)
		check(os.WriteFile(filepath.Join(r.folder, name), archive, 0o644))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	check(os.WriteFile(filepath.Join(r.folder, "SHA256SUMS"), []byte(sums.String()), 0o644))
	fmt.Print(sums.String())
}

// A release is one version, built for any number of platforms.
type release struct {
	version    string
	folder     string
	buildFlags []string
}

// generatedBy gives the flag with which domscan prints each of these files.
var generatedBy = map[string]string{
	"man/domscan.1":            "--man",
	"completions/domscan.bash": "--completion=bash",
	"completions/_domscan":     "--completion=zsh",
	"completions/domscan.fish": "--completion=fish",
	"completions/domscan.ps1":  "--completion=powershell",
}

// commonFiles returns the files that are the same on every platform.
func (r release) commonFiles() files {
	common := files{}
	for _, name := range []string{"LICENSE", "NOTICE", "README.md"} {
		common[name] = must(os.ReadFile(name))
	}
	common["spark/domscan_spark.py"] = must(os.ReadFile("cmd/domscan-spark/domscan_spark.py"))
	for _, page := range must(filepath.Glob("docs/*")) {
		common[filepath.ToSlash(page)] = must(os.ReadFile(page))
	}
	for name, arg := range generatedBy {
		common[name] = goTool(thisMachine, slices.Concat([]string{"run"}, r.buildFlags, []string{mainPackage, arg})...)
	}
	return common
}

// archive returns the file name and the bytes of a platform's archive.
func (r release) archive(platform string, common files) (name string, data []byte) {
	content := licences(platform)
	maps.Copy(content, common)
	name = "domscan_" + r.version + "_" + strings.ReplaceAll(platform, "/", "_")
	if strings.HasPrefix(platform, "windows/") {
		content[program+".exe"] = r.compile(platform, program+".exe")
		return name + ".zip", zipped(name, content)
	}
	content[program] = r.compile(platform, program)
	return name + ".tar.gz", tarGz(name, content)
}

func (r release) compile(platform, fileName string) []byte {
	path := filepath.Join(r.folder, fileName)
	goTool(platform, slices.Concat([]string{"build", "-o", path}, r.buildFlags, []string{mainPackage})...)
	binary := must(os.ReadFile(path))
	check(os.Remove(path))
	return binary
}

// goTool runs the go command for an "os/arch" platform, or for thisMachine, and returns its output.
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
	modules := "go " + string(goTool(thisMachine, "env", "GOROOT")) + string(goTool(platform, "list", "-deps", "-f", format, mainPackage))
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
