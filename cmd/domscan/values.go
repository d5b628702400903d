package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/stamp"
)

// A value is a flag's pflag.Value. It keeps what was typed, for the manifest.
type value struct {
	set      func(string) error
	allowed  []string // for completion
	isList   bool
	isSwitch bool
	typed    []string
}

func (v *value) Set(typed string) error {
	v.typed = append(v.typed, typed)
	return v.set(typed)
}

func (v *value) String() string {
	if v.isSwitch && len(v.typed) == 0 {
		return "false"
	}
	return strings.Join(v.typed[max(len(v.typed)-1, 0):], "")
}

func (v *value) Type() string {
	switch {
	case v.isSwitch:
		return "bool"
	case v.isList:
		return "stringArray" // so that completion offers the flag again
	}
	return "string"
}

func toggle(target *bool) *value {
	return &value{isSwitch: true, set: func(typed string) (err error) {
		*target, err = strconv.ParseBool(typed)
		if err != nil {
			return errors.New("it takes no value, or true or false")
		}
		return nil
	}}
}

// errEmpty refuses what is usually a variable that was not set.
var errEmpty = errors.New("it must not be empty")

func nonEmpty(v *value) *value {
	set := v.set
	v.set = func(typed string) error {
		if typed == "" {
			return errEmpty
		}
		return set(typed)
	}
	return v
}

func text(target *string) *value {
	return nonEmpty(&value{set: func(typed string) error {
		*target = typed
		return nil
	}})
}

func repeated(target *[]string) *value {
	return &value{isList: true, set: func(typed string) error {
		*target = append(*target, typed)
		return nil
	}}
}

func oneOf(typed string, allowed []string) (string, error) {
	if name := strings.ToLower(strings.TrimSpace(typed)); slices.Contains(allowed, name) {
		return name, nil
	}
	return "", fmt.Errorf("%q is not one of %s", typed, strings.Join(allowed, ", "))
}

func choice[T ~string](target *T, allowed []string) *value {
	return &value{allowed: allowed, set: func(typed string) error {
		name, err := oneOf(typed, allowed)
		*target = T(name)
		return err
	}}
}

func choices[T ~string](target *[]T, allowed []string) *value {
	return &value{allowed: allowed, isList: true, set: func(typed string) error {
		for item := range strings.SplitSeq(typed, ",") {
			name, err := oneOf(item, allowed)
			if err != nil {
				return err
			}
			*target = append(*target, T(name))
		}
		return nil
	}}
}

// columns reads a list of columns and fields. Only a "+" before the whole list is kept.
func columns(target *[]string, named []*column.Def) *value {
	allowed := column.Names(named)
	return &value{allowed: allowed, isList: true, set: func(typed string) (err error) {
		first := len(*target)
		for item := range strings.SplitSeq(typed, ",") {
			name := strings.TrimLeft(strings.TrimSpace(item), "+")
			if _, isOfList := column.ListFieldOf(name); !isOfList && !column.IsField(name) {
				name, err = oneOf(strings.ReplaceAll(name, "+", ""), allowed)
			}
			if err != nil {
				return fmt.Errorf("%w; a field has a dot before it, as in .src_ip", err)
			}
			*target = append(*target, name)
		}
		if strings.HasPrefix(typed, "+") {
			(*target)[first] = "+" + (*target)[first]
		}
		return nil
	}}
}

func moment(target *string) *value {
	return &value{set: func(typed string) error {
		t := stamp.Parser{}.Exact([]byte(typed)).Time
		if isEpoch := strings.HasPrefix(typed, "1970-01-01"); !t.IsDated() && !isEpoch {
			return errors.New("it must be a date or a time with its year, such as 2026-03-01 or 2026-03-01T10:00:00+01:00")
		}
		*target = typed
		return nil
	}}
}

// momentIn returns the time that moment has taken, which is in a zone unless it states its own.
func momentIn(zone *time.Location, typed string) time.Time {
	if typed == "" {
		return time.Time{}
	}
	return time.Unix(0, int64(stamp.Parser{Zone: zone}.Exact([]byte(typed)).Time))
}

func zone(target **time.Location) *value {
	return &value{set: func(typed string) (err error) {
		*target, err = stamp.ParseZone(typed)
		return err
	}}
}

func fits[T int | int64](n int64) bool { return int64(T(n)) == n }

func positive[T int | int64](target *T) *value {
	return &value{set: func(typed string) error {
		n, err := strconv.ParseInt(typed, 10, 64)
		if err != nil || n < 1 || !fits[T](n) {
			return errors.New("it must be a whole number, 1 or more")
		}
		*target = T(n)
		return nil
	}}
}

// parseSize reads 64, 64K, 4MiB or 1.5GB. A letter alone is a power of 1024, as in GNU tools.
func parseSize(typed string) (int64, bool) {
	if typed != "" && strings.ContainsAny(typed[len(typed)-1:], "kKmMgGtT") {
		typed += "iB"
	}
	n, err := humanize.ParseBytes(typed)
	return int64(n), err == nil && int64(n) >= 0
}

func size[T int | int64](target *T, least int64) *value {
	return &value{set: func(typed string) error {
		n, ok := parseSize(typed)
		if !ok || n < least || !fits[T](n) {
			return fmt.Errorf("it must be a size of %d or more bytes, such as 4096, 64K or 2G", least)
		}
		*target = T(n)
		return nil
	}}
}

func byteRange(start, end *int64) *value {
	return &value{set: func(typed string) error {
		from, to, ok := strings.Cut(typed, ":")
		var startOK, endOK bool
		*start, startOK = parseSize("0" + from)
		*end, endOK = parseSize("0" + to)
		isWellFormed := ok && startOK && endOK
		endsTooSoon := to != "" && (*end < *start || *end == 0)
		if !isWellFormed || endsTooSoon {
			return errors.New("it must be START:END in bytes, with END above 0 and not below START, such as 1G: or 0:1G")
		}
		return nil
	}}
}

func character(target *byte) *value {
	return &value{set: func(typed string) error {
		if typed == `\t` || typed == "tab" {
			typed = "\t"
		}
		if len(typed) != 1 {
			return errors.New(`it must be one ASCII character, or \t for a tab`)
		}
		*target = typed[0]
		return nil
	}}
}
