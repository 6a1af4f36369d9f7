/* One of each thing that depends on compiler and linker flags. It suits ARC and manual counting. */
#import <Foundation/Foundation.h>

@interface Greeter : NSObject
@property(copy) NSString *name;
@end

@implementation Greeter
@end

@implementation NSString (Greeting)
- (NSString *)greeting {
    return [NSString stringWithFormat:@"hello from %@", self];
}
@end

int main(void) {
    @autoreleasepool {
        Greeter *greeter = [NSClassFromString(@"Greeter") new];
        __block NSString *greeting = nil;
        void (^greet)(void) = ^{
            greeting = [greeter.name greeting];
        };
        @try {
            (void)@[ @1, @2 ][2];
        } @catch (NSException *exception) {
            greeter.name = @{@"name" : @"Objective-C"}[@"name"]; /* A key writes its hash into its record. */
        } @finally {
            greet();
        }
        puts(greeting.UTF8String);
    }
    return 0;
}
