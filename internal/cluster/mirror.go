package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
)

// change is an object's new state, or its last.
type change struct {
	object *object
	gone   bool
	at     time.Time
}

// feed is one watch.
type feed struct {
	name     string
	resource dynamic.ResourceInterface
	fields   string
	// keeps picks from what the server sends, which may be more than was asked for. It reads only what cannot change.
	keeps func(*object) bool
	// slim, if set, cuts an object down before it is kept.
	slim func(*object)
}

// mirror collects the changes of several informers, and knows when one of them has lost its watch.
type mirror struct {
	// wake tells the one reader that there is news.
	wake    chan struct{}
	synced  []cache.InformerSynced
	running sync.WaitGroup

	mu      sync.Mutex
	changes []change
	// behind holds why each feed that is not watching is not.
	behind map[string]error
}

var errNotWatching = errors.New("no answer")

func startMirror(ctx context.Context, feeds []feed) *mirror {
	m := &mirror{wake: make(chan struct{}, 1), behind: map[string]error{}}
	for _, f := range feeds {
		m.setBehind(f.name, errNotWatching)
		_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
			ListerWatcher: m.listWatch(f),
			ObjectType:    &object{},
			Handler: cache.ResourceEventHandlerFuncs{
				AddFunc:    func(obj any) { m.push(nil, obj) },
				UpdateFunc: m.push,
				DeleteFunc: func(obj any) { m.push(obj, nil) },
			},
		})
		m.synced = append(m.synced, informer.HasSynced)
		m.running.Go(func() { informer.RunWithContext(ctx) })
	}
	return m
}

// listThenWatch keeps a list apart from the watch after it, so that an open watch means an up-to-date cache.
type listThenWatch struct{ *cache.ListWatch }

func (listThenWatch) IsWatchListSemanticsUnSupported() bool { return true }

func (m *mirror) listWatch(f feed) cache.ListerWatcher {
	slim := func(obj runtime.Object) error {
		if u, ok := obj.(*object); ok {
			u.SetManagedFields(nil)
			if f.slim != nil {
				f.slim(u)
			}
		}
		return nil
	}
	list := func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		// Without a version the server answers in pages, and never from a cache that is behind.
		options.FieldSelector, options.ResourceVersion = f.fields, ""
		page, err := f.resource.List(ctx, options)
		if err != nil {
			m.setBehind(f.name, err)
			return nil, err
		}
		page.Items = slices.DeleteFunc(page.Items, func(obj object) bool { return !f.keeps(&obj) })
		return page, page.EachListItem(slim)
	}
	open := func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
		options.FieldSelector = f.fields
		events, err := f.resource.Watch(ctx, options)
		m.setBehind(f.name, err)
		if err != nil {
			return nil, err
		}
		return &notedWatch{
			Interface: watch.Filter(events, func(e watch.Event) (watch.Event, bool) {
				obj, isObject := e.Object.(*object)
				return e, e.Type == watch.Bookmark || !isObject || f.keeps(obj) && slim(obj) == nil
			}),
			stopped: func() { m.setBehind(f.name, errNotWatching) },
		}, nil
	}
	return listThenWatch{&cache.ListWatch{ListWithContextFunc: list, WatchFuncWithContext: open}}
}

// notedWatch reports that the informer has given a watch up.
type notedWatch struct {
	watch.Interface
	stopped func()
}

func (w *notedWatch) Stop() {
	w.stopped()
	w.Interface.Stop()
	for range w.ResultChan() { //nolint:revive // The filter blocks until its last event is taken.
	}
}

func (m *mirror) push(before, after any) {
	if missed, ok := before.(cache.DeletedFinalStateUnknown); ok {
		before = missed.Obj
	}
	old, _ := before.(*object)
	next, _ := after.(*object)
	m.mu.Lock()
	defer m.mu.Unlock()
	// A new list can show another object under the same name.
	if old != nil && (next == nil || next.GetUID() != old.GetUID()) {
		m.changes = append(m.changes, change{object: old, gone: true, at: time.Now()})
	}
	if next != nil {
		m.changes = append(m.changes, change{object: next, at: time.Now()})
	}
	m.signal()
}

func (m *mirror) setBehind(name string, why error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if why == nil {
		delete(m.behind, name)
	} else {
		m.behind[name] = why
	}
	m.signal()
}

func (m *mirror) signal() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// take hands over the changes since the last call, in order.
func (m *mirror) take() []change {
	m.mu.Lock()
	defer m.mu.Unlock()
	changes := m.changes
	m.changes = nil
	return changes
}

// stale says why the changes so far may not be all, or is nil.
func (m *mirror) stale() error {
	for _, synced := range m.synced {
		if !synced() {
			return m.firstBehind(errNotWatching)
		}
	}
	return m.firstBehind(nil)
}

func (m *mirror) firstBehind(otherwise error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, why := range m.behind {
		return fmt.Errorf("cannot watch %s: %w", name, why)
	}
	return otherwise
}
