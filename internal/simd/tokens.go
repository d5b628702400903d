package simd

import "math/bits"

// A token is a run of letters, digits, ".", "-" and "_". MarkTokens selects the last
// byte of one only if its shape is right:
//
//	text       12:30 v1.2 to a-1.example.com 10.0.0.1
//	Name       11.11.1111.11.111111111111111.11111111
//	Dot        ........1........1.......1......1.1.1.
//	labelled   ..................1.......1...........   after a dot, and no digit
//	thirdDots  ....................................1.   after two dots and a few digits
//	selected   ............................1........1
//
// So the time and the version are never seen again.

// Shapes say which tokens to select. Each is all ones or 0. The kernel depends on the layout.
type Shapes struct {
	names     uint64 // it has a dot before something other than a digit
	addresses uint64 // it has three dots as an IPv4 address does; and the colons of IPv6 addresses
}

// ShapesOf returns the Shapes of names, of addresses, or of both.
func ShapesOf(names, addresses bool) (s Shapes) {
	if names {
		s.names = ^uint64(0)
	}
	if addresses {
		s.addresses = ^uint64(0)
	}
	return s
}

// Each mark of MarkTokens describes a step of 48 bytes. The masks that it is worked out from
// start 16 bytes earlier, which is as far back as the shape of an address can matter. So
// only the tokens need a carry from step to step.
const (
	Step     = 48
	lookBack = 64 - Step
	stepMask = 1<<Step - 1
	// The kernel takes this many steps at once.
	vectorSteps = 4
)

// tokenProgress is what one step hands to the next. The kernel depends on the layout.
type tokenProgress struct {
	used, lines int    // marks and LFs so far
	carry       uint64 // 1 if a token of the right shape goes on
}

// MarkTokens is Scan for the first n bytes that were classified, which must be fewer than
// all of them. Beside the filter's pairs, it selects the tokens of some shapes, and each
// byte past ASCII that follows a token. marks needs room for n/Step+1.
func (f *Filter) MarkTokens(c *Classes, n int, shapes Shapes, marks []Mark) ([]Mark, int) {
	_, _ = marks[n/Step], c.Name[:(BitmapLead+n)/8+bitmapSlack]
	var progress tokenProgress
	done := 0
	if groups := n / (vectorSteps * Step); hasAVX2Kernels && f.vector && groups > 0 {
		markTokenSteps(c, groups, &shapes, &marks[0], &progress)
		done = groups * vectorSteps * Step
	}
	for ; done < n; done += Step {
		progress.markStep(c, uint32(done), min(n-done, Step), shapes, marks)
	}
	return marks[:progress.used], progress.lines
}

// markStep is the portable twin of markTokenSteps, for the n bytes at an offset.
func (p *tokenProgress) markStep(c *Classes, offset uint32, n int, shapes Shapes, marks []Mark) {
	at := BitmapLead + offset - lookBack
	name, dot, digit, colon := c.Name.From(at), c.Dot.From(at), c.Digit.From(at), c.Colon.From(at)
	labelled := dot << 1 & name &^ (digit | dot)
	wanted := labelled&shapes.names | thirdDots(dot, digit)&shapes.addresses
	wideAfterToken := c.Wide.From(at) & (name << 1)
	others := wideAfterToken | ipv6Colons(colon, name&^dot)&shapes.addresses

	// From here on, bit 0 is the step's first byte.
	at += lookBack
	wanted >>= lookBack
	others >>= lookBack
	name = c.Name.From(at)
	beforeName := name >> 1 & stepMask
	inner := name & beforeName // all of a token but its last byte
	sum := wanted&inner + inner + p.carry
	p.carry = sum >> Step
	tokens := (sum | wanted) & name &^ inner
	// The filter selects more than its pairs. None of those starts with a letter or a
	// digit, or with a dot or a colon before one.
	dot >>= lookBack
	falsePairs := name&^dot | (dot|colon>>lookBack)&beforeName
	pairs := c.Selected.From(at) &^ falsePairs

	inside := uint64(1)<<(n&63) - 1
	mark := Mark{Selected: (tokens | others | pairs) & inside, Newlines: c.Newline.From(at) & inside, Offset: offset, Lines: uint32(p.lines)}
	p.lines += bits.OnesCount64(mark.Newlines)
	marks[p.used] = mark
	if mark.Selected != 0 {
		p.used++
	}
}

// afterRuns finds the ends of runs by addition. Each start is a bit before a run, and a carry
// travels from it along the run. Of the bits outside the runs, the result has those that
// come directly after a start and its run.
func afterRuns(starts, runs uint64) uint64 { return starts + (starts | runs) }

// thirdDots returns each dot that has two before it, with up to three digits between them.
func thirdDots(dot, digit uint64) uint64 {
	twoDigits := digit & (digit << 1)
	parts := digit &^ (twoDigits & (twoDigits << 2)) // a fourth digit ends the run
	second := afterRuns(dot, parts) & dot
	return afterRuns(second, parts) & dot
}

// ipv6Colons returns the second colon of "::", and each colon that has three before it
// with only groups between them. A time has no more than three.
func ipv6Colons(colon, groups uint64) uint64 {
	second := afterRuns(colon, groups) & colon
	third := afterRuns(second, groups) & colon
	return (afterRuns(third, groups) | colon<<1) & colon
}
