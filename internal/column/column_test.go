package column

import (
	"testing"

	"github.com/domscan/domscan/internal/record"
)

func TestAColumnIsMaskedUnlessItSaysOtherwise(t *testing.T) {
	const secret = "https://bob:hunter2@example.com/"
	constant := func(cell record.Cell) Fill { return func(*Occurrence) record.Cell { return cell } }
	fill, own := constant(text(secret)), constant(text("own"))
	for name, c := range map[string]struct {
		def                    Def
		plain, gated, redacted record.Cell
	}{
		"by default": {Def{Fill: fill}, text(secret), text("***"), text("***")},
		"safe":       {Def{Fill: fill, Safe: true}, text(secret), text(secret), text(secret)},
		"own ways":   {Def{Fill: fill, Gated: own, Redacted: own}, text(secret), text("own"), text("own")},
		"a number":   {Def{Fill: constant(record.Number(7))}, record.Number(7), text("***"), text("***")},
		"empty":      {def: Def{Fill: constant(record.Cell{})}},
	} {
		for masking, want := range []record.Cell{MaskNothing: c.plain, MaskSecrets: c.gated, MaskInput: c.redacted} {
			schema := NewSchema([]*Def{&c.def}, Masking(masking))
			cells := schema.NewCells()
			schema.Fill(cells, &Occurrence{})
			if cells[0] != want {
				t.Errorf("%s, masking %d: got %+v, want %+v", name, masking, cells[0], want)
			}
		}
	}
}

func TestEveryColumnHasANameOfItsOwn(t *testing.T) {
	for _, def := range All {
		if def.Name == "" || Named(def.Name) != def {
			t.Errorf("%q does not name this column", def.Name)
		}
	}
}
