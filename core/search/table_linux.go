package search

import (
	"syscall"
	"unsafe"
)

// preferHugePages asks for 2 MiB pages. Probes land anywhere in the table, so
// with small pages nearly each one also misses the TLB, the processor's cache of pages.
func preferHugePages(buckets []bucket) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), len(buckets)*bucketBytes)
	_ = syscall.Madvise(bytes, syscall.MADV_HUGEPAGE) // only advice: a refusal changes nothing
}
