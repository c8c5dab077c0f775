package heap

import "syscall"

// adviseHuge asks that b be backed by huge pages. Where the kernel declines, nothing is lost.
func adviseHuge(b []byte) { _ = syscall.Madvise(b, syscall.MADV_HUGEPAGE) }
