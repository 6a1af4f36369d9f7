/* What every object and every class inherits from NSObject. */
#import <Foundation/Foundation.h>
#import <objc/objc-abi.h>
#import <objc/runtime.h>

#include "check.h"

@protocol Named <NSObject>
@end
@protocol Pet <Named>
@end
@protocol Wild
@end

@interface Animal : NSObject <Pet, NSCopying>
@end
@implementation Animal
+ (id)kingdom { return self; }
- (id)first:(id)first { return first; }
- (id)first:(id)first second:(id)second { return first ? second : nil; }
- (id)copyWithZone:(NSZone *)zone { return [[self class] allocWithZone:zone]; }
@end

@interface Dog : Animal
@end
@implementation Dog
- (NSString *)description { return @"a dog"; }
@end

@interface Impostor : NSObject
@end
@implementation Impostor
- (Class)class { return [Dog class]; }
@end

TEST(instances_know_their_class) {
    Dog *dog = [Dog new];
    CHECK_EQ([dog self], dog);
    CHECK_EQ([dog class], [Dog class]);
    CHECK_EQ([dog superclass], [Animal class]);
    CHECK([dog isKindOfClass:[Dog class]] && [dog isKindOfClass:[NSObject class]]);
    CHECK(![dog isKindOfClass:[Impostor class]] && ![dog isKindOfClass:Nil]);
    CHECK([dog isMemberOfClass:[Dog class]] && ![dog isMemberOfClass:[Animal class]]);
    CHECK(![dog isProxy]);
}

TEST(an_overridden_class_method_decides_the_kind) {
    id impostor = [Impostor new];
    CHECK([impostor isKindOfClass:[Animal class]] && [impostor isMemberOfClass:[Dog class]]);
    CHECK([impostor conformsToProtocol:@protocol(Pet)]);
    CHECK_STR(object_getClassName(impostor), "Impostor");
}

TEST(classes_are_instances_of_their_metaclass) {
    id cls = [Dog class];
    CHECK_EQ([cls class], cls);
    CHECK_EQ([cls self], cls);
    CHECK_EQ([cls copy], cls);
    CHECK_EQ([cls superclass], [Animal class]);
    CHECK_EQ([NSObject superclass], Nil);
    CHECK([Dog isSubclassOfClass:[Dog class]] && [Dog isSubclassOfClass:[Animal class]]);
    CHECK(![Animal isSubclassOfClass:[Dog class]]);
    CHECK([cls isKindOfClass:[NSObject class]] && ![cls isKindOfClass:[Dog class]]);
    CHECK([cls isMemberOfClass:object_getClass(cls)]);
}

TEST(equality_is_identity) {
    Dog *one = [Dog new], *other = [Dog new];
    CHECK([one isEqual:one] && ![one isEqual:other] && ![one isEqual:nil]);
    CHECK_EQ(one.hash, one);
    CHECK_EQ([Dog hash], [Dog class]);
}

TEST(responding_tells_instance_methods_from_class_methods) {
    Dog *dog = [Dog new];
    CHECK([dog respondsToSelector:@selector(first:)] && ![dog respondsToSelector:@selector(kingdom)]);
    CHECK([Dog respondsToSelector:@selector(kingdom)] && ![Dog respondsToSelector:@selector(first:)]);
    CHECK([Dog instancesRespondToSelector:@selector(first:)]);
    CHECK(![Dog instancesRespondToSelector:@selector(kingdom)]);
    CHECK(![dog respondsToSelector:NULL]);
    CHECK_EQ([dog methodForSelector:@selector(first:)], [Animal instanceMethodForSelector:@selector(first:)]);
    CHECK_EQ(((id (*)(id, SEL))[Dog methodForSelector:@selector(kingdom)])([Dog class], NULL), [Dog class]);
}

TEST(conformance_is_inherited_from_superclasses_and_protocols) {
    CHECK([[Dog new] conformsToProtocol:@protocol(Named)] && [Dog conformsToProtocol:@protocol(Pet)]);
    CHECK([NSObject conformsToProtocol:@protocol(NSObject)]);
    CHECK([[Impostor new] conformsToProtocol:@protocol(NSObject)]);
    CHECK(![Dog conformsToProtocol:@protocol(Wild)] && ![Dog conformsToProtocol:(Protocol *)nil]);
}

