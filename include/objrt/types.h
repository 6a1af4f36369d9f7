/* The types that <objrt.h> and <objc/objc.h> share. */
#ifndef OBJRT_TYPES_H
#define OBJRT_TYPES_H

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

#endif
