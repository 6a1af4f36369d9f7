/* glibc's <wctype.h>, with tests that give 0 or 1 as Darwin's do. <ctype.h> says why. */
#pragma GCC system_header

#include_next <wctype.h>

#ifndef OBJRT_DARWIN_WCTYPE_H
#define OBJRT_DARWIN_WCTYPE_H
#include <ctype.h>

__BEGIN_DECLS

#define OBJRT_WIDE_CHARACTER_TEST(kind)                                                             \
    extern __inline__ __attribute__((gnu_inline, always_inline)) int __NTH(isw##kind(wint_t __c)) { \
        return __c < 128 ? (is##kind)((int)__c) : iswctype(__c, wctype(#kind)) != 0;                \
    }
OBJRT_EACH_CHARACTER_KIND(OBJRT_WIDE_CHARACTER_TEST)

__END_DECLS
#endif
