/* A tagged class of the program's own, made with Apple's names. */
#import <objc/NSObject.h>
#import <objc/objc-internal.h>

#include "check.h"

@interface Offset : NSObject
@end

@implementation Offset
- (intptr_t)distance {
    return _objc_getTaggedPointerSignedValue((__bridge void *)self);
}
@end

TEST(registered_values_take_messages) {
    CHECK(_objc_taggedPointersEnabled());
    objc_tag_index_t tags[] = {OBJC_TAG_1, OBJC_TAG_NSIndexSet, OBJC_TAG_Last52BitPayload};
    for (size_t i = 0; i < 3; i++) {
        _objc_registerTaggedPointerClass(tags[i], [Offset class]);
        CHECK_EQ(_objc_getClassForTag(tags[i]), [Offset class]);
        void *pointer = _objc_makeTaggedPointer(tags[i], -40);
        CHECK(_objc_isTaggedPointer(pointer));
        CHECK_EQ(_objc_getTaggedPointerTag(pointer), tags[i]);
        CHECK_EQ([(__bridge Offset *)pointer distance], -40);
        CHECK_EQ(_objc_getTaggedPointerValue(_objc_makeTaggedPointer(tags[i], 77)), 77);
    }
    CHECK_EQ(_objc_makeTaggedPointer(OBJC_TAG_1, (uintptr_t)1 << 60), NULL);
}

TEST(misuse_names_its_cause) {
    CHECK_FATAL("tag 7 is invalid", _objc_registerTaggedPointerClass(OBJC_TAG_RESERVED_7, [Offset class]));
    CHECK_FATAL("belongs to __NSCFNumber", _objc_registerTaggedPointerClass(OBJC_TAG_NSNumber, [Offset class]));
    CHECK_FATAL("need memory", _objc_registerTaggedPointerClass(30, objc_lookUpClass("__NSCFString")));
    CHECK_FATAL("tag 31, for which no class", [(__bridge Offset *)_objc_makeTaggedPointer(31, 0) distance]);
}
