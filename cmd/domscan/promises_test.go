package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
	kit "github.com/domscan/domscan/internal/testkit"
)

const promisesFile = "../../testdata/promises.txt"

var promise = flag.Bool("promise", false, "add what is new to testdata/promises.txt")

// A line of the listing is for good. -promise adds lines, and never takes one away.
func TestThePublicInterfaceIsTheListedOne(t *testing.T) {
	text, err := os.ReadFile(promisesFile)
	kit.Must(t, err)
	promised := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")
	offered := slices.Concat(exportedAPI(t, "scan"), exportedAPI(t, "trie"), flagsOffered(), codesOffered(t))
	for _, line := range promised {
		if !strings.HasPrefix(line, "#") && !slices.Contains(offered, line) {
			t.Errorf("users may rely on this, and it is gone: %s", line)
		}
	}
	for _, line := range offered {
		if slices.Contains(promised, line) {
			continue
		}
		if text = fmt.Appendln(text, line); !*promise {
			t.Errorf("this is new; if it is meant to stay for good, run the test with -promise: %s", line)
		}
	}
	if *promise {
		kit.Must(t, os.WriteFile(promisesFile, text, 0o600))
	}
}

func exportedAPI(t *testing.T, pkg string) (lines []string) {
	paths, err := filepath.Glob(filepath.Join("../..", pkg, "*.go"))
	kit.Must(t, err)
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		kit.Must(t, err)
		ast.FileExports(file)
		for node := range ast.Preorder(file) {
			for _, declared := range declarations(node) {
				lines = append(lines, pkg+": "+declared)
			}
		}
	}
	return lines
}

func declarations(node ast.Node) (lines []string) {
	switch d := node.(type) {
	case *ast.FuncDecl:
		if receiver := typesOf(d.Recv); d.Recv == nil || ast.IsExported(strings.TrimPrefix(receiver, "*")) {
			lines = append(lines, fmt.Sprintf("func %s(%s) (%s)", strings.TrimPrefix(receiver+"."+d.Name.Name, "."), typesOf(d.Type.Params), typesOf(d.Type.Results)))
		}
		d.Body = nil
	case *ast.TypeSpec:
		fields, isStruct := d.Type.(*ast.StructType)
		if !isStruct {
			return []string{"type " + d.Name.Name + " " + types.ExprString(d.Type)}
		}
		lines = append(lines, "type "+d.Name.Name+" struct")
		for _, field := range fields.Fields.List {
			for _, name := range field.Names {
				lines = append(lines, "field "+d.Name.Name+"."+name.Name+" "+types.ExprString(field.Type))
			}
		}
	case *ast.ValueSpec:
		for i, name := range d.Names {
			if line := "value " + name.Name; d.Type != nil && i < len(d.Values) {
				lines = append(lines, line+" "+types.ExprString(d.Type)+" = "+types.ExprString(d.Values[i]))
			} else {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// typesOf leaves out the names of parameters, which may change.
func typesOf(fields *ast.FieldList) string {
	var list []string
	for i := 0; fields != nil && i < len(fields.List); i++ {
		list = append(list, slices.Repeat([]string{types.ExprString(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
	}
	return strings.Join(list, ", ")
}

func flagsOffered() (lines []string) {
	for _, group := range new(settings).flagGroups() {
		for _, spec := range group.flags {
			lines = append(lines, strings.TrimSpace("flag: --"+spec.name+" "+spec.argument))
			if spec.argument == "FIELD" { // which may be a number
				lines = append(lines, "flag: --"+spec.name+" N")
			}
			if spec.short != "" {
				lines = append(lines, "flag: -"+spec.short+" is --"+spec.name)
			}
			for _, allowed := range spec.value.allowed {
				lines = append(lines, "flag: --"+spec.name+"="+allowed)
			}
		}
	}
	return lines
}

func codesOffered(t *testing.T) []string {
	lines := []string{
		"default columns: " + strings.TrimSpace(domscan(t, "")),
		fmt.Sprintf("exit statuses: done %d, gate failed %d, trouble %d", exitDone, exitGateFailed, exitTrouble),
	}
	for reason := record.Repeat; int(reason) < len(record.Reasons); reason++ {
		lines = append(lines, "reason_code: "+record.Reasons[reason].Code+" is "+record.StatusNames[reason.Status()])
	}
	for _, name := range output.Names(output.Specs) {
		lines = append(lines, "scan: Output.Format "+name)
	}
	for _, name := range record.HostTypeNames[1:] {
		lines = append(lines, "host_type: "+name)
	}
	for name := range strings.SplitSeq((^record.Via(0)).String(), "+") {
		lines = append(lines, "via: "+name)
	}
	return lines
}

// Each folder of testdata/stored holds what a release wrote, and is never changed.
func TestWhatEachReleaseStoredStillOpens(t *testing.T) {
	folders, err := filepath.Glob("../../testdata/stored/format-*")
	kit.Must(t, err)
	if newest := max(manifestFormat, baseline.Format); len(folders) != newest {
		t.Fatalf("format %d needs one stored folder for each format, not %q", newest, folders)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Chdir(folder)
			baselines, err := filepath.Glob("baseline*")
			kit.Must(t, err)
			if len(baselines) == 0 {
				t.Fatal("it has no baseline")
			}
			for _, path := range baselines {
				checkStoredBaseline(t, path)
			}
			if filepath.Base(folder) <= fmt.Sprint("format-", manifestFormat) {
				checkStoredManifest(t)
			}
		})
	}
}

// checkStoredBaseline uses a baseline as it is, and then after an update has rewritten a copy of it.
func checkStoredBaseline(t *testing.T, path string) {
	text, err := os.ReadFile(path)
	kit.Must(t, err)
	updated := kit.File(t, path, text)
	changes := "\n" + domscan(t, "", "--baseline", updated, "--update-baseline", "input.log")
	if strings.Contains(changes, "\n- ") {
		t.Errorf("an update of %s loses keys:%s", path, changes)
	}
	for _, version := range []string{path, updated} {
		if isPlainList := filepath.Ext(path) == ".txt" && !bytes.HasPrefix(text, []byte("#")); isPlainList && version == path {
			continue // it lacks the addresses and local names, until it is updated
		}
		if got := domscan(t, "https://example.edu/", "--baseline", version, "--list", "input.log", "-"); got != "example.edu\n" {
			t.Errorf("against %s, these are new:\n%s", version, got)
		}
	}
}

func checkStoredManifest(t *testing.T) {
	today := filepath.Join(kit.TempDir(t), "manifest.json")
	domscan(t, "", "--key", "host", "--manifest", today, "input.log")
	stored, fresh := readManifest(t, "manifest.json"), readManifest(t, today)
	if stored.Versions.SuffixList == "" || len(stored.Versions.Dependencies) == 0 {
		t.Errorf("the stored versions read as %+v", stored.Versions)
	}
	fresh.FormatVersion, fresh.Versions, fresh.Flags["manifest"] = stored.FormatVersion, stored.Versions, stored.Flags["manifest"]
	if !reflect.DeepEqual(stored, fresh) {
		t.Errorf("the stored manifest reads as\n%+v\nand today's as\n%+v", stored, fresh)
	}
}

// readManifest fails on a field that this version does not know.
func readManifest(t *testing.T, path string) (m manifest) {
	text, err := os.ReadFile(path)
	kit.Must(t, err)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	kit.Must(t, decoder.Decode(&m))
	return m
}
