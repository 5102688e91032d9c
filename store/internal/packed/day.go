// Package packed stores what devices log every few minutes: readings, a pump's deliveries and a
// loop's forecasts. A row holds all that one source gave on one UTC day, each item once, and
// a small row beside it says which imports gave which of them.
package packed

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/islet/islet/store/record"
)

// Key names one day of one source.
type Key struct {
	// Date is in UTC, so that travel moves nothing.
	Date record.Date
	// Series is "glucose", "forecast", or the kind of a delivery.
	Series string
	Source string
}

// At is the instant of one of the day's seconds.
func (k Key) At(second int32) time.Time {
	return time.Unix(int64(k.Date)*secondsPerDay+int64(second), 0).UTC()
}

const secondsPerDay = 24 * 60 * 60

func place(at time.Time) (date record.Date, second int32) {
	date = record.DateOf(at.UTC())
	return date, int32(at.Unix() - int64(date)*secondsPerDay)
}

// KeysOf lists a map's keys in time order.
func KeysOf[V any](days map[Key]V) []Key {
	return slices.SortedFunc(maps.Keys(days), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Series, b.Series), cmp.Compare(a.Source, b.Source))
	})
}

// Item is one of the things that a day holds.
type Item[T any] interface {
	comparable
	// Compare orders items by time. Two that compare equal are one.
	Compare(T) int
	// merge is the stored item once it has been given again.
	merge(T) T
	second() int32
}

// Day is a source's items in order. One that came from Table.Change also knows its imports.
type Day[T Item[T]] struct {
	Key
	Items []T

	shares  []share
	changed bool
}

// share marks the items that one import gave.
type share struct {
	importID int64
	gave     []bool
}

// Given is an item with all the imports that gave it.
type Given[T any] struct {
	Item    T
	Imports []int64
}

// Times gives the instants of some of the day's items.
func (d *Day[T]) Times(items []T) []time.Time {
	times := make([]time.Time, len(items))
	for i, item := range items {
		times[i] = d.At(item.second())
	}
	return times
}

// Among reports whether a list in order holds an item.
func Among[T Item[T]](items []T, item T) bool {
	_, found := slices.BinarySearchFunc(items, item, T.Compare)
	return found
}

// Distinct sorts items in place, and merges those that are one.
func Distinct[T Item[T]](items []T) []T {
	slices.SortFunc(items, T.Compare)
	kept := items[:0]
	for _, item := range items {
		last := len(kept) - 1
		if last >= 0 && kept[last].Compare(item) == 0 {
			kept[last] = kept[last].merge(item)
		} else {
			kept = append(kept, item)
		}
	}
	return kept
}

// Add notes that an import gives some items, and returns those that are new. It overwrites its argument.
func (d *Day[T]) Add(importID int64, items []T) (added []T) {
	if len(items) == 0 {
		return nil
	}
	items = Distinct(items)
	added = slices.DeleteFunc(slices.Clone(items), func(item T) bool { return Among(d.Items, item) })
	d.insert(added)
	own := slices.IndexFunc(d.shares, func(s share) bool { return s.importID == importID })
	if own < 0 {
		own, d.shares = len(d.shares), append(d.shares, share{importID, make([]bool, len(d.Items))})
	}
	i := 0
	for _, item := range items {
		for d.Items[i].Compare(item) != 0 {
			i++
		}
		merged := d.Items[i].merge(item)
		d.changed = d.changed || merged != d.Items[i]
		d.Items[i], d.shares[own].gave[i] = merged, true
	}
	return added
}

// insert merges in new items, which no import has given yet.
func (d *Day[T]) insert(fresh []T) {
	if len(fresh) == 0 {
		return
	}
	old := d.Items
	d.Items, d.changed = make([]T, 0, len(old)+len(fresh)), true
	places := make([]int, len(old))
	for i, item := range old {
		for len(fresh) > 0 && fresh[0].Compare(item) < 0 {
			d.Items, fresh = append(d.Items, fresh[0]), fresh[1:]
		}
		places[i], d.Items = len(d.Items), append(d.Items, item)
	}
	d.Items = append(d.Items, fresh...)
	for n, s := range d.shares {
		d.shares[n].gave = make([]bool, len(d.Items))
		for i, gave := range s.gave {
			d.shares[n].gave[places[i]] = gave
		}
	}
}

