/* Stops with variables that have the types of classes, rather than id. */
#import <Foundation/Foundation.h>

@interface Person : NSObject
@end
@implementation Person
@end

#define LOCAL __attribute__((unused))

int main(void) {
    LOCAL NSString *v_literal = @"naïve";
    LOCAL NSNumber *v_number = @42;
    LOCAL FILE *v_no_object = tmpfile();
    LOCAL id<NSCopying> v_protocol = v_number;
    LOCAL NSArray<id> *v_array = [[NSArray alloc] initWithObjects:v_literal, v_number, nil];
    LOCAL Person *v_person = [Person new];
    LOCAL id v_any = v_number;
    __builtin_trap();
}
