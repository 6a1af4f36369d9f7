// The sweep's sample of each further class, made at its first use, so that a runtime which cannot make one fails only
// the calls that need it. runner/receivers.py reads the names from here.
//
// Calls remove, move and overwrite what they are given. So no string here, or in samples.h, may start with "/" or "~" or
// hold "..": every path then lies in the current folder, which is the sweep's own. No URL may have a scheme that can be
// fetched, but for those files.
#pragma once

#import "samples.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define ONCE(...) \
    ({ \
        static id kept; \
        kept ?: (kept = [(id)(__VA_ARGS__) retain]); \
    })

/// `new_NAME()` makes one, `the_NAME()` is always the same one, and `twin_NAME()` is always the same other one.
#define SAMPLE(name, ...) \
    static inline id new_##name(void) { return (id)(__VA_ARGS__); } \
    static inline id the_##name(void) { return ONCE(new_##name()); } \
    static inline id twin_##name(void) { return ONCE(new_##name()); }

/// A new object, which the statement sees as `it`.
#define MADE(class, initializer, ...) \
    ({ \
        class *it = [[[class alloc] initializer] autorelease]; \
        __VA_ARGS__; \
        it; \
    })

#define REPEAT(...) \
    for (NSUInteger step = 0; step < size; step++) __VA_ARGS__

/// About `size` characters.
static inline NSString *repeated(NSString *part) {
    return [@"" stringByPaddingToLength:(size / part.length + 1) * part.length withString:part startingAtIndex:0];
}

// Keys, observers and invocations

@interface Model : NSObject
@property(retain) id name, next, items, tags, ranking;
@end

@implementation Model
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {}
- (void)take:(id)anything {}
@end

SAMPLE(Model, MADE(Model, init, it.name = needle, it.next = it, it.items = mutable_array, it.tags = mutable_set))
SAMPLE(Models, MADE(NSMutableArray, init, REPEAT([it addObject:MADE(Model, init, it.name = objects[step])])))

/// It never dies, since it may not with observers.
static inline id observed(NSArray *observers, NSArray *keys) {
    Model *model = [new_Model() retain];
    for (id observer in observers) {
        for (id key in keys) [model addObserver:observer forKeyPath:key options:0 context:NULL];
    }
    return model;
}

SAMPLE(Observed, observed(@[the_Model()], @[@"name", @"items", @"tags"]))
SAMPLE(Popular, observed(the_Models(), @[@"name"]))
SAMPLE(MethodSignature, [Model instanceMethodSignatureForSelector:@selector(isEqual:)])
SAMPLE(Invocation, ({
           NSInvocation *it = [NSInvocation invocationWithMethodSignature:the_MethodSignature()];
           it.target = plain;
           it.selector = @selector(isEqual:);
           it;
       }))

// Containers

SAMPLE(OrderedSet, [NSOrderedSet orderedSetWithArray:array])
SAMPLE(HashTable, MADE(NSHashTable, initWithOptions:0 capacity:0, REPEAT([it addObject:objects[step]])))
SAMPLE(MapTable, MADE(NSMapTable, initWithKeyOptions:0 valueOptions:0 capacity:0,
                      REPEAT([it setObject:plain forKey:objects[step]])))
SAMPLE(PointerArray, MADE(NSPointerArray, initWithOptions:0, REPEAT([it addPointer:objects[step]])))
SAMPLE(PointerFunctions, [NSPointerFunctions pointerFunctionsWithOptions:0])
SAMPLE(Cache, MADE(NSCache, init, REPEAT([it setObject:plain forKey:objects[step]])))
SAMPLE(IndexPath, [NSIndexPath indexPathWithIndexes:(NSUInteger *)objects length:size])
SAMPLE(Attributes, @{@"name" : needle})
SAMPLE(AttributedString, [[MADE(NSMutableAttributedString, initWithString:ascii, for (NSUInteger at = 0; at < size; at += 8) {
           [it setAttributes:the_Attributes() range:NSMakeRange(at, 4)];
       }) copy] autorelease])

// Patterns and predicates

