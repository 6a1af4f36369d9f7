// cflags: -Wno-format -Wno-format-security
// Formats, through every entry point. The Rust tests compare numbers with the C library at length.
#import <Foundation/Foundation.h>

#include "check.h"

#define CHECK_FORMAT(expected, ...) CHECK_STR(([NSString stringWithFormat:__VA_ARGS__].UTF8String), expected)

/** An object whose description comes from a block. */
@interface Described : NSObject
@property(copy) NSString * (^describe)(void);
@end

@implementation Described
- (NSString *)description {
    return self.describe();
}
@end

static Described *described(NSString * (^describe)(void)) {
    Described *object = [Described new];
    object.describe = describe;
    return object;
}

TEST(integers) {
    CHECK_FORMAT("-1 4294967295 ffffffff 377 255", @"%d %u %x %hho %hhu", -1, -1, -1, -1, -1);
    CHECK_FORMAT("-9223372036854775808 18446744073709551615", @"%ld %qu", LONG_MIN, ULLONG_MAX);
    CHECK_FORMAT("1 2 3 -1", @"%zu %td %jd %hd", (size_t)1, (ptrdiff_t)2, (intmax_t)3, 65535);
    CHECK_FORMAT("-5 5 10", @"%D %U %O", -5, 5, 8);
    CHECK_FORMAT("|   42|42   |00042|+42|  042|0X2A|", @"|%5d|%-5d|%05d|%+d|%05.3d|%#X|", 42, 42, 42, 42, 42, 42);
    CHECK_FORMAT("0x0 0xabc|   0x1", @"%p %p|%6p", NULL, (void *)0xabc, (void *)1);
}

TEST(reals) {
    CHECK_FORMAT("3.141593 3.14 3.141593e+00 3.14159", @"%f %.2f %e %g", M_PI, M_PI, M_PI, M_PI);
    CHECK_FORMAT("0 2 2 -0.0", @"%.0f %.0f %.0f %.1f", 0.5, 1.5, 2.5, -0.01);
    CHECK_FORMAT("inf -INF nan   nan", @"%f %F %+g %05e", INFINITY, -INFINITY, NAN, -NAN);
    CHECK_FORMAT("0x1.8p+0 1.50 7", @"%a %.2Lf %d", 1.5, 1.5L, 7);
    CHECK_EQ(([NSString stringWithFormat:@"%.2000f", DBL_MAX]).length, 309 + 1 + 2000);
}

TEST(characters_and_c_strings) {
    const unichar wide[] = {0x4f60, 0xd83d, 0xde00, 0};
    const char unterminated[] = {'a', 'b'};
    CHECK_FORMAT("a|  b|é|你", @"%c|%3c|%c|%C", 'a', 'b', 0xe9, 0x4f60);
    CHECK_FORMAT("😀", @"%C%C", 0xd83d, 0xde00);
    CHECK_FORMAT("你😀|你|(null)", @"%S|%.1S|%S", wide, wide, NULL);
    CHECK_FORMAT("ab   |   ab|ab|(null)", @"%-5s|%5s|%.2s|%s", "ab", "ab", unterminated, NULL);
    CHECK_FORMAT("né|  é|n|é", @"%s|%3s|%.2s|%s", "né", "é", "né", "\xe9");
    CHECK_EQ(([NSString stringWithFormat:@"a%cb", 0]).length, 3);
}

TEST(objects) {
    CHECK_FORMAT("a 1 2.5 (null) <null> NSString", @"%@ %@ %@ %@ %@ %@", @"a", @1, @2.5, nil, [NSNull null], [NSString class]);
    CHECK_FORMAT("é→ü", @"é%@%@", @"→", [@"ü" mutableCopy]);
    CHECK_FORMAT("|abc|abc|", @"|%9@|%.1@|", @"abc", @"abc");
    CHECK_FORMAT("%d %n", @"%@ %s", @"%d", "%n");
    CHECK_FORMAT("[in 1]", @"[%@]", described(^{ return [NSString stringWithFormat:@"in %d", 1]; }));
    CHECK_FORMAT("(null)", @"%@", described(^{ return (NSString *)nil; }));
}

