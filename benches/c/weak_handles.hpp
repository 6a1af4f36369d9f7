// The rows of a C++ weak pointer. The including file also defines the type `WeakItem`.
#pragma once

#include "handles.hpp"

ROW("weak load + release") {
    auto item = make_item();
    WeakItem weak(item);
    REPEAT(1) EXPECT(weak.lock() == item);
}

ROW("weak init + destroy") {
    auto item = make_item();
    REPEAT(1) {
        WeakItem weak(item);
        KEEP(&weak);
    }
    EXPECT(count_of(item) == 1);
}

ROW("new, weak reference, release") {
    REPEAT(1) {
        WeakItem weak(make_item());
        KEEP(&weak);
        EXPECT(!weak.lock());
    }
}
