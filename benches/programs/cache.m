// A least-recently-used cache in front of a slow store, with block callbacks and a queue of deferred work.
// Prints: 67901 loads, 63532 evictions, total 227891980
#import "foundation.h"

#include <stdio.h>

#include "random.h"

typedef void (^Completion)(NSDictionary *record);

@interface Entry : NSObject
@property(nonatomic, copy) NSString *key;
@property(nonatomic, strong) NSDictionary *record;
@property(nonatomic, strong) Entry *older;
@property(nonatomic, weak) Entry *newer;
@end

@implementation Entry
@end

@interface Cache : NSObject
@property(nonatomic) NSUInteger capacity;
@property(nonatomic, copy) NSDictionary * (^loader)(NSString *key);
@property(nonatomic, copy) void (^onEviction)(NSString *key);
@end

@implementation Cache {
    NSMutableDictionary *_entries;
    NSMutableArray *_deferred;
    Entry *_newest, *_oldest;
}

- (instancetype)init {
    if ((self = [super init])) {
        _entries = [NSMutableDictionary dictionary];
        _deferred = [NSMutableArray array];
    }
    return self;
}

- (void)unlink:(Entry *)entry {
    if (entry == _newest) _newest = entry.older;
    if (entry == _oldest) _oldest = entry.newer;
    entry.newer.older = entry.older;
    entry.older.newer = entry.newer;
    entry.older = entry.newer = nil;
}

- (void)makeNewest:(Entry *)entry {
    [self unlink:entry];
    entry.older = _newest;
    _newest.newer = entry;
    _newest = entry;
    if (!_oldest) _oldest = entry;
}

- (void)store:(NSDictionary *)record forKey:(NSString *)key {
    @synchronized(self) {
        Entry *entry = _entries[key] ?: [[Entry alloc] init];
        entry.key = key;
        entry.record = record;
        _entries[key] = entry;
        [self makeNewest:entry];
        if (_entries.count <= self.capacity) return;
        Entry *evicted = _oldest;
        [self unlink:evicted];
        [_entries removeObjectForKey:evicted.key];
        self.onEviction(evicted.key);
    }
}

- (void)fetch:(NSString *)key completion:(Completion)completion {
    Entry *entry;
    @synchronized(self) {
        if ((entry = _entries[key])) [self makeNewest:entry];
    }
    if (entry) return completion(entry.record);
    __weak Cache *weakSelf = self;
    [_deferred addObject:^{
        Cache *cache = weakSelf;
        NSDictionary *record = cache.loader(key);
        [cache store:record forKey:key];
        completion(record);
    }];
}

- (void)runDeferred {
    NSArray *work = [_deferred copy];
    [_deferred removeAllObjects];
    for (void (^job)(void) in work) job();
}
@end

int main(void) {
    @autoreleasepool {
        __block long loads = 0, evictions = 0, total = 0;
        Cache *cache = [[Cache alloc] init];
        cache.capacity = 4000;
        cache.loader = ^(NSString *key) {
            loads++;
            return @{@"path" : [@"/store/" stringByAppendingString:key], @"size" : @(key.length * 100 + loads % 7)};
        };
        cache.onEviction = ^(NSString *key) { evictions += [key hasPrefix:@"images/"]; };
        for (int batch = 0; batch < 1500; batch++) @autoreleasepool {
            for (int request = 0; request < 100; request++) {
                NSString *key = [NSString stringWithFormat:@"images/%u.png", random_below(1 + random_below(12000))];
                [cache fetch:key completion:^(NSDictionary *record) { total += [record[@"size"] integerValue] + request; }];
            }
            [cache runDeferred];
        }
        printf("%ld loads, %ld evictions, total %ld\n", loads, evictions, total);
    }
}
