// Counting, allocation, pools, properties, locks and exceptions.
#import "rows.h"

ROW("retain + release") {
    Item *item = some_item();
    REPEAT(1) release(retain(item));
    EXPECT([item retainCount] == 1);
}

ROW("alloc, init, release") {
    REPEAT(1) {
        Item *item = new_item();
        EXPECT(item != nil);
        release(item);
    }
}

ROW("build and free a million, each") {
    static Item *items[MILLION];
    memset(items, 1, sizeof items);
    size_t before = bench_resident();
    REPEAT(MILLION) {
        EACH(index, MILLION) items[index] = new_item();
        bench_report_growth(before, MILLION);
        EXPECT([items[MILLION - 1] retainCount] == 1);
        EACH(index, MILLION) release(items[index]);
    }
}

ROW("retain + autorelease, pool of 100") {
    Item *item = some_item();
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) autorelease(retain(item));
    }
    EXPECT([item retainCount] == 1);
}

ROW("atomic property get") {
    Item *owner = some_item(), *value = some_item();
    owner.value = value;
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) EXPECT(owner.value == value);
    }
    owner.value = nil;
    EXPECT([value retainCount] == 1);
}

ROW("atomic property set") {
    Item *owner = some_item(), *first = some_item(), *second = some_item();
    REPEAT(2) {
        owner.value = first;
        owner.value = second;
    }
    EXPECT([first retainCount] == 1 && [second retainCount] == 2);
    owner.value = nil;
}

ROW("@synchronized") {
    Item *item = some_item();
    size_t entered = 0;
    REPEAT(1) @synchronized(item) {
        entered++;
    }
    EXPECT(entered == bench_rounds());
}

__attribute__((noinline)) static void throw_object(id object) { @throw object; }

ROW("throw + catch") {
    Item *item = some_item();
    size_t caught = 0;
    REPEAT(1) {
        @try {
            throw_object(item);
        } @catch (Item *thrown) {
            caught += thrown == item;
        }
    }
    EXPECT(caught == bench_rounds());
}
