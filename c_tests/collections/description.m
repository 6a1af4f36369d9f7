#include "support.h"

#define CHECK_TEXT(object, text) CHECK_STR([(object) description].UTF8String, text)

TEST(empty_collections) {
    CHECK_TEXT(@[], "(\n)");
    CHECK_TEXT(@{}, "{\n}");
    CHECK_TEXT([NSSet set], "{(\n)}");
}

TEST(only_letters_and_digits_go_unquoted) {
    CHECK_TEXT((@[ @"word1", @7, @-1, @1.5, @"", @"a b", @"a_b", @"\"\\\n\t", @"é😀", [NSNull null] ]),
               "(\n    word1,\n    7,\n    \"-1\",\n    \"1.5\",\n    \"\",\n    \"a b\",\n    \"a_b\",\n"
               "    \"\\\"\\\\\\n\\t\",\n    \"\\U00e9\\Ud83d\\Ude00\",\n    \"<null>\"\n)");
}

TEST(keys_are_sorted_and_nesting_is_indented) {
    CHECK_TEXT((@{@"b" : @[ @1, @{@"x" : @YES} ], @"a key" : @2}),
               "{\n    \"a key\" = 2;\n    b =     (\n        1,\n                {\n            x = 1;\n"
               "        }\n    );\n}");
    CHECK_TEXT((@{@10 : @1, @9 : @2}), "{\n    9 = 2;\n    10 = 1;\n}");
    CHECK_TEXT(SET(@[ @1 ]), "{(\n        (\n        1\n    )\n)}");
    CHECK_TEXT(@[ SET(@1) ], "(\n    \"{(\\n    1\\n)}\"\n)");
    CHECK_STR([@[ @1 ] descriptionWithLocale:nil indent:1].UTF8String, "    (\n        1\n    )");
    CHECK_EQUAL(([NSString stringWithFormat:@"%@", @[ @1 ]]), @"(\n    1\n)");
}

TEST(quoting_does_not_compound) {
    id nested = @[];
    for (int i = 0; i < 50; i++) nested = @[ SET(nested) ];
    CHECK([nested description].length < 100000);
}

TEST(a_collection_inside_itself_is_elided) {
    NSMutableArray *array = upTo(1);
    [array addObject:@{@"parent" : array}];
    CHECK_TEXT(array, "(\n    0,\n        {\n        parent = (...);\n    }\n)");
    [array removeAllObjects];
}
