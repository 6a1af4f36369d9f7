/* Tagged receivers, and messages that nobody implements. */
#import <Foundation/Foundation.h>
#import <objc/message.h>
#include <objrt.h>

#include "check.h"

typedef struct { uintptr_t self, rest[4]; } Large;

#define DEFINE_PROBES(Class, mark)                                                \
    @implementation Class (Probes)                                                \
    - (uintptr_t)probeWord { return (uintptr_t)self ^ mark; }                     \
    - (double)probeDouble { return mark + 0.5; }                                  \
    - (long double)probeLongDouble { return mark + 0.25L; }                       \
    - (Large)probeLarge { return (Large){(uintptr_t)self, {0, 0, 0, mark}}; }     \
    @end
DEFINE_PROBES(NSObject, 1)
DEFINE_PROBES(NSString, 2)
DEFINE_PROBES(NSNumber, 3)
DEFINE_PROBES(NSDate, 4)

@interface Coin : NSObject
@end
@implementation Coin
@end

TEST(categories_reach_every_tag_class) {
    enum { BASIC_TAG = 1, EXTENDED_TAG = 200 };
    CHECK(objc_tagged_register_class(BASIC_TAG, [Coin class]));
    CHECK(objc_tagged_register_class(EXTENDED_TAG, [Coin class]));
    id receivers[] = {objc_tagged_encode(BASIC_TAG, 9), objc_tagged_encode(EXTENDED_TAG, 9),
                      [NSString stringWithUTF8String:"abc"], [NSNumber numberWithInt:7],
                      [NSDate dateWithTimeIntervalSinceReferenceDate:1e8]};
    uintptr_t marks[] = {1, 1, 2, 3, 4};
    for (int i = 0; i < 10; i++) {
        id receiver = receivers[i / 2];
        uintptr_t mark = marks[i / 2];
        CHECK(objc_is_tagged((__bridge void *)receiver));
        CHECK_EQ([receiver probeWord], (uintptr_t)receiver ^ mark);
        CHECK([receiver probeDouble] == mark + 0.5 && [receiver probeLongDouble] == mark + 0.25L);
        Large large = [receiver probeLarge];
        CHECK(large.self == (uintptr_t)receiver && large.rest[3] == mark);
    }
}

@interface NSObject (Unimplemented)
- (int)missing;
+ (int)missing;
- (Large)missingLarge;
+ (int)resolved;
@end

static int resolutions;
static int answer(void) { return 42; }

@interface Lacking : NSObject
@end
@implementation Lacking
- (int)askSuper { return [super missing]; }
+ (BOOL)resolveClassMethod:(SEL)selector {
    if (selector != @selector(resolved)) return [super resolveClassMethod:selector];
    resolutions++;
    return class_addMethod(object_getClass(self), selector, (IMP)answer, "i@:");
}
- (id)forwardingTargetForSelector:(SEL)selector {
    return selector == @selector(missingLarge) ? self : [super forwardingTargetForSelector:selector];
}
@end

static void check_unrecognised(const char *start, void (^send)(void)) {
    for (int round = 0; round < 2; round++) {
        NSException *caught;
        @try {
            send();
        } @catch (NSException *exception) {
            caught = exception;
        }
        CHECK_STR(caught.name.UTF8String, "NSInvalidArgumentException");
        CHECK(caught && strstr(caught.reason.UTF8String, start) == caught.reason.UTF8String);
    }
}

TEST(an_unknown_selector_raises_and_names_class_and_selector) {
    const char *instance = "-[Lacking missing]: unrecognized selector sent to instance 0x";
    check_unrecognised(instance, ^{ [[Lacking new] missing]; });
    check_unrecognised(instance, ^{ [[Lacking new] askSuper]; });
    check_unrecognised("+[Lacking missing]: unrecognized selector sent to class 0x", ^{ [Lacking missing]; });
    check_unrecognised("-[Lacking missingLarge]", ^{ [[Lacking new] missingLarge]; });
    check_unrecognised("-[__NSCFNumber missing]", ^{ [@1 missing]; });
    CHECK_FATAL("-[Lacking missing]", [[Lacking new] missing]);
}

TEST(a_class_method_is_resolved_once) {
    CHECK([Lacking respondsToSelector:@selector(resolved)]);
    CHECK_EQ([Lacking resolved] + [Lacking resolved], 84);
    CHECK_EQ(resolutions, 1);
}

@interface Strict : NSObject
@end
@implementation Strict
- (void)doesNotRecognizeSelector:(SEL)selector {
    @throw [NSException exceptionWithName:NSRangeException reason:NSStringFromSelector(selector) userInfo:nil];
}
@end

TEST(a_class_can_choose_its_own_complaint) {
    CHECK_RAISES(NSRangeException, [[Strict new] missing]);
}

OBJC_ROOT_CLASS
@interface Bare
+ (void)missing;
@end
#pragma clang diagnostic ignored "-Wincomplete-implementation"
@implementation Bare
@end

TEST(a_root_class_with_no_methods_still_raises) {
    check_unrecognised("+[Bare missing]", ^{ [Bare missing]; });
}

static Large answer_large(__unused id self, SEL selector) { return (Large){(uintptr_t)sel_getName(selector), {0}}; }

TEST(a_forward_handler_takes_every_unknown_message) {
#ifdef __x86_64__
    objc_setForwardHandler((void *)answer, (void *)answer_large);
    CHECK_EQ([[Strict new] missing], 42);
#else
    objc_setForwardHandler((void *)answer_large, NULL);
#endif
    CHECK_STR((const char *)[[Strict new] missingLarge].self, "missingLarge");
    objc_setForwardHandler(NULL, NULL);
    CHECK_RAISES(NSRangeException, [[Strict new] missing]);
}
