// Package ballast makes the collector of a program that imports it run less often. Trials keep little and drop much:
// without it, the collector would run every few of them, and take a core's worth of their time.
package ballast

// This takes no memory, as it is never touched. A package without imports starts before the others have freed any,
// which the allocator would have to clear.
var ballast []byte //nolint:unused // It only has to be there.

func init() { ballast = make([]byte, 64<<20) }
