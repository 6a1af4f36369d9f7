// The sweep's samples for <objc/runtime.h> and its kin: `size` classes and protocols, and one of each that has `size`
// members of every kind. What is searched for was added last.
#pragma once

#import "samples.h"

enum { SPARES = 240, FIRST_UNUSED_TAG = 20, OBJECT_CAPTURE = 3 };

/// It has a method for each way of returning a result.
@interface Probe : NSObject <NSCopying, NSMutableCopying>
@end

@implementation Probe
- (id)offered { return objc_retainAutoreleaseReturnValue(self); }
- (NSRect)rectangle { return NSZeroRect; }
- (long double)real { return 0; }
- (_Complex long double)complex { return 0; }
- (id)copyWithZone:(NSZone *)zone { return [self retain]; }
- (id)mutableCopyWithZone:(NSZone *)zone { return [self retain]; }
@end

static Probe *probe, *forwarder;

@interface Forwarder : Probe
@end

@implementation Forwarder
- (id)forwardingTargetForSelector:(SEL)selector { return probe; }
@end

static const objc_property_attribute_t attributes[] = {{"T", "@"}, {"N", ""}, {"V", "field"}};

static Class subject, unfinished_class;
static Protocol *contract, *unfinished_protocol, *last_protocol;
static const char *last_name;
static SEL last_selector;
static Method first_method, last_method, rectangle_method;
static Ivar last_ivar;
static ptrdiff_t ivar_offset;
static objc_property_t last_property;
static IMP block_method;
static id instance, variable, weak_variable;

/// In the order of their making. Those before `oldest` have been disposed of.
static Class *classes;
static size_t oldest;

/// What nothing has yet, for the calls that add.
static struct Spare {
    const char *name;
    SEL selector;
    Protocol *protocol;
} spares[SPARES], *spare = spares;

static inline const char *unused_name(void) { return spare++->name; }
static inline SEL unused_selector(void) { return spare++->selector; }
static inline Protocol *unused_protocol(void) { return spare++->protocol; }
static inline uint16_t unused_tag(void) { return FIRST_UNUSED_TAG + (spare++ - spares); }

/// These alternate, so that each call changes something.
static size_t turn;
static inline id another_value(void) { return turn++ % 2 ? plain : value; }
static inline Class another_superclass(void) { return turn++ % 2 ? [NSObject class] : [Probe class]; }

static void do_nothing(void) {}

static const char *numbered(const char *stem, size_t number) {
    char name[32];
    snprintf(name, sizeof name, "%s%zu", stem, number);
    return strdup(name);
}

static Protocol *make_protocol(const char *name) {
    Protocol *made = objc_allocateProtocol(name);
    objc_registerProtocol(made);
    return made;
}

static Class begin_class(const char *name) { return objc_allocateClassPair([NSObject class], name, 0); }

/// It has a method of its own, and has been sent a message.
static Class make_class(const char *name) {
    Class made = begin_class(name);
    class_addMethod(made, @selector(real), (IMP)do_nothing, "v@:");
    objc_registerClassPair(made);
    return [made performSelector:@selector(class)];
}

static inline Class replace_oldest_class(void) {
    classes[size + oldest] = make_class(unused_name());
    return classes[oldest++];
}

/// An object with one association, whose key is `bytes`.
static inline id associated(void) {
    id object = [[NSObject new] autorelease];
    objc_setAssociatedObject(object, bytes, ascii, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    return object;
}

static void add_members(Class class, Protocol *protocol) {
    const unsigned count = sizeof attributes / sizeof *attributes;
    class_addIvar(class, last_name, sizeof(id), 3, "@");
    class_addMethod(class, last_selector, (IMP)do_nothing, "v@:");
    class_addProperty(class, last_name, attributes, count);
    class_addProtocol(class, last_protocol);
    protocol_addMethodDescription(protocol, last_selector, "v@:", YES, YES);
    protocol_addProperty(protocol, last_name, attributes, count, YES, YES);
    protocol_addProtocol(protocol, last_protocol);
}

static void make_reflection(void) {
    subject = begin_class("Subject");
    unfinished_class = begin_class("Unfinished");
    contract = objc_allocateProtocol("Contract");
    unfinished_protocol = objc_allocateProtocol("Unfinished");
    classes = calloc(size + SPARES, sizeof *classes);
    for (size_t index = 0; index < size; index++) {
        last_name = numbered("member", index);
        last_selector = sel_registerName(last_name);
        last_protocol = make_protocol(last_name);
        classes[index] = make_class(last_name);
        add_members(subject, contract);
        add_members(unfinished_class, unfinished_protocol);
    }
    objc_registerClassPair(subject);
    objc_registerProtocol(contract);
    for (size_t index = 0; index < SPARES; index++) {
        const char *other = numbered("other", index);
        spares[index] = (struct Spare){numbered("spare", index), sel_registerName(other), make_protocol(other)};
    }
    instance = [subject new];
    probe = [Probe new];
    forwarder = [Forwarder new];
    objc_initWeak(&weak_variable, instance);
    first_method = class_getInstanceMethod(subject, sel_registerName("member0"));
    last_method = class_getInstanceMethod(subject, last_selector);
    rectangle_method = class_getInstanceMethod([Probe class], @selector(rectangle));
    last_ivar = class_getInstanceVariable(subject, last_name);
    ivar_offset = ivar_getOffset(last_ivar);
    last_property = class_getProperty(subject, last_name);
    block_method = imp_implementationWithBlock(callback);
}
