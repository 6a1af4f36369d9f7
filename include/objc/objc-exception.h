/* Throwing and catching objects, and hooks into both. */
#ifndef OBJRT_OBJC_EXCEPTION_H
#define OBJRT_OBJC_EXCEPTION_H

#include <objc/objc.h>

/** Sees each object as it is thrown, and returns the one to throw. */
typedef id (*objc_exception_preprocessor)(id exception);

/** Says whether a clause that catches `catch_class` takes the object. */
typedef int (*objc_exception_matcher)(Class catch_class, id exception);

/** Runs on the throwing thread when nothing catches an object. The process then aborts. */
typedef void (*objc_uncaught_exception_handler)(id exception);

/* Each returns the hook that it replaces, which is never NULL. NULL restores the default. */
OBJC_EXPORT objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor hook);
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher hook);
OBJC_EXPORT objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler hook);

/** `@throw exception`. The object is retained until its last handler ends. */
OBJC_EXPORT OBJC_NORETURN void objc_exception_throw(id exception);

/** `@throw`: throws again what the innermost handler caught. */
OBJC_EXPORT OBJC_NORETURN void objc_exception_rethrow(void);

/* The compiler calls these around a handler, and when a clean-up throws. */
OBJC_EXPORT id objc_begin_catch(void *unwind_record);
OBJC_EXPORT void objc_end_catch(void);
OBJC_EXPORT OBJC_NORETURN void objc_terminate(void);

#endif
