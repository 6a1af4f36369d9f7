// A tree-walking interpreter of a small Lisp, with boxed numbers, closures and dictionaries as scopes.
// Prints: fibonacci 17711, leaves 16384, harmonic 104266.288
#import "foundation.h"

#include <stdio.h>

typedef id (^Function)(NSArray *arguments);

@interface Scope : NSObject
@property(nonatomic, strong) Scope *outer;
@property(nonatomic, strong) NSMutableDictionary *variables;
@end

@implementation Scope
+ (instancetype)scopeInside:(Scope *)outer {
    Scope *scope = [[self alloc] init];
    scope.outer = outer;
    scope.variables = [NSMutableDictionary dictionary];
    return scope;
}

- (id)lookUp:(NSString *)name {
    return self.variables[name] ?: [self.outer lookUp:name];
}
@end

@protocol Node
- (id)evaluateIn:(Scope *)scope;
@end

@interface Atom : NSObject <Node>
@property(nonatomic, copy) NSString *name;
@property(nonatomic, strong) NSNumber *number;
@end

@implementation Atom
- (id)evaluateIn:(Scope *)scope {
    return self.number ?: [scope lookUp:self.name];
}
@end

/// A list of nodes. Its subclasses are the special forms.
@interface Call : NSObject <Node>
@property(nonatomic, copy) NSArray *parts;
@end

@implementation Call
- (id)evaluateIn:(Scope *)scope {
    @autoreleasepool {
        Function function = [self.parts[0] evaluateIn:scope];
        NSMutableArray *arguments = [NSMutableArray array];
        for (NSUInteger index = 1; index < self.parts.count; index++) {
            [arguments addObject:[self.parts[index] evaluateIn:scope]];
        }
        return function(arguments);
    }
}
@end

@interface If : Call
@end

@implementation If
- (id)evaluateIn:(Scope *)scope {
    return [self.parts[[[self.parts[1] evaluateIn:scope] boolValue] ? 2 : 3] evaluateIn:scope];
}
@end

@interface Define : Call
@end

@implementation Define
- (id)evaluateIn:(Scope *)scope {
    Atom *variable = self.parts[1];
    return scope.variables[variable.name] = [self.parts[2] evaluateIn:scope];
}
@end

@interface Lambda : Call
@end

@implementation Lambda
- (id)evaluateIn:(Scope *)scope {
    Call *parameters = self.parts[1];
    id<Node> body = self.parts[2];
    return ^id(NSArray *arguments) {
        Scope *inner = [Scope scopeInside:scope];
        NSUInteger index = 0;
        for (Atom *parameter in parameters.parts) inner.variables[parameter.name] = arguments[index++];
        return [body evaluateIn:inner];
    };
}
@end

static id<Node> parse(NSMutableArray *tokens) {
    NSString *token = tokens[0];
    [tokens removeObjectAtIndex:0];
    if (![token isEqualToString:@"("]) {
        Atom *atom = [[Atom alloc] init];
        unichar first = [token characterAtIndex:0];
        if (first < '0' || first > '9') atom.name = token;
        else atom.number = [token containsString:@"."] ? @([token doubleValue]) : @([token longLongValue]);
        return atom;
    }
    NSDictionary *forms = @{@"if" : [If class], @"define" : [Define class], @"lambda" : [Lambda class]};
    Call *call = [[(forms[tokens[0]] ?: [Call class]) alloc] init];
    NSMutableArray *parts = [NSMutableArray array];
    while (![tokens[0] isEqualToString:@")"]) [parts addObject:parse(tokens)];
    [tokens removeObjectAtIndex:0];
    call.parts = parts;
    return call;
}

static id run(NSString *source, Scope *scope) {
    source = [source stringByReplacingOccurrencesOfString:@"(" withString:@"( "];
    source = [source stringByReplacingOccurrencesOfString:@")" withString:@" )"];
    return [parse([[source componentsSeparatedByString:@" "] mutableCopy]) evaluateIn:scope];
}

static Scope *make_globals(void) {
    Scope *globals = [Scope scopeInside:nil];
    NSMutableDictionary *names = globals.variables;
    names[@"+"] = ^id(NSArray *values) { return @([values[0] integerValue] + [values[1] integerValue]); };
    names[@"-"] = ^id(NSArray *values) { return @([values[0] integerValue] - [values[1] integerValue]); };
    names[@"<"] = ^id(NSArray *values) { return @([values[0] doubleValue] < [values[1] doubleValue]); };
    names[@"+."] = ^id(NSArray *values) { return @([values[0] doubleValue] + [values[1] doubleValue]); };
    names[@"/."] = ^id(NSArray *values) { return @([values[0] doubleValue] / [values[1] doubleValue]); };
    names[@"pair"] = ^id(NSArray *values) { return @[ values[0], values[1] ]; };
    names[@"left"] = ^id(NSArray *values) { return ((NSArray *)values[0])[0]; };
    names[@"right"] = ^id(NSArray *values) { return ((NSArray *)values[0])[1]; };
    return globals;
}

int main(void) {
    @autoreleasepool {
        Scope *globals = make_globals();
        for (NSString *definition in @[
            @"(define fibonacci (lambda (n) (if (< n 2) n (+ (fibonacci (- n 1)) (fibonacci (- n 2))))))",
            @"(define tree (lambda (depth) (if (< depth 1) 1 (pair (tree (- depth 1)) (tree (- depth 1))))))",
            @"(define leaves (lambda (node depth) (if (< depth 1) node "
             "(+ (leaves (left node) (- depth 1)) (leaves (right node) (- depth 1))))))",
            @"(define sum (lambda (term n) (if (< n 1) 0.0 (+. (term n) (sum term (- n 1))))))",
            @"(define harmonic (lambda (scale) (sum (lambda (n) (/. scale n)) 100)))",
        ]) run(definition, globals);
        long fibonacci = [run(@"(fibonacci 22)", globals) integerValue];
        long leaves = [run(@"(leaves (tree 14) 14)", globals) integerValue];
        double harmonic = [run(@"(sum harmonic 200)", globals) doubleValue];
        printf("fibonacci %ld, leaves %ld, harmonic %.3f\n", fibonacci, leaves, harmonic);
    }
}
