// Foundation's macros mean the same in Objective-C++.
#import <Foundation/Foundation.h>

#include <type_traits>

#include "check.h"

typedef NS_ENUM(uint8_t, Suit) { Hearts, Spades };
typedef NS_OPTIONS(NSUInteger, Sides) { Left = 1, Right = 2 };
typedef NS_ERROR_ENUM(SomeDomain, Failure) { Lost = -1 };

TEST(enumerations_keep_their_types) {
    Sides both = Left | Right;
    CHECK(both == 3 && std::is_same<std::underlying_type<Suit>::type, uint8_t>::value);
    CHECK(std::is_same<std::underlying_type<Failure>::type, NSInteger>::value);
}

TEST(functions_have_c_linkage) {
    CHECK_STR(NSStringFromRange(NSMakeRange(MIN(1, 2), MAX(ABS(-3), 2))).UTF8String, "{1, 3}");
    CHECK_EQ([@(Spades) intValue], 1);
}
