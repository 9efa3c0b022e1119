package placement

// memo remembers, for one shape, what follows from each node alone. A search then costs
// a few instructions for each node that has not changed since the last pod of that shape.
type memo struct {
	shape *Shape
	epoch uint64
	// read is how many of the cache's changes the notes reflect.
	read  uint64
	notes []note
}

type note struct {
	verdict Verdict
	// score adds up the scores that are not scaled against other nodes.
	score int16
	// dislikes counts the untolerated PreferNoSchedule taints, and likes the weights of preferred node affinity.
	dislikes uint8
	known    bool
	likes    int32
}

// memoTable lends a bounded number of memos to shapes, and logs the nodes that changed of late.
type memoTable struct {
	memos   []*memo
	next    int
	changed [128]int32
	changes uint64
}

func (t *memoTable) note(index int) {
	t.changed[t.changes%uint64(len(t.changed))] = int32(index)
	t.changes++
}

func (t *memoTable) lend(shape *Shape) {
	const most = 64
	if len(t.memos) < most {
		t.memos = append(t.memos, &memo{})
	}
	shape.memo = t.memos[t.next]
	shape.memo.shape, shape.memo.epoch = shape, 0
	t.next = (t.next + 1) % most
}

// notesOn returns a shape's notes by node index, without those that are out of date.
func (c *Cache) notesOn(shape *Shape) []note {
	t := &c.memos
	if shape.memo == nil || shape.memo.shape != shape {
		t.lend(shape)
	}
	m := shape.memo
	if logged := uint64(len(t.changed)); m.epoch != c.epoch || t.changes-m.read > logged {
		m.epoch, m.notes = c.epoch, append(m.notes[:0], make([]note, len(c.order))...)
	} else {
		for change := m.read; change < t.changes; change++ {
			m.notes[t.changed[change%logged]].known = false
		}
	}
	m.read = t.changes
	return m.notes
}
