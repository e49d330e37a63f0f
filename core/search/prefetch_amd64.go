//go:build !purego

package search

// prefetch starts to bring b into the cache, and does not wait for it.
//
//go:noescape
func prefetch(b *bucket)
