package stream

import "io"

// A Lender is a reader that sometimes has its next bytes in a buffer of its own, and can save their copy.
type Lender interface {
	// Lend returns the next bytes with at least headroom before them, or an empty Loan if they must be read.
	Lend(headroom int) Loan
}

// Borrow is Lend for any reader.
func Borrow(r io.Reader, headroom int) Loan {
	if lender, ok := r.(Lender); ok {
		return lender.Lend(headroom)
	}
	return Loan{}
}

// A Loan is the bytes Buffer[From:]. Its borrower may write to the rest of Buffer, and
// must call Return, unless the Loan is the zero value.
type Loan struct {
	Buffer []byte
	From   int
	Return func()
}

// Size returns the number of bytes.
func (l *Loan) Size() int { return len(l.Buffer) - l.From }

// MoveTo takes off as many bytes as fit in p. After the last one it returns the Loan.
func (l *Loan) MoveTo(p []byte) int {
	n := copy(p, l.Buffer[l.From:])
	l.From += n
	l.returnIfEmpty()
	return n
}

// Keep drops all but the first n bytes. If that is none, it returns the Loan.
func (l *Loan) Keep(n int) {
	l.Buffer = l.Buffer[:l.From+n]
	l.returnIfEmpty()
}

func (l *Loan) returnIfEmpty() {
	if l.Size() == 0 {
		l.Return()
		*l = Loan{}
	}
}