SAMPLE(RegularExpression, [NSRegularExpression regularExpressionWithPattern:@"(?<name>[a-z]o)\\w|##" options:0 error:NULL])
SAMPLE(TextCheckingResult, [the_RegularExpression() firstMatchInString:ascii options:0 range:most])
SAMPLE(Scanner, [NSScanner scannerWithString:ONCE([@"1234.5 " stringByAppendingString:ascii])])
SAMPLE(Predicate, [NSPredicate predicateWithFormat:@"length > 17"])
SAMPLE(ComparisonPredicate, new_Predicate())
SAMPLE(Predicates, MADE(NSMutableArray, init, REPEAT([it addObject:the_Predicate()])))
SAMPLE(CompoundPredicate, [NSCompoundPredicate andPredicateWithSubpredicates:the_Predicates()])
SAMPLE(Expression, [NSExpression expressionForKeyPath:@"length"])
SAMPLE(SortDescriptor, [NSSortDescriptor sortDescriptorWithKey:@"description" ascending:YES])
SAMPLE(ValueTransformer, [NSValueTransformer valueTransformerForName:NSNegateBooleanTransformerName])

// Locales, dates and numbers

SAMPLE(Locale, [NSLocale localeWithLocaleIdentifier:@"en_US"])
SAMPLE(TimeZone, [NSTimeZone timeZoneWithName:@"Europe/Paris"])
SAMPLE(Calendar, MADE(NSCalendar, initWithCalendarIdentifier:NSCalendarIdentifierGregorian, it.timeZone = the_TimeZone()))
SAMPLE(DateComponents, MADE(NSDateComponents, init, it.month = 3, it.day = 14, it.calendar = the_Calendar()))
SAMPLE(DateInterval, MADE(NSDateInterval, initWithStartDate:date duration:60))
SAMPLE(DateFormatter, MADE(NSDateFormatter, init, it.locale = the_Locale(), it.dateFormat = @"yyyy-MM-dd'T'HH:mm:ssX"))
SAMPLE(ISO8601DateFormatter, MADE(NSISO8601DateFormatter, init))
SAMPLE(NumberFormatter, MADE(NSNumberFormatter, init, it.locale = the_Locale(), it.numberStyle = NSNumberFormatterDecimalStyle))
SAMPLE(Formatter, new_NumberFormatter())
SAMPLE(ByteCountFormatter, MADE(NSByteCountFormatter, init))
SAMPLE(DecimalNumber, [NSDecimalNumber decimalNumberWithString:@"1234.5678"])
SAMPLE(DecimalNumberHandler, [NSDecimalNumberHandler defaultDecimalNumberHandler])
SAMPLE(UUID, MADE(NSUUID, initWithUUIDBytes:(void *)bytes))

static inline NSDecimal *decimal(void) {
    static NSDecimal made;
    ONCE(made = [the_DecimalNumber() decimalValue], plain);
    return &made;
}

// Files and URLs

static inline NSString *unused_path(void) {
    static unsigned count;
    return [NSString stringWithFormat:@"spare-%d-%u", getpid(), count++];
}

static inline NSString *file_with(NSData *contents) {
    NSString *name = unused_path();
    [contents writeToFile:name atomically:NO];
    return name;
}

static inline NSURL *url_of(NSString *name) { return [NSURL fileURLWithPath:name]; }

/// It has a file for every 16 of `size`.
static inline NSString *folder(void) {
    if (mkdir("folder", 0700) == 0) {
        for (NSUInteger index = 0; index < size / 16; index++) {
            close(creat([[NSString stringWithFormat:@"folder/%lu.txt", index] UTF8String], 0600));
        }
    }
    return @"folder";
}

static inline NSString *link_to(NSString *target) {
    NSString *name = unused_path();
    symlink(target.UTF8String, name.UTF8String);
    return name;
}

SAMPLE(Path, [repeated(@"folder/") stringByAppendingString:@"file.txt"])
SAMPLE(Address, [NSString stringWithFormat:@"sample://me:word@host.invalid:80/%@?%@c=d#end", the_Path(), repeated(@"a=b%20&")])
SAMPLE(URL, [NSURL URLWithString:the_Address()])
SAMPLE(URLComponents, [NSURLComponents componentsWithString:the_Address()])
SAMPLE(URLQueryItem, [NSURLQueryItem queryItemWithName:needle value:ascii])
SAMPLE(FileManager, [NSFileManager defaultManager])
SAMPLE(FileHandle, [NSFileHandle fileHandleForUpdatingAtPath:file_with(data)])
SAMPLE(DirectoryEnumerator, ({
           id it = [the_FileManager() enumeratorAtPath:folder()];
           [it nextObject];
           it;
       }))
