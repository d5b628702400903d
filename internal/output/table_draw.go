package output

import (
	"strings"

	"github.com/rivo/uniseg"
)

const ellipsis = "…"

// shorten cuts text to a width, between characters as a reader sees them, and marks the cut.
func shorten(text string, width int, keepEnd bool) string {
	total := uniseg.StringWidth(text)
	if total <= width {
		return text
	}
	passed := 0 // the width before the character in hand
	for characters := uniseg.NewGraphemes(text); characters.Next(); passed += characters.Width() {
		start, _ := characters.Positions()
		if keepEnd && total-passed < width {
			return ellipsis + text[start:]
		}
		if !keepEnd && passed+characters.Width() >= width {
			return text[:start] + ellipsis
		}
	}
	return ellipsis
}

const barWidth = 12

var partialBlocks = [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}

// bar draws count against most in eighths of a cell.
func bar(count, most int64) string {
	eighths := int((count*barWidth*8 + most - 1) / most)
	drawn := strings.Repeat("█", eighths/8) + partialBlocks[eighths%8]
	return drawn + strings.Repeat(" ", max(barWidth-(eighths+7)/8, 0))
}
