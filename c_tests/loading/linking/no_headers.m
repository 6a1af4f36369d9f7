int puts(const char *);

__attribute__((objc_root_class))
@interface Alone
@end
@implementation Alone
+ (void)greet { puts("hello"); }
@end

int main(void) { [Alone greet]; }
