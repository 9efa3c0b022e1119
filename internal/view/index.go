package view

import "hash/maphash"

var hashSeed = maphash.MakeSeed()

func (k Key) hash() uint64 {
	return maphash.String(hashSeed, k.Name) + 31*maphash.String(hashSeed, k.Namespace)
}

// index finds the objects of one kind by key. It holds hashes, since a map of the keys would read every name again whenever it grew.
type index struct {
	byHash map[uint64]*Meta
	len    int
}

// find first enters the objects that were left out, which are the latest. Of most kinds with such, nobody ever asks.
func (t *table) find(key Key) Object {
	for m := t.order.last; t.byKey.len < t.len; m = m.links[amongKind].previous {
		if !m.indexed {
			t.byKey.add(m)
		}
	}
	return t.byKey.find(key)
}

func (x *index) find(key Key) Object {
	if x.len == 0 {
		return nil
	}
	for m := x.byHash[key.hash()]; m != nil; m = m.sameHash {
		if m.Key == key {
			return m.self
		}
	}
	return nil
}

func (x *index) add(m *Meta) {
	if x.byHash == nil {
		x.byHash = map[uint64]*Meta{}
	}
	hash := m.Key.hash()
	m.sameHash, x.byHash[hash] = x.byHash[hash], m
	m.indexed = true
	x.len++
}

func (x *index) remove(m *Meta) {
	if !m.indexed {
		return
	}
	hash := m.Key.hash()
	first := x.byHash[hash]
	for link := &first; *link != nil; link = &(*link).sameHash {
		if *link == m {
			*link, m.sameHash, m.indexed = m.sameHash, nil, false
			x.len--
			break
		}
	}
	if first == nil {
		delete(x.byHash, hash)
	} else {
		x.byHash[hash] = first
	}
}
