// NSURL, NSURLComponents, CFURL, and strings and data at URLs.
#import <Foundation/Foundation.h>
#include <sys/stat.h>

#include "check.h"

#define SAME(value, expected) CHECK_STR([(value) description].UTF8String, expected)

static NSURL *url(NSString *string) { return [NSURL URLWithString:string]; }

TEST(components_of_a_url) {
    NSURL *whole = url(@"https://m%65:p%41ss@ex%61mple.org:8080/a%20b/c.tar.gz;v=1/?q=%20#f%20");
    SAME(whole.scheme, "https");
    SAME(whole.user, "me");
    SAME(whole.password, "p%41ss");
    SAME(whole.host, "example.org");
    SAME(whole.port, "8080");
    SAME(whole.path, "/a b/c.tar.gz;v=1");
    SAME(whole.query, "q=%20");
    SAME(whole.fragment, "f%20");
    SAME([whole.pathComponents componentsJoinedByString:@"|"], "/|a b|c.tar.gz;v=1");
    CHECK(whole.hasDirectoryPath && !whole.isFileURL && !whole.baseURL && whole.absoluteURL == whole);
    SAME(url(@"http://[::1%25lo]:1/").host, "::1%lo");
    SAME(url(@"http://h").path, "");
    SAME(url(@"http://h/x?y").resourceSpecifier, "//h/x?y");
    SAME(url(@"file:///x").resourceSpecifier, "/x");
    CHECK(!url(@"file:///x").host && !url(@"http://h:99999999999").port);
    NSURL *mail = url(@"mailto:me@example.org?subject=x");
    CHECK(!mail.path && !mail.host && !mail.query);
    SAME(mail.resourceSpecifier, "me@example.org?subject=x");
}

TEST(invalid_characters) {
    SAME(url(@"http://h/a b%20%/é[1]?x=|#a#b"), "http://h/a%20b%20%25/%C3%A9%5B1%5D?x=%7C#a%23b");
    SAME(url(@"http://a@b@h"), "http://a%40b@h");
    CHECK(![NSURL URLWithString:@"http://h/a b" encodingInvalidCharacters:NO]);
    for (NSString *bad in @[ @"http://a b/", @"http://h:x/", @"x://[1/", @"http://[ ]/", @"a b:c" ]) CHECK(!url(bad));
    NSString *none = nil;
    CHECK(!url(none));
    CHECK_RAISES(NSInvalidArgumentException, (void)[[NSURL alloc] initWithString:none]);
    CHECK_RAISES(NSInvalidArgumentException, [NSURL fileURLWithPath:none]);
    NSData *bytes = [NSData dataWithBytes:"/\xff y" length:4];
    NSURL *raw = [NSURL URLWithDataRepresentation:bytes relativeToURL:nil];
    CHECK([raw.dataRepresentation isEqual:bytes] && !raw.path);
    SAME(raw, "/%FF%20y");
    CHECK_STR(raw.fileSystemRepresentation, "/\xff y");
}

