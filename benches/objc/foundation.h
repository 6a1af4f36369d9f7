// Foundation, or ObjFW under Foundation's names. Nearly all of it is renaming, which costs ObjFW nothing.
#pragma once

#ifndef BENCH_OBJFW
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#else
#import <ObjFW/ObjFW.h>

#define NSArray OFArray
#define NSCharacterSet OFCharacterSet
#define NSComparisonResult OFComparisonResult
#define NSCopying OFCopying
#define NSDictionary OFDictionary
#define NSMakeRange OFMakeRange
#define NSMutableArray OFMutableArray
#define NSMutableDictionary OFMutableDictionary
#define NSMutableSet OFMutableSet
#define NSMutableString OFMutableString
#define NSNull OFNull
#define NSNumber OFNumber
#define NSObject OFObject
#define NSSet OFSet
#define NSString OFString

#define integerValue longValue
#define isEqualToString isEqual

typedef long NSInteger;
typedef unsigned long NSUInteger;
typedef OFUnichar unichar;

@interface OFArray (Foundation)
- (OFArray *)sortedArrayUsingComparator:(OFComparator)comparator;
@end

@implementation OFArray (Foundation)
- (OFArray *)sortedArrayUsingComparator:(OFComparator)comparator {
    return [self sortedArrayUsingComparator:comparator options:0];
}
@end
#endif