// AddGiven is Add for items that come with their imports.
func (d *Day[T]) AddGiven(all []Given[T]) {
	byImport := map[int64][]T{}
	for _, given := range all {
		for _, id := range given.Imports {
			byImport[id] = append(byImport[id], given.Item)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byImport)) {
		d.Add(id, byImport[id])
	}
}

// ensureOrder is for a day from an export, in which anyone may have reordered the items of one second.
func (d *Day[T]) ensureOrder() {
	if !slices.IsSortedFunc(d.Items, T.Compare) {
		d.AddGiven(d.Take(All))
	}
}

func (d *Day[T]) imports() (ids []int64) {
	for _, s := range d.shares {
		ids = append(ids, s.importID)
	}
	return ids
}

// ImportsOf lists those that gave the item at an index.
func (d *Day[T]) ImportsOf(i int) (ids []int64) {
	for _, s := range d.shares {
		if s.gave[i] {
			ids = append(ids, s.importID)
		}
	}
	return ids
}

// From gives the items that an import gave.
func (d *Day[T]) From(importID int64) (items []T) {
	for _, s := range d.shares {
		for i, gave := range s.gave {
			if gave && s.importID == importID {
				items = append(items, d.Items[i])
			}
		}
	}
	return items
}

// All picks every item.
func All[T any](T) bool { return true }

// Within picks the day's items that fall in a window.
func (d *Day[T]) Within(w record.Window) func(T) bool {
	return func(item T) bool { return w.Contains(d.At(item.second())) }
}

// Withdraw takes an import off the items that are picked. Those that it alone gave are gone, and the others are left.
func (d *Day[T]) Withdraw(importID int64, pick func(T) bool) (gone, left []T) {
	own := slices.IndexFunc(d.shares, func(s share) bool { return s.importID == importID })
	if own < 0 {
		return nil, nil
	}
	for i, item := range d.Items {
		if !d.shares[own].gave[i] || !pick(item) {
			continue
		}
		d.shares[own].gave[i] = false
		if d.isGiven(i) {
			left = append(left, item)
		} else {
			gone = append(gone, item)
		}
	}
	d.sweep()
	return gone, left
}

// Take removes the items that are picked, whichever imports gave them.
func (d *Day[T]) Take(pick func(T) bool) (taken []Given[T]) {
	for i, item := range d.Items {
		if !pick(item) {
			continue
		}
		taken = append(taken, Given[T]{item, d.ImportsOf(i)})
		for _, s := range d.shares {
			s.gave[i] = false
		}
	}
	d.sweep()
	return taken
}

func (d *Day[T]) isGiven(i int) bool {
	return slices.ContainsFunc(d.shares, func(s share) bool { return s.gave[i] })
}

// sweep drops the items that no import gives, and the imports that give none.
func (d *Day[T]) sweep() {
	kept := 0
	for i, item := range d.Items {
		if !d.isGiven(i) {
			continue
		}
		d.Items[kept] = item
		for _, s := range d.shares {
			s.gave[kept] = s.gave[i]
		}
		kept++
	}
	d.changed = d.changed || kept < len(d.Items)
	d.Items = d.Items[:kept]
	for n := range d.shares {
		d.shares[n].gave = d.shares[n].gave[:kept]
	}
	d.shares = slices.DeleteFunc(d.shares, func(s share) bool { return !slices.Contains(s.gave, true) })
}

// CountOwn counts the items that only one import gave.
func (d *Day[T]) CountOwn(importID int64) (count int) {
	for i := range d.Items {
		if !slices.ContainsFunc(d.shares, func(s share) bool { return s.gave[i] && s.importID != importID }) {
			count++
		}
	}
	return count
}