TEST(resolution) {
    NSURL *base = url(@"x://h/1/2/3?q#f");
    const char *cases[][2] = {
        {"n", "x://h/1/2/n"},  {"", "x://h/1/2/3?q"}, {"?r", "x://h/1/2/3?r"},   {"#g", "x://h/1/2/3?q#g"},
        {".", "x://h/1/2/"},   {"..", "x://h/1/"},    {"../../../n", "x://h/../n"}, {"/./n", "x://h/./n"},
        {"//o/n", "x://o/n"},  {"y:n", "y:n"},        {"a/../b/./c", "x://h/1/2/b/c"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        SAME([NSURL URLWithString:@(cases[i][0]) relativeToURL:base].absoluteString, cases[i][1]);
    NSURL *relative = [NSURL URLWithString:@"n/" relativeToURL:base];
    SAME(relative, "n/ -- x://h/1/2/3?q#f");
    SAME(relative.relativePath, "n");
    SAME(relative.host, "h");
    SAME([NSURL URLWithString:@"m" relativeToURL:relative].baseURL, "x://h/1/2/n/");
    CHECK(![relative isEqual:relative.absoluteURL] && ![relative isEqual:url(@"n/")]);
    CHECK([[NSSet setWithObject:relative] containsObject:[NSURL URLWithString:@"n/" relativeToURL:base]]);
    SAME([NSURL URLWithString:@"n" relativeToURL:url(@"x://h")].absoluteString, "x://h/n");
    CHECK(![NSURL URLWithString:@"..//evil" relativeToURL:url(@"x:/a/b")].host);
}

TEST(a_leading_dot_changes_no_resolution) {
    NSArray *bases = @[ @"x://h", @"x://h/", @"x://u:p@[::1]:8/a/b?c/d#e/f", @"x:///a//", @"x://h:/a/../b", @"x://h/.a/.", @"//h/a/b", @"x:/a/b", @"x:a" ];
    for (NSString *base in bases) {
        for (NSString *path in @[ @"n", @"n/", @"n//m", @"n/.", @"n/../m", @"n/.m", @".n", @"n.", @"n/a:b?/../#/./", @"n?", @"n#", @"%2E/é" ]) {
            NSURL *dotted = [NSURL URLWithString:[@"./" stringByAppendingString:path] relativeToURL:url(base)];
            SAME([NSURL URLWithString:path relativeToURL:url(base)].absoluteString, dotted.absoluteString.UTF8String);
        }
    }
    SAME([NSURL URLWithString:@"/n?r" relativeToURL:url(bases[2])].absoluteString, "x://u:p@[::1]:8/n?r");
}

TEST(path_operations) {
    SAME([url(@"x://h?q") URLByAppendingPathComponent:@"a?b#c%d/é"], "x://h/a%3Fb%23c%25d/%C3%A9?q");
    SAME([url(@"x://h/") URLByAppendingPathComponent:@"/a" isDirectory:YES], "x://h/a/");
    SAME([[NSURL URLWithString:@"/" relativeToURL:url(@"x://h")] URLByAppendingPathComponent:@"//evil"].host, "h");
    SAME([url(@"x://h/a/#f") URLByAppendingPathExtension:@"t?"], "x://h/a.t%3F/#f");
    CHECK(![url(@"x://h") URLByAppendingPathExtension:@"evil"] && ![url(@"a") URLByAppendingPathExtension:@"b/c"]);
    SAME(url(@"x://h/a.b.c/").URLByDeletingPathExtension, "x://h/a.b/");
    SAME(url(@"x://h/a/b/?q").URLByDeletingLastPathComponent, "x://h/a/?q");
    SAME(url(@"x://h/").URLByDeletingLastPathComponent, "x://h/../");
    SAME(url(@"a").URLByDeletingLastPathComponent, "./");
    SAME(url(@"x://h/a%20b.txt").lastPathComponent, "a b.txt");
    SAME(url(@"x://h/a.txt/").pathExtension, "txt");
    SAME(url(@"x://h/../a/./b/../c?..").standardizedURL, "x://h/a/c?..");
    CHECK(!url(@"./a:b").standardizedURL.scheme);
    SAME([[NSURL alloc] initWithScheme:@"x" host:@"h:1" path:@"/a b"], "x://h:1/a%20b");
}

TEST(files) {
    char name[] = "/tmp/objrt-urls-XXXXXX";
    CHECK(mkdtemp(name) && chdir(name) == 0);
    NSURL *folder = [NSURL fileURLWithPath:@(name)], *file = [folder URLByAppendingPathComponent:@"a:b #%.txt"];
    CHECK(folder.isFileURL && [folder.absoluteString hasSuffix:@"/"] && !file.hasDirectoryPath);
    NSError *error;
    CHECK(![file checkResourceIsReachableAndReturnError:&error] && error.code == NSFileReadNoSuchFileError);
    CHECK(![NSData dataWithContentsOfURL:file options:0 error:&error] && error.code == NSFileReadNoSuchFileError);
    CHECK([error.userInfo[NSURLErrorKey] isEqual:file] && [error.userInfo[NSFilePathErrorKey] isEqual:file.path]);

    CHECK([@"é" writeToURL:file atomically:YES encoding:NSUTF8StringEncoding error:NULL]);
    NSURL *relative = [NSURL fileURLWithPath:@"a:b #%.txt"];
    SAME(relative.relativeString, "a%3Ab%20%23%25.txt");
    CHECK([relative checkResourceIsReachableAndReturnError:NULL]);
    NSStringEncoding used = 0;
    SAME([NSMutableString stringWithContentsOfURL:relative usedEncoding:&used error:NULL], "é");
    CHECK_EQ(used, NSUTF8StringEncoding);
    CHECK([[NSData dataWithBytes:"xy" length:2] writeToURL:file atomically:NO]);
    SAME([NSString stringWithContentsOfURL:file encoding:NSASCIIStringEncoding error:NULL], "xy");

    CHECK(symlink("a:b #%.txt", "link") == 0 && mkdir("inner", 0700) == 0);
    SAME([NSURL fileURLWithPath:@"link"].URLByResolvingSymlinksInPath.lastPathComponent, "a:b #%.txt");
    CHECK([folder URLByAppendingPathComponent:@"inner"].hasDirectoryPath && [NSURL fileURLWithPath:@"inner"].hasDirectoryPath);
    SAME(url(@"file://h/no/./such/../file?q").URLByStandardizingPath, "file:///no/file");
    SAME(url(@"file:///a%2F..%00b").path, "/a%2F..%00b");
    char small[3];
    CHECK([url(@"file:///a") getFileSystemRepresentation:small maxLength:3] && ![file getFileSystemRepresentation:small maxLength:3]);
    CHECK(![NSURL fileURLWithPath:@""]);
    CHECK(unlink("link") == 0 && rmdir("inner") == 0 && unlink(file.fileSystemRepresentation) == 0 && chdir("/") == 0 && rmdir(name) == 0);
}

TEST(other_schemes) {
    NSURL *other = url(@"made-up:/file");
    NSError *error;
    CHECK(![NSData dataWithContentsOfURL:other options:0 error:&error] && error.code == NSFileReadUnsupportedSchemeError);
    CHECK(error.userInfo[NSURLErrorKey] == other);
    CHECK(![NSData.data writeToURL:url(@"data:,") options:0 error:&error] && error.code == NSFileWriteUnsupportedSchemeError);
    for (NSString *data in @[ @"data:,a%20b?#f", @"DATA:text/plain;BASE64,YSBiPw%3D%3D", @"data:;base64,YSBi Pw" ])
        SAME([NSString stringWithContentsOfURL:url(data) encoding:NSUTF8StringEncoding error:NULL], "a b?");
    CHECK(![NSData dataWithContentsOfURL:url(@"data:;base64,*")] && ![NSData dataWithContentsOfURL:url(@"data:x")]);
}

TEST(editing_components) {
    NSURLComponents *parts = [NSURLComponents componentsWithString:@"x://h/p%20?a=1&&b&c=&d==%26+"];
    NSArray<NSURLQueryItem *> *items = parts.queryItems;
    CHECK(items.count == 5 && !items[1].value && !items[2].value && [items[3].value isEqual:@""]);
    CHECK([items[4] isEqual:[NSURLQueryItem queryItemWithName:@"d" value:@"=&+"]]);
    SAME(parts.percentEncodedQueryItems[4].value, "=%26+");
    SAME(parts.path, "/p ");
    NSURLComponents *copy = [parts copy];
    CHECK([copy isEqual:parts] && copy.hash == parts.hash);
    parts.password = @"@";
    parts.port = @8;
    parts.queryItems = @[ items[4] ];
    SAME(parts.string, "x://:%40@h:8/p%20?d=%3D%26+");
    CHECK(![copy isEqual:parts] && NSEqualRanges(parts.rangeOfPort, NSMakeRange(11, 1)));
    CHECK_EQ(parts.rangeOfFragment.location, NSNotFound);
    parts.path = @"p";
    CHECK(!parts.string && !parts.URL);
    CHECK_RAISES(NSInvalidArgumentException, parts.scheme = @"1x");
    CHECK_RAISES(NSInvalidArgumentException, parts.port = @-1);
    CHECK_RAISES(NSInvalidArgumentException, parts.percentEncodedPath = @"/a?");
    CHECK_RAISES(NSInvalidArgumentException, parts.percentEncodedQueryItems = @[ items[4] ]);
    parts = [NSURLComponents new];
    parts.path = @"a:b";
    SAME([parts URLRelativeToURL:url(@"x://h/")].absoluteString, "x://h/a%3Ab");
}

static NSString *random_text(unsigned *seed, unsigned alphabet) {
    static const unichar units[] = u"a1:/?#[]@%&=+;. \\2F\né日";
    NSMutableString *text = [NSMutableString string];
    for (int count = rand_r(seed) % 8; count > 0; count--) [text appendFormat:@"%C", units[(unsigned)rand_r(seed) % alphabet]];
    return text;
}

TEST(text_stays_text) {
    unsigned seed = 1;
    for (int round = 0; round < 200; round++) {
        NSURLComponents *parts = [NSURLComponents componentsWithString:@"x:"];
        NSString *user = random_text(&seed, 22), *host = random_text(&seed, 20), *fragment = random_text(&seed, 22);
        NSString *path = [@"/" stringByAppendingString:random_text(&seed, 22)];
        NSArray *items = @[ [NSURLQueryItem queryItemWithName:user value:path] ];
        parts.user = user, parts.password = fragment, parts.host = host;
        parts.path = path, parts.queryItems = items, parts.fragment = fragment;
        NSURLComponents *read = [NSURLComponents componentsWithURL:parts.URL resolvingAgainstBaseURL:NO];
        CHECK([read isEqual:parts] && [read.user isEqual:user] && [read.password isEqual:fragment] && [read.host isEqual:host]);
        CHECK([read.path isEqual:path] && [read.queryItems isEqual:items] && [read.fragment isEqual:fragment]);
    }
}

TEST(older_escapes) {
    SAME([@"a é/?#%[" stringByAddingPercentEscapesUsingEncoding:NSISOLatin1StringEncoding], "a%20%E9/?%23%25%5B");
    SAME([@"a é/?#%[😀" stringByAddingPercentEscapesUsingEncoding:NSUTF8StringEncoding], "a%20%C3%A9/?%23%25%5B%F0%9F%98%80");
    CHECK(![[@"😀" substringToIndex:1] stringByAddingPercentEscapesUsingEncoding:NSUTF8StringEncoding]);
    CHECK(![@"日" stringByAddingPercentEscapesUsingEncoding:NSISOLatin1StringEncoding]);
    SAME([@"%e9日" stringByReplacingPercentEscapesUsingEncoding:NSISOLatin1StringEncoding], "é日");
    CHECK(![@"%e9" stringByReplacingPercentEscapesUsingEncoding:NSUTF8StringEncoding]);
    CHECK_EQ([@"a%EF%BB%BF" stringByReplacingPercentEscapesUsingEncoding:NSUTF8StringEncoding].length, 2);
    CHECK(![@"%4" stringByReplacingPercentEscapesUsingEncoding:NSUTF8StringEncoding]);
    SAME(CFBridgingRelease(CFURLCreateStringByAddingPercentEscapes(NULL, CFSTR("a&b c^"), CFSTR("^"), CFSTR("&"), kCFStringEncodingUTF8)), "a%26b%20c^");
    SAME(CFBridgingRelease(CFURLCreateStringByReplacingPercentEscapes(NULL, CFSTR("%C3%A9%2f%20"), CFSTR("/"))), "é%2f ");
}

TEST(core_foundation) {
    CHECK(!CFURLCreateWithString(NULL, CFSTR("a b"), NULL));
    NSURL *owner = CFBridgingRelease(CFURLCreateWithString(NULL, CFSTR("x://u:%41@h:2/a%20/b.c?d[%20#e"), NULL));
    CFURLRef whole = (__bridge CFURLRef)owner;
    CHECK(CFGetTypeID(whole) == CFURLGetTypeID() && CFURLGetPortNumber(whole) == 2 && CFURLCanBeDecomposed(whole));
    SAME(CFBridgingRelease(CFURLCopyNetLocation(whole)), "u:%41@h:2");
    SAME(CFBridgingRelease(CFURLCopyPassword(whole)), "A");
    SAME(CFBridgingRelease(CFURLCopyPath(whole)), "/a%20/b.c");
    Boolean is_absolute = false;
    SAME(CFBridgingRelease(CFURLCopyStrictPath(whole, &is_absolute)), "a%20/b.c");
    CHECK(is_absolute);
    SAME(CFBridgingRelease(CFURLCopyResourceSpecifier(whole)), "?d%5B%20#e");
    SAME(CFBridgingRelease(CFURLCopyQueryString(whole, CFSTR(" "))), "d[%20");
    SAME(CFBridgingRelease(CFURLCopyPathExtension(whole)), "c");
    SAME(CFBridgingRelease(CFURLCreateAbsoluteURLWithBytes(NULL, (const UInt8 *)"/../n", 5, kCFStringEncodingUTF8, whole, true)), "x://u:%41@h:2/n");
    UInt8 buffer[8];
    CHECK(CFURLGetBytes(whole, buffer, sizeof buffer) == -1 && CFURLGetFileSystemRepresentation(whole, true, buffer, sizeof buffer));
    CHECK_STR((char *)buffer, "/a /b.c");
    CFErrorRef error = NULL;
    CHECK(!CFURLResourceIsReachable(whole, &error) && CFErrorGetCode(error) == NSFileReadUnsupportedSchemeError);
    CFRelease(error);
    SAME(CFBridgingRelease(CFURLCreateWithFileSystemPath(NULL, CFSTR("/a b"), kCFURLPOSIXPathStyle, true)), "file:///a%20b/");
}
