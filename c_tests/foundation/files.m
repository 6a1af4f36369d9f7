/* Paths that touch the file system, and writing whole files safely. */
#import <Foundation/Foundation.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "check.h"

#define CHECK_TEXT(string, text) CHECK_STR((string).UTF8String, text)

/* These stand in for the C library's functions, to fail as a bind mount and a full server do. */
static bool rename_is_busy, close_fails, owner_is_another;
static mode_t mode_when_opened;

int rename(const char *from, const char *to) {
    return rename_is_busy ? (errno = EBUSY, -1) : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int fchown(int descriptor, uid_t user, gid_t group) {
    return owner_is_another ? (errno = EPERM, -1) : (int)syscall(SYS_fchown, descriptor, user, group);
}

int close(int descriptor) {
    int result = (int)syscall(SYS_close, descriptor);
    return close_fails ? (errno = EDQUOT, -1) : result;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
    struct stat status;
    if (fstat(descriptor, &status) == 0) mode_when_opened = status.st_mode & 0777;
    return syscall(SYS_write, descriptor, bytes, count);
}

static bool save(NSString *text, NSString *path, bool atomically, NSError **error) {
    return [text writeToFile:path atomically:atomically encoding:NSASCIIStringEncoding error:error];
}

static NSString *contents(NSString *path) {
    return [NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:NULL];
}

__attribute__((constructor)) static void enter_scratch_folder(void) {
    static char path[] = "/tmp/objrt-files-XXXXXX";
    if (!mkdtemp(path) || chdir(path) != 0) abort();
}

__attribute__((destructor)) static void remove_scratch_folder(void) {
    const char *names[] = {"shortcut", "loop", "a/b", "a/note", "a", "secret", "bound", "late", "text"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) remove(names[i]);
    char path[PATH_MAX];
    if (getcwd(path, sizeof path)) rmdir(path);
}

static NSString *absolute(NSString *path) {
    char here[PATH_MAX];
    return [NSString stringWithFormat:@"%s/%@", getcwd(here, sizeof here), path];
}

TEST(a_parent_after_a_link_is_the_targets) {
    CHECK(mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0 && symlink("a/b", "shortcut") == 0 && symlink("loop", "loop") == 0);
    CHECK(save(@"found", @"a/note", false, NULL));
    CHECK_TEXT(contents(absolute(@"shortcut/../note").stringByStandardizingPath), "found");
    CHECK([absolute(@"shortcut/..//./new/").stringByStandardizingPath isEqual:absolute(@"a/new")]);
    CHECK([absolute(@"absent/../new").stringByStandardizingPath isEqual:absolute(@"new")]);
    CHECK([absolute(@"shortcut/.").stringByStandardizingPath isEqual:absolute(@"shortcut")]);
    CHECK_TEXT(@"shortcut/../note".stringByStandardizingPath, "shortcut/../note");
    CHECK([absolute(@"shortcut/").stringByResolvingSymlinksInPath isEqual:absolute(@"a/b")]);
    CHECK_TEXT(@"./shortcut".stringByResolvingSymlinksInPath, "a/b");
    CHECK_TEXT(@"loop/x".stringByResolvingSymlinksInPath, "loop/x");
}

TEST(what_passes_for_an_extension) {
    for (NSString *name in @[ @"Dr. Who", @"photo.\u202Egpj", @"..x", @"...x", @"a.b/c" ]) {
        CHECK_TEXT(name.pathExtension, "");
        CHECK([name.stringByDeletingPathExtension isEqual:name]);
    }
    CHECK_TEXT(@"Dr. Who.mp4".pathExtension, "mp4");
    CHECK_TEXT([@"a" stringByAppendingPathExtension:@"b c"], NULL);
    CHECK_TEXT([@"a" stringByAppendingPathExtension:@"b."], NULL);
    CHECK_TEXT([@"a" stringByAppendingPathExtension:@"b c.gz"], "a.b c.gz");
}

TEST(homes_come_from_the_password_file) {
    NSString *roots = nil;
    for (NSString *line in [contents(@"/etc/passwd") componentsSeparatedByString:@"\n"])
        if ([line hasPrefix:@"root:"]) roots = [line componentsSeparatedByString:@":"][5];
    CHECK([NSHomeDirectoryForUser(@"root") isEqual:roots]);
    CHECK([@"~root//x/".stringByExpandingTildeInPath isEqual:[roots stringByAppendingPathComponent:@"x"]]);
    CHECK(NSHomeDirectoryForUser(@"no such user") == nil);
    unsetenv("HOME");
    /* A container may run under an ID that has no account. */
    CHECK([NSHomeDirectory() isEqual:NSUserName().length ? NSHomeDirectoryForUser(NSUserName()) : @"/var/empty"]);
}

/* Stands in for the C library's, since only root can become another user. */
static const uid_t *pretended_user;
uid_t getuid(void) { return pretended_user ? *pretended_user : (uid_t)syscall(SYS_getuid); }

TEST(the_users_name_follows_the_id) {
    static const uid_t root = 0, nameless = 2000000001;
    NSString *own = NSUserName();
    pretended_user = &root;
    CHECK_TEXT(NSUserName(), "root");
    pretended_user = &nameless;
    CHECK(NSUserName().length == 0 && NSFullUserName().length == 0);
    pretended_user = NULL;
    CHECK([NSUserName() isEqual:own]);
}

static bool no_temporary_is_left(void) {
    glob_t found;
    return glob(".objrt-*", 0, NULL, &found) == GLOB_NOMATCH;
}

TEST(an_atomic_write_never_widens_permissions) {
    struct stat status;
    umask(022);
    CHECK(save(@"old", @"secret", true, NULL) && mode_when_opened == 0644 && chmod("secret", 0660) == 0);
    CHECK(save(@"new", @"secret", true, NULL));
    CHECK_EQ(mode_when_opened & ~0660, 0);
    CHECK(stat("secret", &status) == 0 && (status.st_mode & 0777) == 0660);
    for (int is_another = 0; is_another < 2; is_another++) {
        owner_is_another = is_another;
        CHECK(chmod("secret", 04750) == 0 && save(@"newer", @"secret", true, NULL) && stat("secret", &status) == 0);
        CHECK_EQ(status.st_mode & 07777, is_another ? 0750 : 04750);
    }
    owner_is_another = false;
}

TEST(a_file_that_cannot_be_renamed_over_is_written_in_place) {
    CHECK(save(@"longer and older", @"bound", false, NULL));
    rename_is_busy = true;
    CHECK(save(@"new", @"bound", true, NULL));
    rename_is_busy = false;
    CHECK_TEXT(contents(@"bound"), "new");
    CHECK(no_temporary_is_left());
}

TEST(a_failure_at_close_is_reported) {
    for (int atomically = 0; atomically < 2; atomically++) {
        NSError *error;
        close_fails = true;
        bool saved = save(atomically ? @"second" : @"first", @"late", atomically, &error);
        close_fails = false;
        CHECK(!saved && error.code == NSFileWriteOutOfSpaceError);
    }
    CHECK_TEXT(contents(@"late"), "first");
    CHECK(no_temporary_is_left());
}

TEST(errors_name_the_file_and_the_cause) {
    NSError *error;
    CHECK(!save(@"é", @"text", false, &error));
    CHECK_TEXT(error.localizedDescription, "The file “text” couldn’t be saved using text encoding Western (ASCII).");
    CHECK([error.userInfo isEqual:@{NSFilePathErrorKey : @"text", NSStringEncodingErrorKey : @1}]);
    CHECK(!save(@"", @"nowhere/text", true, &error));
    CHECK_TEXT(error.localizedDescription, "The folder “text” doesn’t exist.");
    CHECK_TEXT(error.localizedFailureReason, "The file doesn’t exist.");
    CHECK(save(@"", @"text", false, NULL));
    CHECK(![NSData.data writeToFile:@"./text" options:NSDataWritingWithoutOverwriting error:&error]);
    CHECK_TEXT(error.localizedDescription, "The file “text” couldn’t be saved in the folder “.” because a file with the same name already exists.");
    for (NSString *name in @[ @"", @"a\0b" ])
        CHECK(![NSData dataWithContentsOfFile:name options:0 error:&error] && error.code == NSFileReadInvalidFileNameError);
}

TEST(older_forms_use_the_default_encoding) {
    CHECK([@"né" writeToFile:@"text" atomically:YES]);
    CHECK_TEXT(contents(@"text"), "né");
    NSURL *url = [NSURL fileURLWithPath:@"text"];
    CHECK([@"où" writeToURL:url atomically:NO] && [[NSString stringWithContentsOfURL:url] isEqual:@"où"]);
    CHECK([@"là" writeToURL:url atomically:NO encoding:NSUTF16StringEncoding error:NULL]);
    NSMutableString *read = [NSMutableString stringWithContentsOfFile:@"text"];
    [read appendString:[NSString stringWithCString:"-bas!" length:4]];
    CHECK([read isEqual:[NSString stringWithCString:"là-bas"]] && ![NSString stringWithContentsOfFile:@"absent"]);
    CHECK([[[NSString alloc] initWithCStringNoCopy:strdup("given") length:4 freeWhenDone:YES] isEqual:@"give"]);

    CHECK_STR([read cString], "là-bas");
    CHECK_EQ([read cStringLength], 7);
    char buffer[8];
    NSRange rest;
    [read getCString:buffer];
    CHECK_STR(buffer, "là-bas");
    [read getCString:buffer maxLength:2];
    CHECK_STR(buffer, "l");
    [read getCString:buffer maxLength:3 range:NSMakeRange(1, 4) remainingRange:&rest];
    CHECK_STR(buffer, "à-");
    CHECK(NSEqualRanges(rest, NSMakeRange(3, 2)));
    NSString *half = [@"a😀" substringToIndex:2];
    CHECK_RAISES(NSCharacterConversionException, [half cString]);
    CHECK_RAISES(NSCharacterConversionException, [half getCString:buffer]);
    CHECK(strlen([half lossyCString]) > 1);

    CHECK_EQ([NSProcessInfo.processInfo operatingSystem], NSMACHOperatingSystem);
    CHECK([[NSDecimalNumber decimalNumberWithString:@"1,5" locale:@{NSDecimalSeparator : @","}] isEqual:@1.5]);
}
