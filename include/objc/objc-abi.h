/* Functions that clang calls on a program's behalf. Programs seldom need this header. */
#ifndef OBJRT_OBJC_ABI_H
#define OBJRT_OBJC_ABI_H

#include <objc/message.h>
#include <objc/objc.h>

/* Each does what its message would, and sends it only if the class overrides NSObject's method. */
OBJC_EXPORT id objc_alloc(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_allocWithZone(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_alloc_init(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_opt_new(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_opt_self(id receiver);
OBJC_EXPORT Class objc_opt_class(id receiver);
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id receiver, Class cls);
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id receiver, SEL selector);

/** As objc_msgSendSuper, but the search starts above the given class. */
OBJC_EXPORT void objc_msgSendSuper2(void);
#ifdef __x86_64__
OBJC_EXPORT void objc_msgSendSuper2_stret(void);
#endif

/* The literals @[] and @{}. */
OBJC_EXPORT id const __NSArray0__;
OBJC_EXPORT id const __NSDictionary0__;

/** Copies an atomic property of a C++ type, with both places locked. */
OBJC_EXPORT void objc_copyCppObjectAtomic(void *target, const void *source,
                                          void (*copy)(void *target, const void *source));

#endif
