// Streams and process information.
#include <sys/syscall.h>

#include "scratch.h"

/// Notes each event as a letter, and reads whatever there is.
@interface Listener : NSObject <NSStreamDelegate>
@property NSMutableString *events;
@property NSMutableData *received;
@end

@implementation Listener
+ (instancetype)listeningTo:(NSStream *)stream {
    Listener *listener = [self new];
    listener.events = [NSMutableString string];
    listener.received = [NSMutableData data];
    stream.delegate = listener;
    [stream scheduleInRunLoop:NSRunLoop.currentRunLoop forMode:NSDefaultRunLoopMode];
    [stream open];
    return listener;
}

- (void)stream:(NSStream *)stream handleEvent:(NSStreamEvent)event {
    [_events appendFormat:@"%c", "obsxe"[__builtin_ctzl(event)]];
    if (event != NSStreamEventHasBytesAvailable) return;
    uint8_t buffer[4];
    [_received appendBytes:buffer length:(NSUInteger)[(NSInputStream *)stream read:buffer maxLength:sizeof buffer]];
}
@end

@interface Zeros : NSInputStream
@end

@implementation Zeros
- (NSInteger)read:(uint8_t *)buffer maxLength:(NSUInteger)length {
    memset(buffer, 0, length);
    return (NSInteger)length;
}
@end

static NSInteger send_text(NSOutputStream *stream, const char *text) {
    return [stream write:(const uint8_t *)text maxLength:strlen(text)];
}

TEST(data_is_read_from_a_copy) {
    NSMutableData *data = [bytes("abcde") mutableCopy];
    NSInputStream *stream = [NSInputStream inputStreamWithData:data];
    data.length = 0;
    uint8_t buffer[8] = {0};
    CHECK_EQ([stream read:buffer maxLength:3], -1);
    CHECK(!stream.hasBytesAvailable && stream.delegate == (id)stream);
    [stream open];
    CHECK_EQ([stream read:buffer maxLength:0], 0);
    CHECK_EQ([stream read:buffer maxLength:3], 3);
    CHECK(stream.hasBytesAvailable);
    CHECK_EQ([stream read:buffer + 3 maxLength:4], 2);
    CHECK_STR((char *)buffer, "abcde");
    CHECK_EQ(stream.streamStatus, NSStreamStatusAtEnd);
    CHECK_EQ([stream read:buffer maxLength:3], 0);
    [stream close];
    [stream open];
    CHECK_EQ(stream.streamStatus, NSStreamStatusClosed);
}

TEST(memory_grows_and_a_buffer_does_not) {
    NSOutputStream *stream = [NSOutputStream outputStreamToMemory];
    CHECK_EQ(send_text(stream, "early"), -1);
    [stream open];
    CHECK_EQ(send_text(stream, "ab") + send_text(stream, "") + send_text(stream, "c"), 3);
    [stream close];
    CHECK([[stream propertyForKey:NSStreamDataWrittenToMemoryStreamKey] isEqual:bytes("abc")]);

    uint8_t buffer[5] = {0};
    stream = [NSOutputStream outputStreamToBuffer:buffer capacity:4];
    [stream open];
    CHECK_EQ(send_text(stream, "abc"), 3);
    CHECK_EQ(send_text(stream, "de"), -1);
    CHECK_STR((char *)buffer, "abc");
    CHECK(stream.streamStatus == NSStreamStatusError && stream.streamError.code == ENOMEM);
}

TEST(files_append_seek_and_fail) {
    enter_new_folder();
    for (int appends = 0; appends < 2; appends++) {
        NSOutputStream *output = [NSOutputStream outputStreamToFileAtPath:@"file" append:(BOOL)appends];
        [output open];
        CHECK_EQ(send_text(output, "abc"), 3);
        [output close];
    }
    NSInputStream *input = [NSInputStream inputStreamWithFileAtPath:@"file"];
    CHECK([input setProperty:@2 forKey:NSStreamFileCurrentOffsetKey]);
    Listener *listener = [Listener listeningTo:input];
    RUN_UNTIL([listener.events hasSuffix:@"e"]);
    CHECK([listener.received isEqual:bytes("cabc")]);
    CHECK([[input propertyForKey:NSStreamFileCurrentOffsetKey] isEqual:@6]);
    [input close];

    input = [NSInputStream inputStreamWithFileAtPath:@"absent"];
    listener = [Listener listeningTo:input];
    RUN_UNTIL(listener.events.length);
    CHECK_STR(listener.events.UTF8String, "x");
    CHECK(input.streamError.code == ENOENT && [input.streamError.domain isEqual:NSPOSIXErrorDomain]);
    [input close];
}

