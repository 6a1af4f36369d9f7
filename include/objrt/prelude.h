/* What the declarations of <objrt.h> need. */
#ifndef OBJRT_PRELUDE_H
#define OBJRT_PRELUDE_H

#include <objrt/config.h>
#include <objrt/types.h>

#if defined(__OBJC__) && defined(__has_feature)
#if __has_feature(objc_arc)
#define OBJRT_ARC 1
#endif
#endif

/* OBJC_OWNED marks a result at +1, and OBJC_CONSUMED an argument whose reference the callee takes.
 * OBJC_UNRETAINED marks variables that only borrow. */
#ifdef OBJRT_ARC
#define OBJC_OWNED __attribute__((ns_returns_retained))
#define OBJC_CONSUMED __attribute__((ns_consumed))
#define OBJC_UNRETAINED __unsafe_unretained
#else
#define OBJRT_ARC 0
#define OBJC_OWNED
#define OBJC_CONSUMED
#define OBJC_UNRETAINED
#endif

#ifdef __cplusplus
#define OBJRT_EXTERN extern "C"
#else
#define OBJRT_EXTERN extern
#endif
#define OBJRT_INLINE static inline __attribute__((always_inline, unused))

#endif
