package view

// ByUID is a map from the objects of one State, for where a note will not do since several of a type remember one object.
// Those that were made together lie together, so it misses the processor's caches far less than a Go map. The zero ByUID is empty.
type ByUID[V comparable] struct {
	pages []*uidPage[V]
	spare *uidPage[V]
	len   int
}

const uidsInPage = 32

type uidPage[V comparable] struct {
	values [uidsInPage]V
	len    int
}

// Len counts the objects that have a value.
func (t *ByUID[V]) Len() int { return t.len }

// Get returns an object's value, or the zero V.
func (t *ByUID[V]) Get(m *Meta) (value V) {
	if number := m.UID / uidsInPage; number < uint64(len(t.pages)) && t.pages[number] != nil {
		value = t.pages[number].values[m.UID%uidsInPage]
	}
	return value
}

// Set gives an object a value, which must not be the zero V.
func (t *ByUID[V]) Set(m *Meta, value V) {
	number := int(m.UID / uidsInPage)
	if missing := number + 1 - len(t.pages); missing > 0 {
		t.pages = append(t.pages, make([]*uidPage[V], missing)...)
	}
	if t.pages[number] == nil {
		t.pages[number], t.spare = t.spare, nil
	}
	if t.pages[number] == nil {
		t.pages[number] = &uidPage[V]{}
	}
	var none V
	page := t.pages[number]
	if page.values[m.UID%uidsInPage] == none {
		page.len, t.len = page.len+1, t.len+1
	}
	page.values[m.UID%uidsInPage] = value
}

// Delete takes an object's value away, if it has one.
func (t *ByUID[V]) Delete(m *Meta) {
	var none V
	if t.Get(m) == none {
		return
	}
	page := t.pages[m.UID/uidsInPage]
	page.values[m.UID%uidsInPage], page.len, t.len = none, page.len-1, t.len-1
	if page.len == 0 {
		t.pages[m.UID/uidsInPage], t.spare = nil, page
	}
}
