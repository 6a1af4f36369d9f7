/* The types that <objrt.h> and <objc/objc.h> share. */
#ifndef OBJRT_TYPES_H
#define OBJRT_TYPES_H

#include <stdint.h>

/** A class. */
typedef struct objc_class *Class;

/** Any value: a tagged pointer, or a pointer to an object. */
typedef struct objc_object *id;

/** A method's name. Equal names are the same pointer. */
typedef struct objc_selector *SEL;

/** A method's code. Cast it to the method's own type before calling it. */
#if defined(OBJC_OLD_DISPATCH_PROTOTYPES) && OBJC_OLD_DISPATCH_PROTOTYPES
typedef id (*IMP)(id, SEL, ...);
#else
typedef void (*IMP)(void);
#endif

/** How an object holds an associated value. */
typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 01401,
    OBJC_ASSOCIATION_COPY = 01403
};

/** What objc_sync_enter and objc_sync_exit return. */
enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

#endif
