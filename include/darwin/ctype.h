/* glibc's <ctype.h>, with tests that answer as Darwin's do, and what Darwin's adds. */
#pragma GCC system_header

#if defined(__cplusplus) && !defined(__NO_CTYPE)
#define __NO_CTYPE 1 /* glibc would define the tests inline itself. */
#endif
#include_next <ctype.h>

#ifndef OBJRT_DARWIN_CTYPE_H
#define OBJRT_DARWIN_CTYPE_H

#undef isalnum
#undef isalpha
#undef isblank
#undef iscntrl
#undef isdigit
#undef isgraph
#undef islower
#undef isprint
#undef ispunct
#undef isspace
#undef isupper
#undef isxdigit

__BEGIN_DECLS

#define OBJRT_EACH_CHARACTER_KIND(each)                                     \
    each(alnum) each(alpha) each(blank) each(cntrl) each(digit) each(graph) \
    each(lower) each(print) each(punct) each(space) each(upper) each(xdigit)

/* Each takes any int, and gives 0 or 1. glibc's read past their table for a unichar, and give a bit
 * such as 2048, which is NO once it is stored in a BOOL. */
#define OBJRT_CHARACTER_TEST(kind)                                                              \
    extern __inline__ __attribute__((gnu_inline, always_inline)) int __NTH(is##kind(int __c)) { \
        return __c >= -128 && __c < 256 && (*__ctype_b_loc())[__c] & _IS##kind;                 \
    }
OBJRT_EACH_CHARACTER_KIND(OBJRT_CHARACTER_TEST)

#ifdef __USE_MISC
static __inline__ int isnumber(int c) { return isdigit(c); }
static __inline__ int ishexnumber(int c) { return isxdigit(c); }

/** The value of a decimal or hexadecimal digit, or 0 for any other character. */
static __inline__ int digittoint(int c) { return isdigit(c) ? c - '0' : isxdigit(c) ? (c | 0x20) - 'a' + 10 : 0; }
#endif

__END_DECLS
#endif