TEST(built_in_classes_adopt_what_their_headers_say) {
    const char *adoptions[][2] = {
        {"NSString", "cm"}, {"NSMutableString", "cm"}, {"NSCharacterSet", "cm"}, {"NSData", "cm"},
        {"NSArray", "cme"}, {"NSDictionary", "cme"}, {"NSSet", "cme"}, {"NSIndexSet", "cm"},
        {"NSNumber", "c"}, {"NSDate", "c"}, {"NSNull", "c"}, {"NSError", "c"}, {"NSException", "c"},
        {"NSEnumerator", "e"}, {"NSObject", ""}};
    for (size_t i = 0; i < sizeof adoptions / sizeof *adoptions; i++) {
        Class cls = objc_getRequiredClass(adoptions[i][0]);
        char found[4] = "";
        if ([cls conformsToProtocol:@protocol(NSCopying)]) strcat(found, "c");
        if ([cls conformsToProtocol:@protocol(NSMutableCopying)]) strcat(found, "m");
        if ([cls conformsToProtocol:@protocol(NSFastEnumeration)]) strcat(found, "e");
        CHECK_STR(found, adoptions[i][1]);
    }
}

TEST(selectors_can_be_performed) {
    Dog *dog = [Dog new];
    CHECK_EQ([Dog performSelector:@selector(kingdom)], [Dog class]);
    CHECK_EQ([dog performSelector:@selector(first:) withObject:dog], dog);
    CHECK_EQ([dog performSelector:@selector(first:second:) withObject:@1 withObject:dog], dog);
    CHECK_RAISES(NSInvalidArgumentException, [dog performSelector:@selector(kingdom)]);
    CHECK_RAISES(NSInvalidArgumentException, [dog methodForSelector:NULL]);
}

TEST(copying_goes_through_the_zone_methods) {
    CHECK([[[Dog new] copy] isMemberOfClass:[Dog class]]);
    CHECK_RAISES(NSInvalidArgumentException, (void)[[Dog new] mutableCopy]);
    CHECK_RAISES(NSInvalidArgumentException, (void)[[NSObject new] copy]);
}

TEST(descriptions_name_the_class) {
    Animal *animal = [Animal new];
    char expected[64];
    snprintf(expected, sizeof expected, "<Animal: %p>", (__bridge void *)animal);
    CHECK_STR(animal.description.UTF8String, expected);
    CHECK_STR([Dog new].debugDescription.UTF8String, "a dog");
    CHECK_STR([Dog description].UTF8String, "Dog");
    CHECK_STR([Dog debugDescription].UTF8String, "Dog");
}

TEST(a_tagged_value_finds_its_class_by_its_tag) {
    id number = [NSNumber numberWithInt:5];
    CHECK_STR(class_getName(object_getClass(number)), "__NSCFNumber");
    CHECK_EQ([number class], object_getClass(number));
    CHECK([number isKindOfClass:[NSValue class]] && ![number isKindOfClass:[NSString class]]);
    CHECK(!object_isClass(number));
    CHECK_EQ(object_setClass(number, [Dog class]), Nil);
}

@interface Holder : NSObject
@property(nonatomic, strong) NSString *shared;
@property(nonatomic, copy) NSString *copied;
@end
@implementation Holder
@end

TEST(only_a_strong_property_follows_a_mutable_string) {
    Holder *holder = [Holder new];
    NSString *fixed = [NSString stringWithUTF8String:"long enough for the heap"];
    holder.shared = holder.copied = fixed;
    CHECK_EQ(holder.shared, fixed);
    CHECK_EQ(holder.copied, fixed);
    NSMutableString *changing = [@"abc" mutableCopy];
    holder.shared = changing;
    holder.copied = changing;
    [changing appendString:@"d"];
    CHECK_STR(holder.shared.UTF8String, "abcd");
    CHECK_STR(holder.copied.UTF8String, "abc");
}

TEST(factory_methods_return_autoreleased_objects) {
    __weak id watcher;
    @autoreleasepool {
        void *(*make)(Class, SEL) = (void *(*)(Class, SEL))[NSMutableArray methodForSelector:@selector(array)];
        void *array = make([NSMutableArray class], @selector(array));
        watcher = (__bridge id)array;
        CHECK(watcher != nil);
    }
    CHECK(watcher == nil);
}

static int mutations;
static void count_mutation(__unused id collection) { mutations++; }

TEST(mutation_during_for_in_raises_unless_a_handler_is_set) {
    CHECK_RAISES(NSGenericException, objc_enumerationMutation([Dog new]));
    objc_setEnumerationMutationHandler(count_mutation);
    objc_enumerationMutation([Dog new]);
    objc_setEnumerationMutationHandler(NULL);
    CHECK_EQ(mutations, 1);
}

TEST(the_shortcuts_agree_with_their_messages) {
    id receivers[] = {[Dog new], [Impostor new], [Dog class], [Impostor class], @1, @"text"};
    for (int i = 0; i < 12; i++) {
        id receiver = receivers[i % 6];
        CHECK_EQ(objc_opt_self(receiver), receiver);
        CHECK_EQ(objc_opt_class(receiver), [receiver class]);
        CHECK_EQ(objc_opt_isKindOfClass(receiver, [Animal class]), i % 6 < 2);
        CHECK_EQ(objc_opt_respondsToSelector(receiver, @selector(kingdom)), i % 6 == 2);
    }
}
