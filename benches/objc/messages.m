// Sending messages: to one class, to tagged receivers, and to more classes and selectors than any cache holds.
#import "rows.h"

ROW("empty message") {
    Item *item = some_item();
    REPEAT(1) EXPECT([item itself] == item);
}

@interface NSNumber (Messages)
- (id)itself;
@end

@implementation NSNumber (Messages)
- (id)itself {
    return self;
}
@end

ROW("message to a tagged number") {
    NSNumber *number = [NSNumber numberWithInt:123456];
    REPEAT(1) EXPECT([number itself] == number);
}

@interface Relay : Item
@end

@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
    (void)selector;
    return _value;
}
@end

ROW("forwarded message") {
    Relay *relay = autorelease([[Relay alloc] init]);
    relay.value = [NSNumber numberWithInt:7];
    REPEAT(1) EXPECT([(NSNumber *)relay intValue] == 7);
}

enum { CLASSES = 1000, SELECTORS = 50 };

#define TEN(each, tens) \
    each(tens##0) each(tens##1) each(tens##2) each(tens##3) each(tens##4) \
    each(tens##5) each(tens##6) each(tens##7) each(tens##8) each(tens##9)
#define EACH_SELECTOR(each) TEN(each, 1) TEN(each, 2) TEN(each, 3) TEN(each, 4) TEN(each, 5)

#define DEFINE(number) -(int)answer##number { return number; }
#define NAME(number) @selector(answer##number),
#define SEND(number) EACH(index, CLASSES) EXPECT([receivers[index] answer##number] == number);

@interface Answers : NSObject
@end

@implementation Answers
EACH_SELECTOR(DEFINE)
@end

/// An instance of a new class that has its own entry for every selector.
static Answers *new_receiver(size_t number) {
    char name[32];
    snprintf(name, sizeof name, "Answers%zu", number);
    Class base = [Answers class], subclass = objc_allocateClassPair(base, strdup(name), 0);
    SEL selectors[SELECTORS] = {EACH_SELECTOR(NAME)};
    EACH(index, SELECTORS) {
        SEL selector = selectors[index];
        class_addMethod(subclass, selector, [base instanceMethodForSelector:selector], "i16@0:8");
    }
    objc_registerClassPair(subclass);
    return [[subclass alloc] init];
}

ROW("message, 1,000 classes x 50 selectors") {
    static Answers *receivers[CLASSES];
    EACH(index, CLASSES) receivers[index] = receivers[index] ?: new_receiver(index);
    REPEAT(CLASSES * SELECTORS) { EACH_SELECTOR(SEND) }
}
