package scan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/stamp"
)

// A MissingFieldError ends a scan in which no record had a field that was named.
type MissingFieldError struct {
	// Missing are those fields. Seen are some that the records near the start of each input have.
	Missing, Seen []string
}

func (e *MissingFieldError) Error() string { return (*engine.MissingFieldError)(e).Error() }

// fieldOf allows a field to be written as its column, with a dot before it.
func fieldOf(written string) string { return strings.TrimPrefix(written, ".") }

func (s *Scanner) compileQuery(o *Options) error {
	q := &fields.Query{Delimiter: o.Delimiter, OnlyLines: o.Lines, Stamps: stamp.Parser{Year: o.Year, Zone: o.Zone}}
	s.query = q
	if o.LogFormat != "" {
		template, err := fields.ParseTemplate(o.LogFormat)
		if err != nil {
			return fmt.Errorf("--log-format: %w", err)
		}
		q.Template = template
	}
	for _, field := range o.Fields {
		if err := q.Scan(fieldOf(field)); err != nil {
			return fmt.Errorf("--field: %w", err)
		}
	}
	for _, condition := range o.Where {
		if err := q.Where(condition); err != nil {
			return fmt.Errorf("--where: %w", err)
		}
	}
	if o.TimeField != "" {
		if err := q.TimeFrom(fieldOf(o.TimeField)); err != nil {
			return fmt.Errorf("--time: %w", err)
		}
	}
	if !o.Diff { // whose reader knows the times
		q.Between(o.Since, o.Until)
	}
	s.hasTimeOptions = o.Times || o.TimeField != "" || o.Year != 0 || o.Zone != nil || !o.Since.IsZero() || !o.Until.IsZero()
	s.plan.Records.SearchesValues = q.Scanned() != 0
	return nil
}

func (s *Scanner) compileGrouping(o *Options) error {
	by := &s.plan.Records.By
	for _, name := range o.By {
		def := column.Named(name)
		switch {
		case def == column.Source:
			by.Source = true
		case def == column.Day:
			by.Day = true
		case def == column.Hour:
			by.Hour = true
		case def == column.Scheme:
			by.Scheme = true
		case def != nil && def.ListField != "":
			by.ListFields = append(by.ListFields, slices.Index(listFieldsOf(o), strings.ToLower(def.ListField)))
		case column.IsField(name):
			slot, err := s.query.Add(def.Field)
			if err != nil {
				return fmt.Errorf("--by: %w", err)
			}
			by.Fields = append(by.Fields, slot)
		default:
			return fmt.Errorf("%w; a field has a dot before it, as in .%s", notOneOf("--by", name, column.Names(column.Groupable)), name)
		}
		s.byColumns = withColumn(s.byColumns, def)
	}
	return nil
}

// withColumn appends a column unless it is there.
func withColumn(columns []*column.Def, def *column.Def) []*column.Def {
	if slices.ContainsFunc(columns, func(other *column.Def) bool { return other.Name == def.Name }) {
		return columns
	}
	return append(slices.Clip(columns), def)
}

// planRecords completes a plan with what its schema needs of the records.
func (s *Scanner) planRecords(plan *engine.Plan) error {
	q, records, needs := s.query.Clone(), &plan.Records, plan.Schema.Needs()
	for _, field := range plan.Schema.Fields() {
		slot, err := q.Add(field)
		if err != nil {
			return fmt.Errorf("--columns: %w", err)
		}
		records.Shown = append(records.Shown, slot)
	}
	if needs.Has(column.NeedsTimes) && plan.Collect != engine.CollectCounts {
		return errors.New("first_seen and last_seen need --count or --top; the column time is that of each row")
	}
	if plan.Rules.Lines && q.Named() != 0 {
		return errors.New("--lines parses whole lines, so it cannot be used with the names of fields")
	}
	records.NeedsTime = needs.Has(column.NeedsTime) || needs.Has(column.NeedsTimes) || records.By.Day || records.By.Hour
	if records.NeedsTime && plan.Input.Diff == nil {
		q.NeedTime()
	}
	if q.NeedsRecords() || plan.Rules.Lines {
		q.Prepare()
		plan.Input.Chunks.Records = q
	}
	return nil
}