TEST(stars_and_positions) {
    CHECK_FORMAT("   1|1   |1.50|1.500000", @"%*d|%*d|%.*f|%.*f", 4, 1, -4, 1, 2, 1.5, -1, 1.5);
    CHECK_FORMAT("b a b", @"%2$@ %1$@ %2$@", @"a", @"b");
    CHECK_FORMAT("x   2.5 1.0", @"%4$s %2$*3$.1f %1$.1Lf", 1.0L, 2.5, 5, "x");
    CHECK_RAISES(NSInvalidArgumentException, [NSString stringWithFormat:@"%2$@", @"a", @"b"]);
}

TEST(arguments_beyond_the_registers) {
    CHECK_FORMAT("1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 end", @"%d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %@",
                 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6, 6., 7, 7., 8, 8., 9, 9., @"end");
}

TEST(odd_formats) {
    CHECK_FORMAT("", @"");
    CHECK_FORMAT("100% y é 1", @"100%% %y %é %d", 1);
    CHECK_FORMAT("100", @"100%");
    CHECK_FORMAT("a", @"a%-5.2l");
    CHECK_RAISES(NSInvalidArgumentException, [NSString stringWithFormat:(NSString *_Nonnull)nil]);
    CHECK_RAISES(NSInvalidArgumentException, [NSString stringWithFormat:@"%2000000000d", 1]);
}

TEST(percent_n_stores_nothing) {
    int count = -1;
    NSMutableString *text = [@"kept" mutableCopy];
    CHECK_RAISES(NSInvalidArgumentException, [text appendFormat:@"lost%n", &count]);
    CHECK_RAISES(NSInvalidArgumentException, [text appendFormat:@"lost%1$hhn", &count]);
    CHECK_EQ(count, -1);
    CHECK_STR(text.UTF8String, "kept");
}

static NSString *fromList(Class class, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *text = [[class alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    return text;
}

TEST(entry_points) {
    CHECK_STR(([[NSString alloc] initWithFormat:@"%d", 1]).UTF8String, "1");
    CHECK_STR(fromList([NSString class], @"%d %.1f", 1, 2.0).UTF8String, "1 2.0");
    CHECK_STR(([@"a" stringByAppendingFormat:@"%d", 1]).UTF8String, "a1");
    for (NSMutableString *text in @[
             [NSMutableString stringWithFormat:@"%d", 1], [[NSMutableString alloc] initWithFormat:@"%d", 1],
             fromList([NSMutableString class], @"%d", 1)
         ]) {
        [text appendFormat:@"<%@>", text];
        CHECK_STR(text.UTF8String, "1<1>");
    }
    CHECK_RAISES(NSInvalidArgumentException, [(NSMutableString *)@"a" appendFormat:@"%d", 1]);
}

TEST(a_description_may_change_the_format_or_throw) {
    NSMutableString *format = [@"%@ and then a tail that is long enough to be freed" mutableCopy];
    Described *meddler = described(^{
        [format setString:@"é"];
        return @"x";
    });
    CHECK_FORMAT("x and then a tail that is long enough to be freed", format, meddler);
    Described *thrower = described(^NSString * {
        @throw [NSException exceptionWithName:@"Own" reason:nil userInfo:nil];
    });
    CHECK_RAISES(@"Own", [format appendFormat:@"lost %@", thrower]);
    CHECK_STR(format.UTF8String, "é");
}

TEST(a_log_line_has_a_time_a_name_and_one_newline) {
    FILE *log = tmpfile();
    int before = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    errno = EDOM;
    NSLog(@"%@ %d", @"é", 1);
    NSLog(@"ended\n");
    CHECK_EQ(errno, EDOM);
    dup2(before, STDERR_FILENO);
    close(before);

    rewind(log);
    const char *messages[] = {"é 1\n", "ended\n"};
    char line[200], name[100];
    for (int i = 0; i < 2; i++) {
        int year = 0, process = 0, start = 0;
        CHECK(fgets(line, sizeof line, log));
        sscanf(line, "%4d-%*2d-%*2d %*2d:%*2d:%*2d.%*3d %99[^[][%d:%*d] %n", &year, name, &process, &start);
        CHECK(year > 2000 && process == getpid());
        CHECK_STR(name, program_invocation_short_name);
        CHECK_STR(line + start, messages[i]);
    }
    CHECK(!fgets(line, sizeof line, log));
    fclose(log);
}
