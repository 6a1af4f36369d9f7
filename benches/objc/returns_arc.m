// The hand-off between a function and its caller, which only ARC's own code can show.
#import "rows.h"

static Item *unowned(__unsafe_unretained Item *const *place) { return *place; }

ROW("ARC return of an unowned object") {
    __attribute__((objc_precise_lifetime)) Item *item = [[Item alloc] init];
    __unsafe_unretained Item *place = item;
    Item *(*get)(__unsafe_unretained Item *const *) = unowned;
    HIDE(get);
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) {
            __attribute__((objc_precise_lifetime)) Item *returned = get(&place);
            EXPECT(returned == item);
        }
    }
}
