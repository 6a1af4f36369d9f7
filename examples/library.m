/* Ordinary Objective-C under ARC: properties, literals, blocks, weak references and exceptions. */
#import <Foundation/Foundation.h>

@interface Book : NSObject
@property(copy) NSString *title;
@property NSInteger year;
@end

@implementation Book

+ (instancetype)bookWithTitle:(NSString *)title year:(NSInteger)year {
    Book *book = [self new];
    book.title = title;
    book.year = year;
    return book;
}

- (NSString *)description {
    return [NSString stringWithFormat:@"%@ (%ld)", self.title, self.year];
}

@end

static void say(NSString *label, id value) {
    puts([NSString stringWithFormat:@"%@: %@", label, value].UTF8String);
}

int main(void) {
    __weak Book *oldest;

    @autoreleasepool {
        NSArray<Book *> *shelf = [@[
            [Book bookWithTitle:@"Middlemarch" year:1871],
            [Book bookWithTitle:@"Emma" year:1815],
            [Book bookWithTitle:@"Les Misérables" year:1862],
        ] sortedArrayUsingComparator:^(Book *first, Book *second) {
            return [@(first.year) compare:@(second.year)];
        }];
        say(@"By year", [shelf componentsJoinedByString:@", "]);

        @try {
            say(@"The tenth", shelf[9]);
        } @catch (NSException *exception) {
            say(@"Asking for the tenth raised", exception.name);
        }

        oldest = shelf.firstObject;
        say(@"A weak reference, while the shelf lives", oldest);
    }

    @autoreleasepool {
        say(@"And after it has gone", oldest);
    }
    return 0;
}
