package main

import (
	"fmt"
	"html"
	"strings"
)

// drawChart returns an SVG of each tool's speed, scaled to the fastest on its corpus.
func drawChart(results []result) string {
	const rowHeight, barsAt, barWidth = 17, 230, 380
	fastest := map[string]float64{}
	for _, r := range results {
		fastest[r.corpus] = max(fastest[r.corpus], r.speed)
	}
	var body strings.Builder
	y := rowHeight
	for i, r := range results {
		y += rowHeight
		if i == 0 || results[i-1].corpus != r.corpus {
			y += rowHeight / 2
			fmt.Fprintf(&body, `<text x="8" y="%d" font-weight="bold">%s</text>`, y, html.EscapeString(r.corpus))
		}
		width, color := barWidth*r.speed/fastest[r.corpus], "#aaa"
		if strings.HasPrefix(r.tool, "domscan") {
			color = "#3b7dd8"
		}
		fmt.Fprintf(&body, `<text x="%d" y="%d" text-anchor="end">%s</text>`, barsAt-6, y, html.EscapeString(r.tool))
		fmt.Fprintf(&body, `<rect x="%d" y="%d" width="%.1f" height="12" fill="%s"/>`, barsAt, y-10, width, color)
		fmt.Fprintf(&body, "<text x=\"%.1f\" y=\"%d\">%s</text>\n", barsAt+width+4, y, r.megabytes())
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="680" height="%d" font-family="sans-serif" font-size="12">
<rect width="100%%" height="100%%" fill="white"/><text x="8" y="18" font-size="14">MB of text a second; longer is faster. * ran on a slice.</text>
%s</svg>
`, y+rowHeight, &body)
}