TEST(events_come_in_order_and_stop_with_the_schedule) {
    NSInputStream *stream = [NSInputStream inputStreamWithData:bytes("abcdef")];
    Listener *listener = [Listener listeningTo:stream];
    RUN_UNTIL([listener.events hasSuffix:@"e"]);
    CHECK_STR(listener.events.UTF8String, "obbe");
    [stream close];

    __weak NSStream *weak;
    @autoreleasepool {
        weak = stream = [NSInputStream inputStreamWithData:bytes("abcdef")];
        listener = [Listener listeningTo:stream];
        [stream removeFromRunLoop:NSRunLoop.currentRunLoop forMode:NSDefaultRunLoopMode];
        stream = nil;
    }
    CHECK(weak == nil);
    [NSRunLoop.currentRunLoop runUntilDate:NSDate.date];
    CHECK_EQ(listener.events.length, 0);
}

TEST(a_named_pipe_is_awaited) {
    enter_new_folder();
    CHECK_EQ(mkfifo("pipe", 0600), 0);
    int writer = open("pipe", O_RDWR);
    NSInputStream *stream = [NSInputStream inputStreamWithFileAtPath:@"pipe"];
    Listener *listener = [Listener listeningTo:stream];
    [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
    CHECK(!stream.hasBytesAvailable);
    CHECK_EQ(write(writer, "late", 4), 4);
    close(writer);
    RUN_UNTIL([listener.events hasSuffix:@"e"]);
    CHECK([listener.received isEqual:bytes("late")]);
    [stream close];
}

TEST(a_bound_pair_carries_more_than_it_holds) {
    NSInputStream *input;
    NSOutputStream *output;
    [NSStream getBoundStreamsWithBufferSize:7 inputStream:&input outputStream:&output];
    const char *text = "more text than the seven bytes that the pair can hold at once";
    Listener *listener = [Listener listeningTo:input];
    [NSThread detachNewThreadWithBlock:^{
        [output open];
        for (const char *rest = text; *rest;) rest += send_text(output, rest);
        [output close];
    }];
    RUN_UNTIL([listener.events hasSuffix:@"e"]);
    CHECK([listener.received isEqual:bytes(text)]);
    [input close];
}

TEST(a_subclass_keeps_its_instance) {
    Zeros *zeros = [[Zeros alloc] initWithData:NSData.data];
    CHECK([zeros isMemberOfClass:Zeros.class]);
    CHECK_RAISES(NSInvalidArgumentException, [zeros open]);
}

TEST(active_processors_follow_the_affinity) {
    unsigned long all[128] = {0}, one[128] = {0};
    CHECK(syscall(SYS_sched_getaffinity, 0, sizeof all, all) > 0);
    size_t word = 0;
    while (!all[word]) word++;
    one[word] = all[word] & -all[word];
    NSUInteger before = NSProcessInfo.processInfo.activeProcessorCount;
    CHECK_EQ(syscall(SYS_sched_setaffinity, 0, sizeof one, one), 0);
    CHECK_EQ(NSProcessInfo.processInfo.activeProcessorCount, 1);
    CHECK_EQ(syscall(SYS_sched_setaffinity, 0, sizeof all, all), 0);
    CHECK_EQ(NSProcessInfo.processInfo.activeProcessorCount, before);
}

TEST(process_information) {
    NSProcessInfo *info = NSProcessInfo.processInfo;
    CHECK_EQ(info.processIdentifier, getpid());
    CHECK([info.arguments[0].lastPathComponent isEqual:info.processName] && info.processName.length);
    info.processName = @"other";
    CHECK_STR(NSProcessInfo.processInfo.processName.UTF8String, "other");
    setenv("NOT_UTF8", "a=\xff", 1);
    CHECK_STR(info.environment[@"NOT_UTF8"].fileSystemRepresentation, "a=\xff");
    CHECK(![info.globallyUniqueString isEqual:info.globallyUniqueString]);
    NSOperatingSystemVersion version = info.operatingSystemVersion;
    CHECK(version.majorVersion >= 3 && [info isOperatingSystemAtLeastVersion:version]);
    version.patchVersion++;
    CHECK(![info isOperatingSystemAtLeastVersion:version]);
    CHECK(info.activeProcessorCount >= 1 && info.processorCount >= info.activeProcessorCount);
    CHECK(info.physicalMemory > 1 << 20 && info.systemUptime > 0 && info.hostName.length);
}
