/* Tagged pointers, under the names that Apple's runtime gives them. */
#ifndef OBJRT_OBJC_INTERNAL_H
#define OBJRT_OBJC_INTERNAL_H

#include <objc/objc.h>
#include <objrt.h>

#define OBJC_HAVE_TAGGED_POINTERS 1

typedef uint16_t objc_tag_index_t;

enum {
    OBJC_TAG_NSAtom = 0,
    OBJC_TAG_1 = 1,
    OBJC_TAG_NSString = 2,
    OBJC_TAG_NSNumber = 3,
    OBJC_TAG_NSIndexPath = 4,
    OBJC_TAG_NSManagedObjectID = 5,
    OBJC_TAG_NSDate = 6,
    OBJC_TAG_RESERVED_7 = 7,
    OBJC_TAG_NSColor = 16,
    OBJC_TAG_UIColor = 17,
    OBJC_TAG_CGColor = 18,
    OBJC_TAG_NSIndexSet = 19,
    OBJC_TAG_RESERVED_264 = 264,

    OBJC_TAG_First60BitPayload = 0,
    OBJC_TAG_Last60BitPayload = 6,
    OBJC_TAG_First52BitPayload = 8,
    OBJC_TAG_Last52BitPayload = 263
};

/** As objc_tagged_register_class, but failure is fatal, and so is a call while tagging is off. */
OBJC_EXPORT void _objc_registerTaggedPointerClass(objc_tag_index_t tag, Class cls);

/** The class of the values with this tag, or Nil. */
static inline Class _objc_getClassForTag(objc_tag_index_t tag) {
    return objc_tagged_class(tag);
}

/** False if OBJC_DISABLE_TAGGED_POINTERS is set. */
static inline bool _objc_taggedPointersEnabled(void) {
    return objc_tagged_enabled();
}

/** Whether a value lives in the pointer itself. */
static inline bool _objc_isTaggedPointer(const void *pointer) {
    return objc_is_tagged(pointer);
}

/** The value with this tag and payload, which may be negative. NULL for a reserved tag, while
 * tagging is off, and for a payload that fits neither signed nor unsigned, which Apple cuts short. */
static inline void *_objc_makeTaggedPointer(objc_tag_index_t tag, uintptr_t payload) {
    id value = (intptr_t)payload < 0 ? objc_tagged_encode_signed(tag, (intptr_t)payload)
                                     : objc_tagged_encode(tag, payload);
#ifdef __OBJC__
    return (__bridge void *)value;
#else
    return value;
#endif
}

/** The tag of a tagged pointer. */
static inline objc_tag_index_t _objc_getTaggedPointerTag(const void *pointer) {
    objc_tag_index_t tag = OBJC_TAG_RESERVED_264;
    objc_tagged_decode(pointer, &tag, NULL);
    return tag;
}

/** The payload of a tagged pointer. */
static inline uintptr_t _objc_getTaggedPointerValue(const void *pointer) {
    uint64_t payload = 0;
    objc_tagged_decode(pointer, NULL, &payload);
    return payload;
}

/** The payload of a tagged pointer, with its top bit extended. */
static inline intptr_t _objc_getTaggedPointerSignedValue(const void *pointer) {
    int64_t payload = 0;
    objc_tagged_decode_signed(pointer, NULL, &payload);
    return payload;
}

#endif
