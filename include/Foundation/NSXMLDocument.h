/* A whole XML document, as a tree. */
#pragma once

#import <Foundation/NSXMLNode.h>

@class NSData, NSError, NSURL;

NS_ASSUME_NONNULL_BEGIN

@interface NSXMLDocument : NSXMLNode

/** The errors are those of NSXMLParser. */
- (nullable instancetype)initWithData:(NSData *)data options:(NSXMLNodeOptions)options error:(NSError **)error;
- (nullable instancetype)initWithXMLString:(NSString *)text options:(NSXMLNodeOptions)options error:(NSError **)error;
- (nullable instancetype)initWithContentsOfURL:(NSURL *)URL options:(NSXMLNodeOptions)options error:(NSError **)error;
- (instancetype)initWithRootElement:(nullable NSXMLElement *)root;

@property(nullable, copy) NSString *version;
@property(nullable, copy) NSString *characterEncoding;
@property(getter=isStandalone) BOOL standalone;
@property(nullable, copy) NSString *MIMEType;

- (nullable NSXMLElement *)rootElement;
/** It becomes the only child. */
- (void)setRootElement:(NSXMLElement *)root;

/** A second element raises. So does a node that has a parent: detach or copy it first. */
- (void)addChild:(NSXMLNode *)child;
- (void)insertChild:(NSXMLNode *)child atIndex:(NSUInteger)index;
- (void)insertChildren:(NSArray<NSXMLNode *> *)children atIndex:(NSUInteger)index;
- (void)removeChildAtIndex:(NSUInteger)index;
- (void)replaceChildAtIndex:(NSUInteger)index withNode:(NSXMLNode *)child;
- (void)setChildren:(nullable NSArray<NSXMLNode *> *)children;

/** Always UTF-8, which it then declares in place of `characterEncoding`. */
@property(readonly, copy) NSData *XMLData;
- (NSData *)XMLDataWithOptions:(NSXMLNodeOptions)options;

@end

NS_ASSUME_NONNULL_END
