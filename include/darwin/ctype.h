/* glibc's <ctype.h>, and what Darwin's adds. */
#pragma GCC system_header

#include_next <ctype.h>

#if !defined(OBJRT_DARWIN_CTYPE_H) && defined(__USE_MISC)
#define OBJRT_DARWIN_CTYPE_H

/* These take any int, since callers pass a unichar, which would overrun glibc's tables. */
static __inline__ int isnumber(int c) { return (unsigned)c - '0' < 10; }
static __inline__ int ishexnumber(int c) { return isnumber(c) || ((unsigned)c | 0x20) - 'a' < 6; }

/** The value of a decimal or hexadecimal digit, or 0 for any other character. */
static __inline__ int digittoint(int c) { return isnumber(c) ? c - '0' : ishexnumber(c) ? (c | 0x20) - 'a' + 10 : 0; }
#endif
