// Command compare times domscan beside the tools that it replaces, and checks what each one finds.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	if len(os.Args) > 2 && helpers[os.Args[1]] != nil {
		helpers[os.Args[1]](os.Args[2:])
		return
	}
	domscan := flag.String("domscan", "domscan", "the binary to time")
	dir := flag.String("dir", "corpora", "where the corpora are made")
	megabytes := flag.Int("mb", 200, "the size of each corpus")
	runs := flag.Int("runs", 5, "timed runs of each tool, after one that is checked")
	chart := flag.String("chart", "", "write a chart of the results to this SVG file")
	flag.Parse()
	check(os.MkdirAll(*dir, 0o755))

	corpora := userCorpora(flag.Args(), *dir)
	if len(corpora) == 0 {
		corpora = generateCorpora(*dir, *megabytes*1e6)
	}
	tools := availableTools(*domscan, *dir)
	fmt.Printf("%s/%s, %d CPUs, median of %d runs; * ran on a slice, and its time is scaled to the whole\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *runs)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "corpus\ttool\tseconds\tMB/s\tpeak MiB\thosts\tmissed\tinvented\ttimes domscan's")
	var all []result
	for _, c := range corpora {
		fmt.Fprintln(os.Stderr, "timing", c.name)
		results := compare(c, tools, *runs)
		for _, r := range results {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%.2f\t%s\t%d\t%s\t%.1f\n", r.corpus, r.tool, float64(c.whole.size)/r.speed, r.megabytes(), r.peak>>20, r.hosts, results[0].speed/r.speed)
		}
		all = append(all, results...)
	}
	check(table.Flush())
	if *chart != "" {
		check(os.WriteFile(*chart, []byte(drawChart(all)), 0o644))
	}
}

type result struct {
	corpus, tool string
	speed        float64 // bytes of text a second
	peak         int64
	hosts        string // found, missed and invented, between tabs
}

// megabytes is the speed, with a decimal where it is low.
func (r result) megabytes() string {
	if r.speed < 10e6 {
		return fmt.Sprintf("%.1f", r.speed/1e6)
	}
	return fmt.Sprintf("%.0f", r.speed/1e6)
}

// compare runs the tools in turn, so that a change in the machine's load reaches all of them.
func compare(c corpus, tools []tool, runs int) []result {
	tools = slices.DeleteFunc(slices.Clone(tools), func(t tool) bool { return t.command(c, c.whole.path) == nil })
	results, times := make([]result, len(tools)), make([][]time.Duration, len(tools))
	for run := range runs + 1 {
		for i, t := range tools {
			input, name := c.whole, t.name
			if t.parts > 0 {
				input, name = c.slices[t.parts], name+" *"
			}
			if run == 0 { // also warms the page cache
				results[i] = result{corpus: c.name, tool: name, hosts: judge(t, t.command(c, input.path), input.truth)}
				continue
			}
			elapsed, peak := measure(t.command(c, input.path), nil)
			times[i], results[i].peak = append(times[i], elapsed), max(results[i].peak, peak)
			slices.Sort(times[i])
			results[i].speed = float64(input.size) / times[i][len(times[i])/2].Seconds()
		}
	}
	return results
}
