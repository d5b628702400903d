package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	kit "github.com/domscan/domscan/internal/testkit"
)

// The driver holds the page in a frame, uses it as a reader would, and prints what it sees.
const pageDriver = `<!doctype html><pre id=seen></pre><iframe src="page.html"></iframe><script>
onload = () => {
  const page = frames[0].document, seen = [];
  const shown = () => [...page.querySelectorAll("tbody tr")].filter(row => !row.hidden);
  seen.push("rows=" + shown().length, "total=" + page.querySelector("#totals dd").textContent);
  seen.push("top=" + page.querySelector(".chart span").textContent + ":" + page.querySelector(".chart b").textContent);
  seen.push("links=" + page.querySelectorAll("a, img").length, "requests=" + frames[0].performance.getEntriesByType("resource").length);
  const search = page.getElementById("search");
  search.value = "H999";
  search.dispatchEvent(new Event("input"));
  seen.push("found=" + shown().length);
  page.querySelectorAll("th")[1].click();
  page.querySelectorAll("th")[1].click();
  seen.push("first=" + shown()[0].cells[0].textContent, "title=" + page.title);
  document.getElementById("seen").textContent = seen.join(" ");
};
</script>`

func TestPageInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	text := `https://evil.example.org/ <script>document.title="ran"</script><img src=x>` + "\n"
	for i := range 10_100 {
		text += fmt.Sprintf("https://h%d.example.com/\n", i)
	}
	driver := kit.File(t, "driver.html", []byte(pageDriver))
	domscan(t, text, "--columns", "normalized_host,source_row,line", "-o", filepath.Join(filepath.Dir(driver), "page.html"))

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + kit.TempDir(t), "--allow-file-access-from-files", "--dump-dom", "file://" + driver,
	}
	if os.Geteuid() == 0 { // it refuses to start as root otherwise
		args = append(args, "--no-sandbox")
	}
	dom, err := exec.CommandContext(ctx, browser, args...).Output()
	kit.Must(t, err)
	const want = "rows=10000 total=10,101 top=example.com:10,100 links=0 requests=0 found=10 first=h9998.example.com title=domscan report"
	if seen, _, _ := strings.Cut(string(dom), "</pre>"); !strings.HasSuffix(seen, want) {
		t.Errorf("the browser saw %s\nwant %s", seen, want)
	}
}
