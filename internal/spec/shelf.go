package spec

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/maphash"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/raysim/raysim/internal/input"
)

// shelf keeps the objects of one large file packed and compressed, in about a hundredth of what their nodes would take.
// A stub stands for each: a mapping with only apiVersion and kind, whose whole gives the rest.
type shelf struct {
	mu sync.Mutex
	// pages are compressed, and last is the one that is being filled.
	pages    [][]byte
	last     []byte
	deflater *flate.Writer
	heads    map[[2]string]*node
	texts    interner

	// Objects are mostly asked for in order, and each several times over.
	openPage    int
	openContent bytes.Buffer
	inflater    io.Reader
	recent      *slot
	recentTree  *node
}

// slot is where an object lies.
type slot struct {
	*shelf
	page, offset, nodes int32
	// refers means that some text has a ${...}.
	refers bool
}

func newShelf() *shelf {
	return &shelf{heads: map[[2]string]*node{}, openPage: -1}
}

// put returns the stub for an object. Anything else, such as a List, stays as it is.
func (s *shelf) put(n *node) *node {
	const pageSize = 128 << 10
	if n.kind != mapNode || n.get("items") != nil || strings.HasSuffix(n.get("kind").scalar(), "List") {
		return n
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.last) > pageSize {
		s.turnPage()
	}
	at := &slot{shelf: s, page: int32(len(s.pages)), offset: int32(len(s.last))}
	at.pack(n, n.Line)
	stub := *s.headOf(n)
	stub.Position, stub.shelved = n.Position, at
	return &stub
}

func (s *shelf) turnPage() {
	if len(s.pages) == 0 {
		s.deflater, _ = flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
		s.inflater = flate.NewReader(nil)
	}
	var page bytes.Buffer
	s.deflater.Reset(&page)
	_, _ = s.deflater.Write(s.last) // A buffer takes everything.
	_ = s.deflater.Close()
	s.pages, s.last = append(s.pages, bytes.Clone(page.Bytes())), s.last[:0]
}

// headOf is shared by the objects of a kind.
func (s *shelf) headOf(n *node) *node {
	keys := [2]string{"apiVersion", "kind"}
	values := [2]string{n.get(keys[0]).scalar(), n.get(keys[1]).scalar()}
	if s.heads[values] == nil {
		head := &node{kind: mapNode}
		for i, key := range keys {
			if values[i] != "" {
				head = head.set(key, textNode(input.Position{}, values[i]))
			}
		}
		s.heads[values] = head
	}
	return s.heads[values]
}

// A packed node begins with its kind and these bits.
const (
	packedLiteral = 1 << (4 + iota)
	packedRepeated
)

// pack counts each line from that of the enclosing node, so that like objects give like bytes.
func (s *slot) pack(n *node, within int) {
	head := byte(n.kind)
	if n.literal {
		head |= packedLiteral
	}
	if n.repeated != nil {
		head |= packedRepeated
	}
	s.nodes++
	s.last = binary.AppendVarint(append(s.last, head), int64(n.Line-within))
	if n.isScalar() {
		s.refers = s.refers || strings.Contains(n.text, "${")
		s.last = append(binary.AppendVarint(s.last, int64(len(n.text))), n.text...)
		return
	}
	s.last = binary.AppendVarint(s.last, int64(len(n.items)))
	for i, item := range n.items {
		if n.kind == mapNode {
			s.pack(n.keys[i], n.Line)
		}
		s.pack(item, n.Line)
	}
	if n.repeated != nil {
		s.pack(n.repeated, n.Line)
	}
}

// whole is the object that a stub stands for, with the keys that were added to the stub. Any other node is whole already.
func (n *node) whole() *node { return n.wholeIn(nil) }

// wholeIn overwrites what an arena held before. Without one, the nodes last.
func (n *node) wholeIn(room *arena) *node {
	if n.shelved == nil {
		return n
	}
	tree := n.shelved.take(n.Position, room)
	for i, key := range n.keys {
		if tree.get(key.text) == nil {
			tree = tree.with(key, n.items[i])
		}
	}
	return tree
}

// replacedBy is what to keep of a changed object. What was on a shelf goes back there.
func (n *node) replacedBy(changed *node) *node {
	if n.shelved == nil {
		return changed
	}
	return n.shelved.put(changed)
}

// unshelved is whole for a document, whose items may be stubs too.
func (n *node) unshelved() *node {
	if n.shelved != nil || n.isScalar() {
		return n.whole()
	}
	return n.withItems(func(_ int, item *node) *node { return item.unshelved() })
}

func (s *slot) take(at input.Position, room *arena) *node {
	s.mu.Lock()
	defer s.mu.Unlock()
	if room != nil {
		return s.unpack(at, room)
	}
	if s.recent != s {
		s.recent, s.recentTree = s, s.unpack(at, &arena{})
	}
	return s.recentTree
}

func (s *slot) unpack(at input.Position, room *arena) *node {
	if len(room.nodes) < int(s.nodes) {
		room.nodes, room.places = make([]node, s.nodes), make([]*node, s.nodes)
	}
	u := unpacker{packed: s.content()[s.offset:], texts: &s.texts, arena: *room}
	return u.next(at)
}

func (s *slot) content() []byte {
	page := int(s.page)
	if page == len(s.pages) {
		return s.last
	}
	if page != s.openPage {
		s.openPage = page
		s.openContent.Reset()
		_ = s.inflater.(flate.Resetter).Reset(bytes.NewReader(s.pages[page]), nil) // The page is our own.
		_, _ = s.openContent.ReadFrom(s.inflater)
	}
	return s.openContent.Bytes()
}

// arena has room for an object's nodes, and for their places in keys and items.
type arena struct {
	nodes  []node
	places []*node
}

type unpacker struct {
	packed []byte
	texts  *interner
	arena
}

func (u *unpacker) next(within input.Position) *node {
	n, head := &u.nodes[0], u.packed[0]
	u.nodes, u.packed = u.nodes[1:], u.packed[1:]
	within.Line += u.number()
	*n = node{Position: within, kind: nodeKind(head % packedLiteral), literal: head&packedLiteral != 0}
	size := u.number()
	if n.isScalar() {
		n.text, u.packed = u.texts.of(u.packed[:size]), u.packed[size:]
		return n
	}
	if n.kind == mapNode {
		n.keys = u.room(size)
	}
	n.items = u.room(size)
	for i := range size {
		if n.kind == mapNode {
			n.keys[i] = u.next(n.Position)
		}
		n.items[i] = u.next(n.Position)
	}
	if head&packedRepeated != 0 {
		n.repeated = u.next(n.Position)
	}
	return n
}

func (u *unpacker) number() int {
	value, width := binary.Varint(u.packed)
	u.packed = u.packed[width:]
	return int(value)
}

func (u *unpacker) room(size int) (room []*node) {
	room, u.places = slices.Clip(u.places[:size]), u.places[size:]
	return room
}

// interner makes one string of a text that keeps coming, and forgets those that do not. A nil one remembers nothing.
type interner [8192]string

var internerSeed = maphash.MakeSeed()

func (known *interner) of(text []byte) string {
	if known == nil {
		return string(text)
	}
	place := &known[maphash.Bytes(internerSeed, text)%uint64(len(known))]
	if *place != string(text) {
		*place = string(text)
	}
	return *place
}
