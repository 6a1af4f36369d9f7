/* @autoreleasepool as an object, for code that counts references by hand. */
#pragma once

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

/** A pool starts at -init and ends at -drain or -release, or when a pool around it ends. */
NS_AUTOMATED_REFCOUNT_UNAVAILABLE
@interface NSAutoreleasePool : NSObject
/* Both autorelease the object into the thread's innermost pool. */
+ (void)addObject:(id)object;
- (void)addObject:(id)object;
- (void)drain;
@end

NS_ASSUME_NONNULL_END
