/* The basic types of Objective-C, for C and C++ too. */
#ifndef OBJRT_OBJC_H
#define OBJRT_OBJC_H

#include <objc/objc-api.h>
#include <objrt/image.h>
#include <objrt/types.h>
#include <stdbool.h>
#include <stddef.h>

/** Objective-C's boolean: a signed char on every processor. */
typedef signed char BOOL;
#define OBJC_BOOL_DEFINED
#define OBJC_BOOL_IS_CHAR 1

#if OBJRT_HAS_FEATURE(objc_bool) && defined(__OBJC__)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define OBJRT_NULL nullptr
#else
#define OBJRT_NULL NULL
#endif
#ifndef nil
#define nil OBJRT_NULL
#endif
#ifndef Nil
#define Nil OBJRT_NULL
#endif

/** The selector's name, or "<null selector>". */
OBJC_EXPORT const char *sel_getName(SEL selector);

/** The one selector with this name, which is copied. */
OBJC_EXPORT SEL sel_registerName(const char *name);

/** The same as sel_registerName. */
OBJC_EXPORT SEL sel_getUid(const char *name);

/** Whether this pointer is a registered selector. */
OBJC_EXPORT BOOL sel_isMapped(SEL selector);

/** The name of the object's class, or "nil". */
OBJC_EXPORT const char *object_getClassName(id object);

/** The extra bytes that class_createInstance or objc_allocateClassPair added to the object. */
OBJC_EXPORT void *object_getIndexedIvars(id object);

#endif
