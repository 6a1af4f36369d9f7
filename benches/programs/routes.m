// Finds shortest routes through a road map with Dijkstra's algorithm, keeping numbers in collections throughout.
// Prints: 78504 towns reached, total distance 49330746
#import "foundation.h"

#include <stdio.h>

#include "random.h"

@interface Visit : NSObject
@property(nonatomic, strong) NSNumber *town;
@property(nonatomic) NSInteger distance;
@end

@implementation Visit
+ (instancetype)visitTo:(NSNumber *)town distance:(NSInteger)distance {
    Visit *visit = [[self alloc] init];
    visit.town = town;
    visit.distance = distance;
    return visit;
}
@end

/// A binary heap, nearest first.
@interface VisitQueue : NSObject
@property(nonatomic, strong) NSMutableArray *visits;
@end

@implementation VisitQueue
- (BOOL)is:(NSUInteger)left nearerThan:(NSUInteger)right {
    return [self.visits[left] distance] < [self.visits[right] distance];
}

- (void)push:(Visit *)visit {
    [self.visits addObject:visit];
    for (NSUInteger child = self.visits.count - 1; child && [self is:child nearerThan:(child - 1) / 2]; child = (child - 1) / 2) {
        [self.visits exchangeObjectAtIndex:child withObjectAtIndex:(child - 1) / 2];
    }
}

- (Visit *)pop {
    Visit *nearest = self.visits.firstObject;
    if (!nearest) return nil;
    self.visits[0] = self.visits.lastObject;
    [self.visits removeLastObject];
    for (NSUInteger parent = 0, child; (child = 2 * parent + 1) < self.visits.count; parent = child) {
        if (child + 1 < self.visits.count && [self is:child + 1 nearerThan:child]) child++;
        if (![self is:child nearerThan:parent]) break;
        [self.visits exchangeObjectAtIndex:child withObjectAtIndex:parent];
    }
    return nearest;
}
@end

/// For each town, the length of the road to each of its neighbours.
static NSDictionary *make_map(int towns) {
    NSMutableDictionary *map = [NSMutableDictionary dictionary];
    for (int town = 0; town < towns; town++) {
        NSMutableDictionary *roads = [NSMutableDictionary dictionary];
        for (int count = 0; count < 4; count++) {
            int neighbour = (town + 1 + random_below(200)) % towns;
            roads[@(neighbour)] = @(1 + random_below(100));
        }
        map[@(town)] = roads;
    }
    return map;
}

static NSDictionary *distances_from(NSNumber *start, NSDictionary *map) {
    NSMutableDictionary *distances = [NSMutableDictionary dictionary];
    NSMutableSet *settled = [NSMutableSet set];
    VisitQueue *queue = [[VisitQueue alloc] init];
    queue.visits = [NSMutableArray arrayWithObject:[Visit visitTo:start distance:0]];
    distances[start] = @0;
    for (Visit *visit; (visit = [queue pop]);) {
        if ([settled containsObject:visit.town]) continue;
        [settled addObject:visit.town];
        NSDictionary *roads = map[visit.town];
        for (NSNumber *neighbour in roads) {
            long distance = visit.distance + [roads[neighbour] integerValue];
            NSNumber *known = distances[neighbour];
            if (known && [known integerValue] <= distance) continue;
            distances[neighbour] = @(distance);
            [queue push:[Visit visitTo:neighbour distance:distance]];
        }
    }
    return distances;
}

int main(void) {
    @autoreleasepool {
        NSDictionary *map = make_map(10000);
        long reached = 0, total = 0;
        for (int start = 0; start < 10000; start += 1250) @autoreleasepool {
            NSDictionary *distances = distances_from(@(start), map);
            reached += distances.count;
            for (NSNumber *town in distances) total += [distances[town] integerValue];
        }
        printf("%ld towns reached, total distance %ld\n", reached, total);
    }
}
