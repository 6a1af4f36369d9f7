/* The abstract coder, so that classes which adopt NSCoding compile. There is no archiver. */
#pragma once

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

/** A subclass overrides what it supports. The encoding and decoding methods here raise. */
@interface NSCoder : NSObject

@property(readonly) BOOL allowsKeyedCoding;
@property(readonly) BOOL requiresSecureCoding;
- (BOOL)containsValueForKey:(NSString *)key;

- (void)encodeObject:(nullable id)object;
- (void)encodeObject:(nullable id)object forKey:(NSString *)key;
- (void)encodeConditionalObject:(nullable id)object forKey:(NSString *)key;
- (void)encodeBool:(BOOL)value forKey:(NSString *)key;
- (void)encodeInt:(int)value forKey:(NSString *)key;
- (void)encodeInt32:(int32_t)value forKey:(NSString *)key;
- (void)encodeInt64:(int64_t)value forKey:(NSString *)key;
- (void)encodeInteger:(NSInteger)value forKey:(NSString *)key;
- (void)encodeFloat:(float)value forKey:(NSString *)key;
- (void)encodeDouble:(double)value forKey:(NSString *)key;
- (void)encodeValueOfObjCType:(const char *)type at:(const void *)value;

- (nullable id)decodeObject;
- (nullable id)decodeObjectForKey:(NSString *)key;
- (nullable id)decodeObjectOfClass:(Class)aClass forKey:(NSString *)key;
- (nullable id)decodeObjectOfClasses:(nullable id)classes forKey:(NSString *)key;
- (BOOL)decodeBoolForKey:(NSString *)key;
- (int)decodeIntForKey:(NSString *)key;
- (int32_t)decodeInt32ForKey:(NSString *)key;
- (int64_t)decodeInt64ForKey:(NSString *)key;
- (NSInteger)decodeIntegerForKey:(NSString *)key;
- (float)decodeFloatForKey:(NSString *)key;
- (double)decodeDoubleForKey:(NSString *)key;
- (void)decodeValueOfObjCType:(const char *)type at:(void *)value;

@end

NS_ASSUME_NONNULL_END
