// Weak references, associations and blocks, none of which GCC's runtime has.
#import "rows.h"

void *copy_block(const void *) __asm__("_Block_copy");
void release_block(const void *) __asm__("_Block_release");

ROW("weak load + release") { time_weak_loads(some_item()); }

ROW("weak init + destroy") {
    Item *item = some_item();
    REPEAT(1) {
        id weak;
        EXPECT(init_weak(&weak, item) == item);
        destroy_weak(&weak);
    }
}

ROW("alloc, weak reference, dealloc") {
    REPEAT(1) {
        Item *item = new_item();
        id weak;
        init_weak(&weak, item);
        release(item);
        EXPECT(load_weak_retained(&weak) == nil);
        destroy_weak(&weak);
    }
}

static char key;

ROW("association set") {
    Item *owner = some_item(), *first = some_item(), *second = some_item();
    REPEAT(2) {
        objc_setAssociatedObject(owner, &key, first, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        objc_setAssociatedObject(owner, &key, second, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }
    EXPECT([first retainCount] == 1 && objc_getAssociatedObject(owner, &key) == second);
}

ROW("association get") {
    Item *owner = some_item(), *value = some_item();
    objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) EXPECT(objc_getAssociatedObject(owner, &key) == value);
    }
}

ROW("block copy + release") {
    REPEAT(1) {
        size_t (^copy)(void) = copy_block(^{ return turn; });
        EXPECT(copy() == turn);
        release_block(copy);
    }
}
