#import <Foundation/Foundation.h>
#include <stdexcept>
#include <string>

@interface Holder : NSObject {
@public
    std::string text;
}
@end

@implementation Holder
@end

int main() {
    @autoreleasepool {
        Holder *holder = [Holder new];
        try {
            [@[ @"hello from Objective-C++" ] enumerateObjectsUsingBlock:^(NSString *item, NSUInteger, BOOL *) {
                throw std::runtime_error(item.UTF8String);
            }];
        } catch (const std::exception &error) {
            holder->text = error.what();
        }
        puts(holder->text.c_str());
    }
}
