// Builds a large JSON-shaped document, walks it and frees it. The including file defines `Value` and these, for
// one library:
//
//     new_object, new_array, new_integer, new_real, new_string    make a value that the caller owns
//     put(object, key, value), push(array, value)                 take over the value
//     element(array, index), integer_at(object, key)              look up
//     walk(value, totals)                                         visits everything below the value
//     drop(value)
// Prints: 1848645 values, 5577780 bytes, sum 170066946098234.000, times 170049944509705
#pragma once

#include <stdio.h>

#include "random.h"

enum { USERS = 100000 };

static Value new_user(int number) {
    char text[64];
    Value user = new_object(), address = new_object(), tags = new_array(), scores = new_array();
    put(user, "id", new_integer(number));
    put(user, "name", new_string(text, snprintf(text, sizeof text, "user%d", number)));
    put(user, "email", new_string(text, snprintf(text, sizeof text, "user%d@example.org", number)));
    put(user, "balance", new_real(random_below(1000000) / 8.0));
    put(user, "last_signed_in", new_integer(1700000000 + random_below(1000000)));
    put(address, "city", new_string("Springfield", 11));
    put(address, "postcode", new_integer(10000 + random_below(90000)));
    put(user, "address", address);
    push(tags, new_string("active", 6));
    push(tags, number % 2 ? new_string("staff", 5) : new_string("administrator", 13));
    put(user, "tags", tags);
    for (int count = (int)random_below(12); count > 0; count--) push(scores, new_integer(random_below(1000)));
    put(user, "scores", scores);
    return user;
}

int main(void) {
    Value users = new_array();
    for (int number = 0; number < USERS; number++) push(users, new_user(number));
    struct Totals totals = {0};
    walk(users, &totals);
    long long signed_in = 0;
    for (size_t index = 0; index < USERS; index++) signed_in += integer_at(element(users, index), "last_signed_in");
    drop(users);
    printf("%zu values, %zu bytes, sum %.3f, times %lld\n", totals.values, totals.text_bytes, totals.sum, signed_in);
}