SAMPLE(Pipe, [NSPipe pipe])
SAMPLE(Bundle, [NSBundle bundleWithPath:[url_of(folder()) path]])
SAMPLE(InputStream, MADE(NSInputStream, initWithData:data, [it open]))
SAMPLE(OutputStream, MADE(NSOutputStream, initToMemory, [it open]))
SAMPLE(Stream, [NSInputStream inputStreamWithData:data])
SAMPLE(UserDefaults, ({
           id it = [NSUserDefaults standardUserDefaults];
           [it registerDefaults:dictionary];
           it;
       }))
SAMPLE(ProcessInfo, [NSProcessInfo processInfo])

// Serialization

static inline NSData *plist_of(id root) {
    return [NSPropertyListSerialization dataWithPropertyList:root format:NSPropertyListXMLFormat_v1_0 options:0 error:NULL];
}

static inline id stream_of(NSData *contents) { return MADE(NSInputStream, initWithData:contents, [it open]); }

SAMPLE(JSON, [NSJSONSerialization dataWithJSONObject:dictionary options:0 error:NULL])
SAMPLE(Plist, plist_of(dictionary))
SAMPLE(Archive, [NSKeyedArchiver archivedDataWithRootObject:array])
SAMPLE(KeyedArchiver, MADE(NSKeyedArchiver, initForWritingWithMutableData:[NSMutableData data]))
SAMPLE(KeyedUnarchiver, MADE(NSKeyedUnarchiver, initForReadingWithData:the_Archive()))
SAMPLE(Markup, [NSString stringWithFormat:@"<list xmlns:p='name' name='1'>%@<name/></list>", repeated(@"<a b='c'>d</a>")])
SAMPLE(XML, [the_Markup() dataUsingEncoding:NSUTF8StringEncoding])
SAMPLE(XMLParser, MADE(NSXMLParser, initWithData:the_XML()))
SAMPLE(XMLDocument, MADE(NSXMLDocument, initWithData:the_XML() options:0 error:NULL))
SAMPLE(XMLElement, [[new_XMLDocument() retain] rootElement])
SAMPLE(XMLNode, [[new_XMLElement() children] lastObject])

// Threads

SAMPLE(Lock, MADE(NSLock, init))
SAMPLE(RecursiveLock, MADE(NSRecursiveLock, init))
SAMPLE(Condition, MADE(NSCondition, init))
SAMPLE(ConditionLock, MADE(NSConditionLock, initWithCondition:0))
SAMPLE(Thread, MADE(NSThread, init))
SAMPLE(RunLoop, [NSRunLoop currentRunLoop])
SAMPLE(Timer, [NSTimer timerWithTimeInterval:1e6 target:the_Model() selector:@selector(take:) userInfo:nil repeats:YES])
SAMPLE(Notification, [NSNotification notificationWithName:member object:plain userInfo:dictionary])
SAMPLE(NotificationCenter, MADE(NSNotificationCenter, init, REPEAT({
                                    [it addObserver:the_Models()[step] selector:@selector(take:) name:objects[step] object:nil];
                                })))
SAMPLE(NotificationQueue, MADE(NSNotificationQueue, initWithNotificationCenter:the_NotificationCenter()))
SAMPLE(Operation, MADE(NSOperation, init))
SAMPLE(BlockOperation, [NSBlockOperation blockOperationWithBlock:(id)callback])
SAMPLE(InvocationOperation, MADE(NSInvocationOperation, initWithInvocation:the_Invocation()))
SAMPLE(OperationQueue, MADE(NSOperationQueue, init, it.suspended = YES;
                            REPEAT(if (step % 16 == 0) [it addOperation:new_Operation()])))

#ifdef SWEEP_CORE_FOUNDATION
SAMPLE(FixedBag, [(id)CFBagCreate(NULL, (void *)objects, size, &kCFTypeBagCallBacks) autorelease])
SAMPLE(Bag, [(id)CFBagCreateMutableCopy(NULL, 0, the_FixedBag()) autorelease])
SAMPLE(BinaryHeap, ({
           id it = (id)CFBinaryHeapCreate(NULL, 0, &kCFStringBinaryHeapCallBacks, NULL);
           REPEAT(CFBinaryHeapAddValue(it, objects[step]));
           [it autorelease];
       }))
SAMPLE(StringTokenizer, [(id)CFStringTokenizerCreate(NULL, ascii, CFRangeMake(0, size), 0, NULL) autorelease])
SAMPLE(RunLoopObserver, [(id)CFRunLoopObserverCreateWithHandler(NULL, kCFRunLoopExit, true, 0, (id)callback) autorelease])
SAMPLE(Boolean, kCFBooleanTrue)
#endif
